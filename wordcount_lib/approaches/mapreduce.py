"""A mapper and a reducer, on the simulator."""

from collections.abc import Iterator

from ..corpus import Corpus
from ..simulator import Job, simulate

Pairs = Iterator[tuple[str, int]]


def mapper(offset: int, line: str) -> Pairs:
    for word in line.split():
        yield word, 1


def reducer(word: str, ns: list[int]) -> Pairs:
    yield word, sum(ns)


def count_fields(corpus: Corpus) -> dict[str, int]:
    job = Job(mapper, reducer, combiner=reducer)
    return dict(simulate(job, corpus).output)
