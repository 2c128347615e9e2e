"""Clears up after engines, even when the kernel that started them is killed.

Run as a script, it reads a pipe from its parent: `+PID` when a child starts, and `-PID` when it
has been ended. The system closes that pipe however the parent ends. The janitor then ends the
children that are left, and deletes the parent's scratch folder.
"""

import os
import shutil
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from psutil import Process


def family(leader: int) -> list["Process"]:
    """A process and all that it started. Orphans are known by their session, which it leads."""
    import psutil

    members = {leader}
    with suppress(psutil.Error):
        members.update(child.pid for child in psutil.Process(leader).children(recursive=True))
    if sys.platform != "win32":
        for pid in psutil.pids():
            with suppress(OSError):
                if os.getsid(pid) == leader:
                    members.add(pid)
    found = []
    for pid in members:
        with suppress(psutil.Error):
            found.append(psutil.Process(pid))
    return list(filter(_is_alive, found))


def end(leader: int) -> None:
    import psutil

    # First hold them all still. One that started a session of its own, as YARN's tasks do, could
    # not be found after its parent had gone.
    held: set[psutil.Process] = set()
    while members := set(family(leader)) - held:
        for process in members:
            with suppress(psutil.Error):
                process.suspend()
        held |= members
    for _ in range(200):
        for process in held:
            with suppress(psutil.Error):
                process.kill()
        if not (held := set(filter(_is_alive, held))):
            return
        time.sleep(0.005)


def _is_alive(process: "Process") -> bool:
    import psutil

    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def delete(root: str) -> None:
    shutil.rmtree(os.path.realpath(root), ignore_errors=True)
    if os.path.islink(root):
        os.remove(root)


if __name__ == "__main__":
    children = set()
    for line in sys.stdin:
        if line.startswith("+"):
            children.add(int(line[1:]))
        else:
            children.discard(int(line[1:]))
    for child in children:
        end(child)
    delete(sys.argv[1])
