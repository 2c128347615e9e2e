"""A loop and a dict, as the Java HashMap version does it."""

from ..text.corpus import Corpus


def count_fields(corpus: Corpus) -> dict[str, int]:
    counts: dict[str, int] = {}
    for line in corpus.lines():
        for word in line.split():
            counts[word] = counts.get(word, 0) + 1
    return counts
