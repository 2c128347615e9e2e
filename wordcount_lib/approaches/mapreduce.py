"""A mapper and a reducer, on the simulator."""

from collections.abc import Iterator

from ..mapreduce.job import Job
from ..mapreduce.simulator import simulate
from ..text.corpus import Corpus

Pairs = Iterator[tuple[str, int]]


def mapper(offset: int, line: str) -> Pairs:
    for word in line.split():
        yield word, 1


def reducer(word: str, ns: list[int]) -> Pairs:
    yield word, sum(ns)


def count_fields(corpus: Corpus) -> dict[str, int]:
    job = Job(mapper, reducer, combiner=reducer)
    return dict(simulate(job, corpus).output)
