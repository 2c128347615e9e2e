"""Run lessons and store their outputs: `python run.py refresh [NOTEBOOK...]`."""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9][0-9]-*.ipynb"))


def refresh(path):
    """A lesson that fails is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        timeout=600,
        record_timing=False,
        store_widget_state=False,  # GitHub shows no widgets, and refuses some saved ones
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in map(Path, sys.argv[1:] or LESSONS):
        start = time.monotonic()
        refresh(lesson)
        print(f"{lesson.name}: {time.monotonic() - start:.1f} s", flush=True)
