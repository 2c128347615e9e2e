"""What an approach, a lesson or an exercise can need, and whether this computer has it."""

import sys
from collections.abc import Callable

from ..errors import Unavailable
from . import awk, compilers, jvm


def _not_on_windows(what: str, instead: str) -> Callable[[], object]:
    def require() -> str:
        if sys.platform == "win32":
            raise Unavailable(
                f"{what} does not run on Windows itself. Run the course inside WSL "
                f"(wsl --install), or use {instead}."
            )
        return jvm.require()

    return require


NEEDS: dict[str, Callable[[], object]] = {
    "awk": awk.require,
    "jvm": jvm.require,
    "jdk": compilers.require_jdk,
    "hadoop": _not_on_windows("Hadoop", "the simulator"),
    "cluster": _not_on_windows("The practice cluster", "Spark in local mode"),
}


def require(*needs: str) -> None:
    """Raises `Unavailable`, with the way to get what is missing."""
    for need in needs:
        NEEDS[need]()
