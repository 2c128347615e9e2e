"""WordCount.scala, on the real Scala compiler."""

from pathlib import Path

from ..corpus import Corpus
from ..engines import compilers, jvm
from . import read_counts

PROGRAM = Path(__file__).with_name("WordCount.scala")


def count_fields(corpus: Corpus) -> dict[str, int]:
    corpus.require_fits_in_memory("scala")
    classes = compilers.scalac(PROGRAM.read_text("utf-8"))
    with corpus.as_file() as path:
        return read_counts(jvm.run("WordCount", [path], [classes]))
