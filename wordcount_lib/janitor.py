"""Clears up after engines, even when the kernel that started them is killed.

Run as a script, it waits on a pipe from its parent. The system closes that pipe however the
parent ends, and the janitor then sweeps the parent's scratch folder.
"""

import shutil
import sys
import time
from contextlib import suppress

# Each engine process has its scratch folder in this variable, and its children inherit it.
OWNER = "WORDCOUNT_OWNER"


def sweep(folder: str) -> None:
    """Kill every process started for this folder or one inside it, then delete the folder."""
    import psutil

    for _ in range(100):
        owned = [
            process
            for process in psutil.process_iter(["environ"])
            if (process.info["environ"] or {}).get(OWNER, "").startswith(folder)
        ]
        if not owned:
            break
        for process in owned:
            with suppress(psutil.Error):
                process.kill()
        time.sleep(0.02)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    sys.stdin.read()
    sweep(sys.argv[1])
