"""The picture of one MapReduce job, drawn from the simulator's trace."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from matplotlib.patches import Circle

from ..errors import WordCountError, require_choice
from ..mapreduce.job import Pair
from ..mapreduce.result import Trace
from .canvas import COLOURS, GREY, INK, RULE, Chart, shorten, style
from .cards import Card, Chip, Point, ribbon

WIDTH, HEIGHT, TOP, BOTTOM = 1120, 456, 58, 20
MOST_LANES = 4
MOST_CHIPS = 60  # more than any card holds


class Column(NamedTuple):
    label: str
    x: float
    width: float


STAGES = {  # by the id that `upto` takes
    "split": Column("Split", 6, 170),
    "map": Column("Map", 186, 162),
    "combine": Column("Combine", 358, 162),
    "partition and sort": Column("Partition and sort", 530, 162),
    "shuffle": Column("Shuffle", 812, 176),
    "reduce": Column("Reduce", 998, 116),
}


def plot_flow(trace: Trace, upto: str = "reduce", follow: object = None) -> Chart:
    """Draw a job as far as one stage, coloured by reducer. `follow` picks out one key."""
    require_choice("stage", upto, STAGES)
    if not isinstance(trace, Trace):
        raise WordCountError("plot_flow draws what `simulate` returns. Hadoop keeps no trace.")
    return _Flow(trace, upto, follow).draw()


def totals(trace: Trace) -> dict[str, str]:
    """What each stage comes to, over all tasks, drawn or not."""

    def amount(counter: str, noun: str) -> str:
        return _many(trace.counters[counter], noun)

    return {
        "split": f"{_many(len(trace.maps), 'split')}, {amount('MAP_INPUT_RECORDS', 'line')}",
        "map": amount("MAP_OUTPUT_RECORDS", "pair"),
        "combine": amount("COMBINE_OUTPUT_RECORDS", "pair") if trace.job.combiner else "off",
        "partition and sort": f"for {_many(len(trace.reduces), 'reducer')}",
        "shuffle": f"{amount('REDUCE_INPUT_RECORDS', 'pair')} moved",
        "reduce": amount("REDUCE_OUTPUT_RECORDS", "pair"),
    }


def _many(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"


def _colour(reducer: int) -> str:
    return COLOURS[reducer % len(COLOURS)]


class _Flow:
    def __init__(self, trace: Trace, upto: str, follow: object) -> None:
        self.trace, self.follow = trace, follow
        self.reached = list(STAGES)[: list(STAGES).index(upto) + 1]
        self.totals = totals(trace)
        self.owner = {key: n for n, task in enumerate(trace.reduces) for key, _ in task.groups}
        story = "; ".join(f"{STAGES[s].label.lower()}: {self.totals[s]}" for s in self.reached)
        following = "" if follow is None else f" Following {shorten(follow, 30)}."
        self.chart = Chart(WIDTH, HEIGHT, f"Data flow of a MapReduce job. {story}.{following}")
        self.axes = self.chart.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
        self.axes.set_axis_off()

    def draw(self) -> Chart:
        maps, reduces = self.trace.maps, self.trace.reduces
        self.headings()
        left = self.lanes([task.emitted for task in maps], "map", STAGES["split"].x)
        right = self.lanes([task.groups for task in reduces], "reduce", STAGES["shuffle"].x)
        trails = [self.map_lane(number, lane) for number, lane in left.items()]
        ends = [spot for number, lane in right.items() for spot in self.reduce_lane(number, lane)]
        if "shuffle" in self.reached:
            self.shuffle(left, right)
        for trail in [*(trail + ends[:1] for trail in trails if trail), ends]:
            for start, end in pairwise(trail):
                ribbon(
                    self.axes, start, end, 2.2, _colour(self.owner.get(self.follow, 0)), zorder=3
                )
        return self.chart

    def headings(self) -> None:
        for number, (stage, (label, x, _)) in enumerate(STAGES.items(), start=1):
            reached = stage in self.reached
            dot = INK if stage == self.reached[-1] else GREY if reached else RULE
            self.axes.add_artist(Circle((x + 12, 19), 10.5, color=dot))
            self.axes.text(x + 12, 20, str(number), ha="center", va="center", **style(9.5, "white"))
            name = style(12, INK if reached else "#9aa5b3", bold=True)
            self.axes.text(x + 28, 20, label, va="center", **name)
            if reached:
                self.axes.text(x + 28, 42, self.totals[stage], va="center", **style(9.5, GREY))

    def lanes(self, tasks: list[list[Pair]], kind: str, x: float) -> dict[int, tuple[float, float]]:
        """The top and height of each task to draw. Those with the followed key come first."""
        has_key = [self.follow is not None and any(k == self.follow for k, _ in t) for t in tasks]
        shown = sorted(sorted(range(len(tasks)), key=lambda n: not has_key[n])[:MOST_LANES])
        if len(shown) < len(tasks):
            note = f"Showing {len(shown)} of {len(tasks):,} {kind} tasks; totals count all."
            self.axes.text(x, HEIGHT - 11, note, va="center", **style(8.5, GREY))
        step = (HEIGHT - TOP - BOTTOM + 6) / len(shown)
        return {number: (TOP + row * step, step - 6) for row, number in enumerate(shown)}

    def card(self, stage: str, lane: tuple[float, float], title: str, colour: str = GREY) -> Card:
        _, x, width = STAGES[stage]
        card = Card(self.axes, x, lane[0], width, lane[1])
        card.draw(title, colour, stage in self.reached)
        return card

    def fill(
        self, stage: str, card: Card, pairs: Sequence[Pair], owner: int | None = None
    ) -> list[Point]:
        if stage not in self.reached:
            return []
        dim = self.follow is not None
        wanted = [pair for pair in pairs[MOST_CHIPS:] if dim and pair[0] == self.follow][:1]
        chips = [
            Chip(
                str(key),
                _brief(value),
                _colour(self.owner.get(key, 0) if owner is None else owner),
                dim and key == self.follow,
            )
            for key, value in [*pairs[:MOST_CHIPS], *wanted]
        ]
        spot = card.chips(chips, len(pairs), dim)
        return [spot] if spot else []

    def map_lane(self, number: int, lane: tuple[float, float]) -> list[Point]:
        task = self.trace.maps[number]
        split, sent = task.split, [pair for partition in task.partitions for pair in partition]
        several = self.trace.maps[0].split.file != self.trace.maps[-1].split.file
        span = f"{split.start:,}–{split.start + split.length - 1:,}" if split.length else "none"
        card = self.card("split", lane, f"{shorten(split.file, 12) if several else 'bytes'} {span}")
        card.lines(split.records, None if self.follow is None else str(self.follow))
        trail = self.fill("map", self.card("map", lane, task.name), task.emitted)
        card = self.card("combine", lane, "")
        if self.trace.job.combiner:
            first = {key: n for n, (key, _) in reversed(list(enumerate(task.emitted)))}
            trail += self.fill("combine", card, sorted(sent, key=lambda p: first.get(p[0], 0)))
        elif "combine" in self.reached and self.follow is None:
            card.note("no combiner")
        return trail + self.fill(
            "partition and sort", self.card("partition and sort", lane, ""), sent
        )

    def reduce_lane(self, number: int, lane: tuple[float, float]) -> list[Point]:
        task, colour = self.trace.reduces[number], _colour(number)
        arrived = self.card("shuffle", lane, task.name, colour)
        written = self.card("reduce", lane, f"part-r-{number:05}", colour)
        trail = self.fill("shuffle", arrived, task.groups, number)
        return trail + self.fill("reduce", written, task.output, number)

    def shuffle(self, left: dict[int, Any], right: dict[int, Any]) -> None:
        """One ribbon from each map task to each reducer, as thick as the pairs it carries."""
        pairs = {(m, r): len(self.trace.maps[m].partitions[r]) for m in left for r in right}
        sent = {m: sum(pairs[m, r] for r in right) for m in left}
        received = {r: sum(pairs[m, r] for m in left) for r in right}
        # Scaled to the pairs before combining, so that a combiner visibly thins the ribbons.
        most_emitted = max(len(self.trace.maps[m].emitted) for m in left)
        scale = 46 / max(1, most_emitted, max(received.values()) / 2.5)
        leave = {m: y + h / 2 - scale * sent[m] / 2 for m, (y, h) in left.items()}
        enter = {r: y + h / 2 - scale * received[r] / 2 for r, (y, h) in right.items()}
        piles = STAGES["partition and sort"]
        for (m, r), n in pairs.items():
            if n:
                thick = n * scale
                start = (piles.x + piles.width, leave[m] + thick / 2)
                end = (STAGES["shuffle"].x, enter[r] + thick / 2)
                alpha = 0.45 if self.follow is None else 0.16
                ribbon(self.axes, start, end, max(thick, 1), _colour(r), alpha=alpha, zorder=2)
                leave[m], enter[r] = leave[m] + thick, enter[r] + thick


def _brief(value: object) -> str:
    if not isinstance(value, list):
        return str(value)
    whole = f"[{','.join(map(str, value[:9]))}]"
    return whole if len(whole) <= 17 and len(value) <= 9 else f"[{_many(len(value), 'value')}]"
