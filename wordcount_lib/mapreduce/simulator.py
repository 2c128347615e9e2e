"""One job from start to end: split, map, partition, sort, combine, shuffle, reduce."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from ..errors import TaskError, WordCountError
from ..text.corpus import Corpus, Source
from .counters import count_up
from .job import Job, Pair
from .output import require_new, write_output
from .result import Trace
from .splits import Record, Split, make_splits
from .tasks import Group, run_mapper, run_partitioner, run_reducer
from .work import MapTask, ReduceTask

MAX_ATTEMPTS = 4  # as in Hadoop
Task = TypeVar("Task")


def simulate(
    job: Job,
    source: Source,
    output: str | os.PathLike[str] | None = None,
    fail: str | Sequence[str] = (),
) -> Trace:
    """Run a job and keep every stage. With `output`, also write the part files to that folder.

    Each task named in `fail`, such as "map-1" or "reduce-0", does its work, loses it, and is
    tried again. Name a task twice to fail two attempts.
    """
    require_new(output)
    corpus = Corpus(source)
    corpus.require_fits_in_memory("The simulator", "the columnar approach, or real Hadoop")
    splits = [
        split
        for file in corpus.files
        for split in make_splits(file.name, "".join(file.chunks()).encode(), job.split_size)
    ]
    failures = [fail] if isinstance(fail, str) else list(fail)
    attempts: list[tuple[str, int, str]] = []

    def attempt(name: str, work: Callable[[str], Task]) -> Task:
        for number in range(MAX_ATTEMPTS):
            task, lost = work(name), number < failures.count(name)
            attempts.append((name, number, "failed, output discarded" if lost else "succeeded"))
            if not lost:
                return task
        raise TaskError(f"{name} failed {MAX_ATTEMPTS} times, so the job gave up.")

    maps = [attempt(f"map-{n}", partial(map_task, job, split)) for n, split in enumerate(splits)]
    reduces = [
        attempt(f"reduce-{n}", partial(reduce_task, job, [task.partitions[n] for task in maps]))
        for n in range(job.reducers)
    ]
    if unknown := set(failures) - {name for name, _, _ in attempts}:
        raise WordCountError(
            f"There is no task {unknown.pop()!r} to fail. This job has map-0 to {maps[-1].name} "
            f"and reduce-0 to {reduces[-1].name}."
        )
    parts = {
        f"part-r-{n:05}": "".join(f"{key}\t{value}\n" for key, value in task.output)
        for n, task in enumerate(reduces)
    }
    write_output(parts, output)
    return Trace(parts, count_up(job, maps, reduces), job, maps, reduces, attempts)


def map_task(job: Job, split: Split, name: str) -> MapTask:
    emitted: list[Pair] = []
    starts = [0]

    def records() -> Iterator[Record]:
        for record in split.records:
            yield record
            starts.append(len(emitted))

    for pair in run_mapper(job, name, split.file, records()):
        emitted.append(pair)
    piles: list[list[Group]] = [[] for _ in range(job.reducers)]
    for group in sort_and_group(name, emitted):
        piles[run_partitioner(job, name, group[0])].append(group)
    return MapTask(name, split, emitted, starts, piles, [combine(job, name, p) for p in piles])


def combine(job: Job, task: str, pile: list[Group]) -> list[Pair]:
    if job.combiner:
        return list(run_reducer(job.combiner, f"{task}, the combiner", pile))
    return [(key, value) for key, values in pile for value in values]


def reduce_task(job: Job, fetched: list[list[Pair]], name: str) -> ReduceTask:
    groups = sort_and_group(name, chain.from_iterable(fetched))
    return ReduceTask(name, groups, list(run_reducer(job.reducer, f"{name}, the reducer", groups)))


def sort_and_group(task: str, pairs: Iterable[Pair]) -> list[Group]:
    """Bring equal keys together, in key order.

    >>> sort_and_group("map-0", [("tea", 1), ("jam", 1), ("tea", 1)])
    [('jam', [1]), ('tea', [1, 1])]
    """
    groups: dict[Any, list[Any]] = {}
    try:
        for key, value in pairs:
            groups.setdefault(key, []).append(value)
        return [(key, groups[key]) for key in sorted(groups)]
    except TypeError as error:
        raise TaskError(
            f"In {task}, the keys cannot be sorted and grouped ({error}). "
            "Use keys of one type: strings, numbers or tuples."
        ) from None
