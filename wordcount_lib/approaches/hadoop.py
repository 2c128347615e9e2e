"""Hadoop's own WordCount, on real Hadoop."""

from ..engines.hadoop.stock import count_text
from ..text.corpus import Corpus


def count_fields(corpus: Corpus) -> dict[str, int]:
    result = count_text(corpus.joined())  # as one file, since each costs a map task of its own
    return dict(result.output)
