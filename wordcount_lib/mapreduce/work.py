"""What one finished task read and wrote."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from .job import Pair
from .splits import Split
from .tasks import Group


@dataclass(frozen=True)
class MapTask:
    name: str
    split: Split
    emitted: list[Pair]
    starts: list[int]  # where each line's pairs start in `emitted`, and where the last one's end
    piles: list[list[Group]]  # for each reducer: its keys in order, before combining
    partitions: list[list[Pair]]  # for each reducer: the pairs that it fetches

    @cached_property
    def sorted_pairs(self) -> list[list[Pair]]:
        """For each reducer: its pairs, after the sort and before the combiner."""
        return [[(key, value) for key, values in pile for value in values] for pile in self.piles]

    def offsets_that_emitted(self, key: object) -> set[int]:
        spans = zip(self.split.records, pairwise(self.starts), strict=True)
        return {
            offset
            for (offset, _), (start, end) in spans
            if any(pair[0] == key for pair in self.emitted[start:end])
        }


@dataclass(frozen=True)
class ReduceTask:
    name: str
    groups: list[Group]
    output: list[Pair]
    starts: list[int]  # the same, for each group's pairs in `output`

    def trail(self, key: Any) -> tuple[int, set[int]]:
        """For a key that came here: which group it is in, and which output pairs came of it."""
        group = (
            bisect_right(self.groups, key, key=lambda group: group[0]) - 1 if self.groups[1:] else 0
        )
        late = range(self.starts[-1], len(self.output))  # from a cleanup
        own = range(*self.starts[group : group + 2]) if self.groups else ()
        return group, {*own, *(n for n in late if self.output[n][0] == key)}
