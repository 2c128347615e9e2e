"""What a job gives back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..errors import require_choice
from .job import Job, Pair
from .work import MapTask, ReduceTask

if TYPE_CHECKING:
    from ..support.tables import Table


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """The text of each part file, the counters, and the output's pairs as Python values."""

    parts: dict[str, str]
    counters: dict[str, int]
    output: list[Pair]

    def __repr__(self) -> str:
        return f"<finished job: {len(self.output):,} pairs in {len(self.parts)} part file(s)>"


@dataclass(frozen=True, repr=False, eq=False)
class Trace(Result):
    """A result from the simulator, which also keeps every stage."""

    job: Job
    maps: list[MapTask]
    reduces: list[ReduceTask]
    attempts: list[tuple[str, int, str]]

    def table(self, stage: str) -> "Table":
        """One stage as a pandas table."""
        from ..support.tables import Table

        maps, reduces = self.maps, self.reduces
        piled = (
            (m.name, n, *p) for m in maps for n, pile in enumerate(m.sorted_pairs) for p in pile
        )
        sent = ((m.name, *pair) for m in maps for pile in m.partitions for pair in pile)
        stages: dict[str, tuple[str, Iterable[tuple[Any, ...]]]] = {
            "splits": (
                "task file start length lines",
                (
                    (m.name, m.split.file, m.split.start, m.split.length, len(m.split.records))
                    for m in maps
                ),
            ),
            "records": ("task offset line", ((m.name, *r) for m in maps for r in m.split.records)),
            "map": ("task key value", ((m.name, *pair) for m in maps for pair in m.emitted)),
            "partition": ("task reducer key value", piled),
            "combine": ("task key value", sent if self.job.combiner else ()),
            "shuffle": ("task key values", ((r.name, *g) for r in reduces for g in r.groups)),
            "reduce": ("task key value", ((r.name, *pair) for r in reduces for pair in r.output)),
            "attempts": ("task attempt outcome", self.attempts),
            "counters": ("counter value", self.counters.items()),
        }
        require_choice("stage", stage, stages)
        columns, rows = stages[stage]
        return Table(list(rows), columns=columns.split())
