"""WordCount.java, compiled and run."""

from ..engines import compilers, jvm
from ..mapreduce.output import read_counts
from ..text.corpus import Corpus
from . import APPROACHES

PROGRAM = APPROACHES["java"].program


def count_fields(corpus: Corpus) -> dict[str, int]:
    classes = compilers.javac(PROGRAM.read_text("utf-8"))
    with corpus.as_file() as path:
        return read_counts(jvm.run("WordCount", [path], [classes]))
