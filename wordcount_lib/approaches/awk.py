"""The computer's own awk, running wordcount.awk."""

from ..engines import awk
from ..mapreduce.output import read_counts
from ..text.corpus import Corpus
from . import APPROACHES

PROGRAM = APPROACHES["awk"].program


def count_fields(corpus: Corpus) -> dict[str, int]:
    with corpus.as_file() as path:
        return read_counts(awk.run_file(PROGRAM, [path.name], folder=path.parent))
