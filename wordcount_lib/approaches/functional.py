"""A chain of steps that change nothing, line for line like WordCount.scala."""

from ..corpus import Corpus
from .chain import Chain


def count_fields(corpus: Corpus) -> dict[str, int]:
    corpus.require_fits_in_memory("functional")
    return dict(
        Chain(corpus.lines())
        .flat_map(str.split)
        .map(lambda word: (word, 1))
        .group_by(lambda pair: pair[0])
        .map_values(len)
    )
