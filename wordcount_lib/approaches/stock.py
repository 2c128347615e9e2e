"""The WordCount that ships with Hadoop, and its twin for the simulator."""

import os
import re

from ..corpus import Source
from ..errors import require_choice
from ..simulator import Job, Result, simulate
from ..simulator.job import BLOCK_SIZE
from .mapreduce import Pairs, reducer

ENGINES = ("simulator", "hadoop")
JAVA_CLASSES = (
    "org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper",
    "org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer",
)


def token_mapper(offset: int, line: str) -> Pairs:
    """Cuts where Java's StringTokenizer does, which is at five characters only."""
    for word in re.findall(r"[^ \t\n\r\f]+", line):
        yield word, 1


def stock_wordcount(
    source: Source,
    output: str | os.PathLike[str] | None = None,
    *,
    engine: str = "simulator",
    reducers: int = 1,
    split_size: int = BLOCK_SIZE,
    combiner: bool = False,
) -> Result:
    require_choice("engine", engine, ENGINES)
    combine = reducer if combiner else None
    job = Job(token_mapper, reducer, combine, reducers=reducers, split_size=split_size)
    if engine == "simulator":
        return simulate(job, source, output)
    from ..engines.hadoop import run_on_hadoop

    return run_on_hadoop(job, source, output, java_classes=JAVA_CLASSES)
