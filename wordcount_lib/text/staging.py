"""UTF-8 copies of texts, so that no engine has to understand a user's file."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..support.scratch import scratch_folder

Texts = Mapping[str, Iterable[str]]  # each file's name, and its text in pieces


def write_utf8(path: str | os.PathLike[str], pieces: Iterable[str]) -> None:
    with open(path, "x", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


@contextmanager
def staged(texts: Texts) -> Iterator[Path]:
    """A scratch folder that holds these files and nothing else."""
    with scratch_folder() as folder:
        for name, pieces in texts.items():
            write_utf8(folder / name, pieces)
        yield folder
