"""`count`: a corpus, an approach and a rule in, `Counts` out."""

import heapq
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING

from .approaches import DEFAULT, find_approach
from .errors import WordCountError, require_number
from .rules import Rule, apply_rule, chinese, cut_around, find_rule, words
from .rules.folding import fold
from .support.progress import progress
from .text.corpus import Corpus, Source

if TYPE_CHECKING:
    from .support.tables import Table


def count(
    source: Source,
    approach: str = DEFAULT,
    rule: str | Rule = "words",
    encoding: str | None = None,
    *,
    errors: str | None = None,
    add_words: Iterable[str] = (),
    min_length: int = 1,
) -> "Counts":
    """Count the words of a path, a list of paths, a folder or a Corpus.

    >>> count(Corpus.from_text("Tea tea jam"), approach="python", rule="whitespace")
    Counts({'Tea': 1, 'jam': 1, 'tea': 1})
    >>> count(Corpus.from_text("玄德曰：备在此。"), add_words=["玄德"], min_length=2)
    Counts({'玄德': 1})
    """
    require_number("min_length", min_length, least=1)
    split, chosen = find_rule(rule), find_approach(approach)
    own = chinese.own_words(add_words) if add_words else None
    if own and split is not words:
        raise WordCountError('Words can be added only to the rule "words".')
    corpus = Corpus(source, encoding, errors)
    if split is words and not chosen.holds_every_word:
        corpus.prepare = partial(chinese.spaced, own=own)
    try:
        with progress(f"Counting with {approach}", lambda: corpus.characters_read):
            fields = chosen.count_fields(corpus)
            counts = Counts(apply_rule(partial(cut_around, own) if own else split, fields))
            return counts.at_least(min_length) if min_length > 1 else counts
    except MemoryError:
        fields = {}  # this and leaving the block free the count, which makes room for the message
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
        """Case and the kind of apostrophe make no difference."""
        if isinstance(stop_words, str):
            raise WordCountError(f"without takes a list or set of words, such as [{stop_words!r}].")
        hidden = set(map(fold, stop_words))
        return Counts({word: n for word, n in self._counts.items() if fold(word) not in hidden})

    def at_least(self, characters: int) -> "Counts":
        """Only the words of this length or more."""
        return Counts({word: n for word, n in self._counts.items() if len(word) >= characters})

    def to_frame(self) -> "Table":
        from .support.tables import Table

        return Table(list(self.items()), columns=["word", "count"])

    def __repr__(self) -> str:
        shown = [f"{reprlib.repr(word)}: {n}" for word, n in self.top(12)]
        more = [f"... {len(self) - 12:,} more"] if len(self) > 12 else []
        return "Counts({" + ", ".join(shown + more) + "})"
