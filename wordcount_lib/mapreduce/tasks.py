"""Calling a job's own functions. The simulator and real Hadoop both do it through this module."""

import reprlib
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from copy import deepcopy
from numbers import Integral
from traceback import extract_tb
from typing import Any

from ..errors import TaskError, WordCountError
from .job import Job, Pair, Reducer
from .splits import Record

Group = tuple[Any, list[Any]]

_file: ContextVar[str] = ContextVar("file", default="")


def current_file() -> str:
    """Inside a mapper: the name of the file that the line comes from."""
    if not _file.get():
        raise WordCountError("current_file() works only inside a mapper, while a job runs.")
    return _file.get()


def run_mapper(job: Job, task: str, file: str, records: Iterable[Record]) -> Iterator[Pair]:
    where = f"{task} ({file}), the mapper"
    token = _file.set(file)
    try:
        instance = _call(where, job.mapper) if isinstance(job.mapper, type) else None
        mapper = getattr(instance, "map", job.mapper)
        for offset, line in records:
            yield from _call(where, mapper, offset, line, then=_pairs)
        if instance is not None and hasattr(instance, "cleanup"):
            yield from _call(f"{where}'s cleanup", instance.cleanup, then=_pairs)
    finally:
        _file.reset(token)


def run_reducer(reducer: Reducer, where: str, groups: Iterable[Group]) -> Iterator[Pair]:
    for key, values in groups:
        yield from _call(where, reducer, key, list(values), then=_pairs)


def run_partitioner(job: Job, task: str, key: object) -> int:
    def in_range(number: Any) -> int:
        if not isinstance(number, Integral) or not 0 <= int(number) < job.reducers:
            raise ValueError(f"it returned {number!r}, not one of 0 to {job.reducers - 1}")
        return int(number)

    return int(_call(f"{task}, the partitioner", job.partitioner, key, job.reducers, then=in_range))


def _pairs(output: Iterable[Any] | None) -> list[Pair]:
    pairs = []
    for pair in output or ():
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError(f"it gave {reprlib.repr(pair)}, not a pair. Write: yield key, value")
        # Hadoop writes a pair down at once, so changing a list afterwards does not change the pair.
        pairs.append(pair if isinstance(pair[1], (int, float, str)) else deepcopy(pair))
    return pairs


def _call(
    where: str, function: Callable[..., Any], *record: Any, then: Callable[[Any], Any] | None = None
) -> Any:
    """Call a student's function. If it fails, say in which task and on which record."""
    try:
        return then(function(*record)) if then else function(*record)
    except MemoryError:
        raise
    except Exception as error:
        shown = ", ".join(f"{part!r:.80}" for part in record)
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename != __file__]
        raise TaskError(
            f"In {where} failed on ({shown}): {type(error).__name__}: {error}",
            [(frame.filename, frame.lineno or 0, frame.name) for frame in frames],
        ) from error
