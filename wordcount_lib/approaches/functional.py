"""A chain of steps that change nothing, line for line like WordCount.scala."""

from ..chain import Chain
from ..text.corpus import Corpus


def count_fields(corpus: Corpus) -> dict[str, int]:
    return dict(
        Chain(corpus.lines())
        .flat_map(str.split)
        .map(lambda word: (word, 1))
        .group_by(lambda pair: pair[0])
        .map_values(len)
    )
