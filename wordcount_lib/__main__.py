"""The `wordcount` command, which is also `python -m wordcount_lib`."""

import signal
import sys


def _interrupt(*_: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second Ctrl+C would break the clearing up
    raise KeyboardInterrupt


def main() -> int:
    """Loads the rest only now, so that Ctrl+C is quiet from the first moment."""
    try:
        signal.signal(signal.SIGINT, _interrupt)
        from .cli import commands

        status = commands.main()
        if signal.signal(signal.SIGINT, signal.SIG_IGN) is _interrupt:
            return status
    except BaseException:
        if signal.getsignal(signal.SIGINT) is _interrupt:
            raise  # otherwise it is the interrupt, though a library may have renamed it
    print("wordcount: interrupted.", file=sys.stderr)
    return 130


if __name__ == "__main__":
    raise SystemExit(main())
