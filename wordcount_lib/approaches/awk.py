"""The computer's own awk, running wordcount.awk."""

from pathlib import Path

from ..corpus import Corpus
from ..engines import awk
from . import read_counts

PROGRAM = Path(__file__).with_name("wordcount.awk")


def count_fields(corpus: Corpus) -> dict[str, int]:
    awk.require()
    with corpus.as_file() as path:
        return read_counts(awk.run_file(PROGRAM, [path.name], folder=path.parent))
