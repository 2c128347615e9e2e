"""`python -m wordcount_lib` is the `wordcount` command."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
