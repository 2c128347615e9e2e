"""Scratch folders, all under one root that goes away when this Python process does."""

import atexit
import errno
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from . import janitor
from .errors import WordCountError

# Keeps Ctrl+C, which is meant for Python, from reaching a child process.
DETACHED: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    DETACHED = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


@cache
def _root() -> Path:
    root = Path(tempfile.mkdtemp(prefix="wordcount-"))
    watcher = subprocess.Popen(
        [sys.executable, "-P", janitor.__file__, root],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, janitor.OWNER: ""},
        **DETACHED,
    )

    @atexit.register
    def sweep() -> None:
        watcher.communicate()  # closes its input, then waits while it sweeps
        if watcher.returncode:  # it was killed first
            janitor.sweep(str(root))

    return root


def new_folder() -> Path:
    with explain_full_disk(tempfile.gettempdir()):
        _root().mkdir(mode=0o700, exist_ok=True)  # the system may tidy it away in a long session
        return Path(tempfile.mkdtemp(dir=_root()))


def scratch_path(name: str) -> Path:
    """A fresh path to write to in a lesson. It is deleted when the kernel ends."""
    return new_folder() / name


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = new_folder()
    try:
        with explain_full_disk(tempfile.gettempdir()):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def explain_full_disk(place: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise WordCountError(
            f"The disk that holds {place} is full ({error.strerror}). Free some space."
        ) from None
