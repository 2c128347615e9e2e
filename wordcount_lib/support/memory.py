"""Making millions of small objects quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

USUAL = gc.get_threshold()


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Python would search all of them for garbage again and again."""
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*USUAL)
