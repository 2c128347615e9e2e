"""Lay the course out in a student's folder, and open it."""

import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..engines import jvm
from ..errors import Unavailable
from ..text.samples import COURSE

FIRST_LESSON = "notebooks/00-start-here.ipynb"


def lay_out(folder: Path, solutions: bool = True) -> list[Path]:
    """Copy in the lessons and data that the folder lacks, and return what was added."""
    added = []
    for original in sorted([*COURSE.glob("notebooks/**/*"), *COURSE.glob("data/**/*")]):
        name = original.relative_to(COURSE)
        unwanted = any(part.startswith((".", "__")) for part in name.parts)
        held_back = "solutions" in name.parts and not solutions
        copy = folder / name
        if original.is_dir() or unwanted or held_back or copy.exists() or copy.is_symlink():
            continue
        copy.parent.mkdir(parents=True, exist_ok=True)
        partial = copy.with_name(f".{copy.name}.partial")  # never mistaken for a student's work
        try:
            partial.write_bytes(original.read_bytes())
            partial.rename(copy)
        finally:
            partial.unlink(missing_ok=True)
        added.append(copy)
    return added


def open_lab(folder: Path, options: Sequence[str]) -> int:
    defaults = {
        "--ip": "127.0.0.1",
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        "--ServerApp.root_dir": str(folder.absolute()),
    }
    given = {option.split("=")[0] for option in options}
    settings = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    command = [sys.executable, "-P", "-m", "jupyterlab", *settings, *options]
    with suppress(Unavailable):
        if not jvm.archive().ready:  # it will be by the time the student reaches Scala
            jvm.archive().prepare_in_background()
    # JupyterLab gets a Ctrl+C too, and asks whether to stop.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.run(command, cwd=folder).returncode
    finally:
        signal.signal(signal.SIGINT, before)
