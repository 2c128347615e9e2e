"""Hadoop's own WordCount, on real Hadoop."""

from ..corpus import Corpus
from . import read_counts
from .stock import stock_wordcount


def count_fields(corpus: Corpus) -> dict[str, int]:
    with corpus.as_file() as path:  # one file, since each would cost a map task of its own
        result = stock_wordcount(Corpus(path, "utf-8"), engine="hadoop", combiner=True)
    return read_counts(result.parts["part-r-00000"])
