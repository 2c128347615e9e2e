"""What one finished task read and wrote."""

from dataclasses import dataclass

from .job import Pair
from .splits import Split
from .tasks import Group


@dataclass(frozen=True)
class MapTask:
    name: str
    split: Split
    emitted: list[Pair]
    partitions: list[list[Pair]]  # for each reducer: its pairs, sorted and combined


@dataclass(frozen=True)
class ReduceTask:
    name: str
    groups: list[Group]
    output: list[Pair]
