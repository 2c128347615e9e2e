"""Living with threads: Ctrl+C reaches only the main one, and a fork keeps only one."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

T = TypeVar("T")


def wait_for(future: Future[Any]) -> None:
    """In short waits, since Windows cannot interrupt a long one."""
    while not future.done():
        wait([future], timeout=0.1)


def interruptibly(work: Callable[[], T], cancel: Callable[[], None]) -> T:
    """Do work that must not be broken off just anywhere. On Ctrl+C, `cancel` must end it."""
    with ThreadPoolExecutor(1) as thread:
        try:
            wait_for(future := thread.submit(work))
        except BaseException:
            cancel()
            raise
    return future.result()


def after_fork(forget: Callable[[], None]) -> None:
    """Run this in each forked child, which must not use its parent's locks, pipes or engines."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=forget)
