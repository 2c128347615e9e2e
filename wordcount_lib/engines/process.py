"""Child processes that never outlive the work they were started for."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import EngineError
from ..janitor import OWNER, sweep
from ..scratch import DETACHED, scratch_folder

Arguments = Sequence[str | Path]


def start(
    command: Arguments, owner: Path, env: Mapping[str, str], **options: Any
) -> "subprocess.Popen[bytes]":
    """Start a process, without a shell. Sweeping the `owner` folder ends it and its children."""
    try:
        return subprocess.Popen(
            command, env={**os.environ, **env, OWNER: str(owner)}, **DETACHED, **options
        )
    except OSError as error:
        raise EngineError(f"Cannot start {command[0]}: {error.strerror}.") from None


def run(name: str, command: Arguments, env: Mapping[str, str], cwd: Path | None = None) -> str:
    """Run a program to its end and return what it printed. An interrupt kills it."""
    with scratch_folder() as folder:
        pipe = subprocess.PIPE
        child = start(
            command, folder, env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
        )
        streams = None
        try:
            while streams is None:  # in short waits, since Windows cannot interrupt a long one
                with suppress(subprocess.TimeoutExpired):
                    streams = child.communicate(timeout=0.2)
        finally:
            if streams is None or child.returncode:
                sweep(str(folder))
                child.wait()
    # A student's awk program may print half of a character.
    output, errors = (s.decode(errors="backslashreplace").replace("\r\n", "\n") for s in streams)
    if child.returncode:
        reason = errors.strip() or (output[-500:] if child.returncode > 0 else "")
        failure = EngineError(f"{name} {ending(child.returncode)}.\n{reason}".strip())
        failure.child_status = child.returncode
        raise failure
    return output


def ending(status: int) -> str:
    return f"was killed (signal {-status})" if status < 0 else f"failed (exit status {status})"
