"""Several approaches on one text: who agrees, and where they differ."""

import html
from collections.abc import Sequence
from dataclasses import dataclass

from ..approaches import APPROACHES, CLASSIC
from ..counting import Counts, count
from ..errors import Unavailable, WordCountError, require_choice
from ..rules import Rule
from ..support.tables import Table
from ..text.corpus import Corpus, Source
from .canvas import Chart
from .charts import plot_panels


@dataclass(frozen=True, repr=False)
class Comparison:
    counts: dict[str, Counts]
    unavailable: dict[str, str]

    @property
    def agree(self) -> bool:
        """Whether at least one approach ran, and all that ran gave the same count of every word."""
        results = list(self.counts.values())
        return bool(results) and all(result == results[0] for result in results[1:])

    def differences(self) -> Table:
        """Each word on which the approaches differ, with every approach's count."""
        words = sorted({word for counts in self.counts.values() for word in counts})
        rows = ([word, *(c.get(word, 0) for c in self.counts.values())] for word in words)
        return Table([r for r in rows if len(set(r[1:])) > 1], columns=["word", *self.counts])

    def to_frame(self) -> Table:
        rows: list[tuple[object, ...]] = []
        first = next(iter(self.counts), "")
        for name, counts in self.counts.items():
            verdict = "agrees with" if counts == self.counts[first] else "DIFFERS from"
            result = "reference" if name == first else f"{verdict} {first}"
            rows.append((name, counts.total, len(counts), result))
        rows += [(name, "", "", "unavailable") for name in self.unavailable]
        return Table(rows, columns=["approach", "words", "distinct", "result"])

    def plot(self, n: int = 5) -> Chart:
        return plot_panels(self.counts, n)

    def __repr__(self) -> str:
        reasons = [f"{name}: {reason}" for name, reason in self.unavailable.items()]
        return "\n".join([self.to_frame().to_string(index=False), *reasons])

    def _ipython_display_(self) -> None:
        from IPython import display as notebook

        parts: list[object] = [self.to_frame()]
        for name, reason in self.unavailable.items():
            parts.append(notebook.HTML(f"<p><b>{name}</b>: {html.escape(reason)}</p>"))
        if self.counts:
            parts += [self.plot()] if self.agree else [self.differences(), self.plot()]
        notebook.display(*parts)


def compare(
    source: Source,
    approaches: Sequence[str] = CLASSIC,
    rule: str | Rule = "words",
    encoding: str | None = None,
) -> Comparison:
    """Count with each approach. One that cannot run here is marked, and the others go on."""
    names = [approaches] if isinstance(approaches, str) else list(approaches)
    if not names:
        raise WordCountError(f"Name at least one approach: {', '.join(APPROACHES)}.")
    for name in names:
        require_choice("approach", name, APPROACHES)
    corpus, comparison = Corpus(source, encoding), Comparison({}, {})
    for name in names:
        try:
            comparison.counts[name] = count(corpus, name, rule)
        except Unavailable as reason:
            comparison.unavailable[name] = str(reason)
    return comparison
