"""`count`: a corpus, an approach and a rule in, `Counts` out."""

import heapq
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from .approaches import DEFAULT, find_approach
from .errors import WordCountError, require_number
from .rules import Rule, apply_rule, find_rule
from .support.progress import progress
from .text.corpus import Corpus, Source

if TYPE_CHECKING:
    from .support.tables import Table


def count(
    source: Source,
    approach: str = DEFAULT,
    rule: str | Rule = "words",
    encoding: str | None = None,
) -> "Counts":
    """Count the words of a path, a list of paths, a folder or a Corpus.

    >>> count(Corpus.from_text("Tea tea jam"), approach="python", rule="whitespace")
    Counts({'Tea': 1, 'jam': 1, 'tea': 1})
    """
    split = find_rule(rule)
    corpus = Corpus(source, encoding)
    chosen = find_approach(approach)
    try:
        with progress(f"Counting with {approach}", lambda: corpus.characters_read):
            return Counts(apply_rule(split, chosen.count_fields(corpus)))
    except MemoryError:
        pass  # leaving this block frees the half-made count, which makes room for the message
    raise WordCountError(
        f"The {approach} approach ran out of memory. Close other programs, or count less text."
    )


class Counts(Mapping[str, int]):
    """A read-only mapping from word to count: commonest first, ties in code point order.

    >>> Counts({"tea": 1, "jam": 2, "bun": 1})
    Counts({'jam': 2, 'bun': 1, 'tea': 1})
    """

    def __init__(self, counts: Mapping[str, int] | Iterable[tuple[str, int]] = ()) -> None:
        self._counts = dict(counts)

    def __getitem__(self, word: str) -> int:
        return self._counts[word]

    def __len__(self) -> int:
        return len(self._counts)

    def __iter__(self) -> Iterator[str]:
        return iter(self._order)

    @cached_property
    def _order(self) -> list[str]:
        return sorted(sorted(self._counts), key=self._counts.__getitem__, reverse=True)

    @property
    def total(self) -> int:
        """How many words there are, repeats included. `len` gives the distinct ones."""
        return sum(self._counts.values())

    def top(self, n: int = 10) -> list[tuple[str, int]]:
        require_number("The number of top words", n, least=0)
        return heapq.nsmallest(n, self._counts.items(), key=lambda pair: (-pair[1], pair[0]))

    def without(self, stop_words: Iterable[str]) -> "Counts":
        if isinstance(stop_words, str):
            raise WordCountError(f"without takes a list or set of words, such as [{stop_words!r}].")
        kept = Counts(self._counts)
        for word in stop_words:
            kept._counts.pop(word, None)
        return kept

    def to_frame(self) -> "Table":
        from .support.tables import Table

        return Table(list(self.items()), columns=["word", "count"])

    def __repr__(self) -> str:
        shown = [f"{reprlib.repr(word)}: {n}" for word, n in self.top(12)]
        more = [f"... {len(self) - 12:,} more"] if len(self) > 12 else []
        return "Counts({" + ", ".join(shown + more) + "})"
