"""`count`: a corpus, an approach and a rule in, counts out."""

from .approaches import DEFAULT, find_approach
from .corpus import Corpus, Source
from .counts import Counts
from .errors import WordCountError
from .progress import progress
from .rules import Rule, apply_rule, find_rule


def count(
    source: Source,
    approach: str = DEFAULT,
    rule: str | Rule = "words",
    encoding: str | None = None,
) -> Counts:
    """Count the words of a path, a list of paths, a folder or a Corpus.

    >>> count(Corpus.from_text("Tea tea jam"), approach="python", rule="whitespace")
    Counts({'Tea': 1, 'jam': 1, 'tea': 1})
    """
    split = find_rule(rule)
    corpus = Corpus(source, encoding)
    count_fields = find_approach(approach)
    try:
        with progress(f"Counting with {approach}", lambda: corpus.characters_read):
            return Counts(apply_rule(split, count_fields(corpus)))
    except MemoryError:
        pass  # leaving this block frees the half-made count, which makes room for the message
    raise WordCountError(
        f"The {approach} approach ran out of memory. Close other programs, or count less text."
    )
