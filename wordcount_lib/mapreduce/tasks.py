"""Calling a job's own functions. The simulator and real Hadoop both do it through this module."""

import reprlib
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from datetime import date, time
from functools import partial
from numbers import Integral, Number
from traceback import extract_tb
from typing import Any, TypeVar

from ..errors import TaskError, WordCountError
from ..support.tracebacks import LIBRARIES
from .job import Job, hash_partition
from .splits import Record

T = TypeVar("T")
# Hadoop writes each pair down at once, so changing a list afterwards does not change the pair.
Write = Callable[[Any, Any], T]
Group = tuple[Any, list[Any]]

_file: ContextVar[str] = ContextVar("file", default="")


def current_file() -> str:
    """Inside a mapper: the name of the file that the line comes from."""
    if not _file.get():
        raise WordCountError("current_file() works only inside a mapper, while a job runs.")
    return _file.get()


def run_mapper(
    job: Job, task: str, file: str, records: Iterable[Record], write: Write[T]
) -> Iterator[T]:
    def checked(key: Any, value: Any) -> T:
        return write(key if type(key) is str else _sortable(key), value)

    token = _file.set(file)
    try:
        where = f"{task} ({file}), the mapper"
        yield from _run(job.mapper, "map", where, records, checked if job.reducers else write)
    finally:
        _file.reset(token)


def run_combiner(job: Job, task: str, groups: Iterable[Group], write: Write[T]) -> Iterator[T]:
    given = None

    def remembered() -> Iterator[Group]:
        nonlocal given
        for group in groups:
            given = group[0]
            yield group

    def checked(key: Any, value: Any) -> T:
        if key != given:
            raise ValueError(
                f"it changed the key to {key!r:.60}. The pairs are already partitioned and sorted, "
                "so a combiner must yield the key that it was given"
            )
        return write(given, value)

    return _run(job.combiner, "reduce", f"{task}, the combiner", remembered(), checked)


def run_reducer(job: Job, task: str, groups: Iterable[Group], write: Write[T]) -> Iterator[T]:
    return _run(job.reducer or _unchanged, "reduce", f"{task}, the reducer", groups, write)


def _unchanged(key: Any, values: list[Any]) -> Iterator[tuple[Any, Any]]:
    return ((key, value) for value in values)


def run_group_by(job: Job, task: str, key: object) -> Any:
    if job.reducer is None or job.group_by is None:
        return key
    return _call(f"{task}, group_by", job.group_by, key, then=_sortable)


def run_partitioner(job: Job, task: str, key: object) -> int:
    def in_range(number: Any) -> int:
        if not isinstance(number, Integral) or not 0 <= int(number) < job.reducers:
            raise ValueError(f"it returned {number!r}, but reducers={job.reducers}, counted from 0")
        return int(number)

    if job.partitioner is hash_partition:  # of the group, so that its keys meet
        return hash_partition(run_group_by(job, task, key), job.reducers) if job.reducers > 1 else 0
    return int(_call(f"{task}, the partitioner", job.partitioner, key, job.reducers, then=in_range))


def in_order(task: str, keys: Iterable[Any]) -> list[Any]:
    try:
        return sorted(keys)
    except TypeError as error:
        raise TaskError(
            f"In {task}, the keys cannot be sorted ({error}). "
            "Use keys of one type: all text, all numbers, or tuples of one shape."
        ) from None


def _sortable(key: Any) -> Any:
    for part in key if isinstance(key, tuple) else [key]:
        if type(part) is str or type(part) is int:  # the usual parts, quickly
            continue
        if isinstance(part, tuple):
            _sortable(part)
        elif not isinstance(part, str | int | Number | bytes | date | time | None) or part != part:
            raise TypeError(
                f"a key cannot hold a {type(part).__name__}. Use text, a number or a tuple of them"
            )
    return key


def _run(
    step: Any, method: str, where: str, records: Iterable[tuple[Any, Any]], write: Write[T]
) -> Iterator[T]:
    """Call a function, or the method of a class, on each record."""
    written = partial(_written, write)
    instance: Any = _call(f"{where}'s __init__", step) if isinstance(step, type) else step
    step = getattr(instance, method, instance)
    if not callable(step):
        raise TaskError(f"In {where} is a class, so it needs a method named {method}.")
    for name in vars(type(instance)):
        meant = name.lower().replace("_", "")
        if meant in ("setup", "cleanup") and not hasattr(instance, meant) and name[0] != "_":
            raise TaskError(f"In {where} has {name}, which is never called. Name it {meant}.")
    if hasattr(instance, "setup"):
        _call(f"{where}'s setup", instance.setup)
    for record in records:
        yield from _call(where, step, *record, then=written)
    if hasattr(instance, "cleanup"):
        yield from _call(f"{where}'s cleanup", instance.cleanup, then=written)


def _written(write: Write[T], output: Iterable[Any] | None) -> list[T]:
    pairs = []
    for pair in output or ():
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError(f"it gave {reprlib.repr(pair)}, not a pair. Write: yield key, value")
        pairs.append(write(*pair))
    return pairs


def _call(
    where: str, function: Callable[..., Any], *record: Any, then: Callable[[Any], Any] | None = None
) -> Any:
    """Call a student's function. If it fails, say in which task and on which record."""
    try:
        return then(function(*record)) if then else function(*record)
    except (MemoryError, TaskError):
        raise
    except (Exception, SystemExit) as error:
        shown = ", ".join(f"{part!r:.80}" for part in record)
        frames = [
            f for f in extract_tb(error.__traceback__) if not f.filename.startswith(LIBRARIES)
        ]
        reason = f"{type(error).__name__}: {error}"
        if isinstance(error, SystemExit):
            reason = "it called exit(), which ends the task half done. Use return"
        raise TaskError(
            f"In {where} failed{f' on ({shown})' * bool(record)}: {reason}",
            [(frame.filename, frame.lineno or 0, frame.name) for frame in frames],
        ) from error
