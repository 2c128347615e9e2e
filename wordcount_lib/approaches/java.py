"""WordCount.java, compiled by the computer's JDK."""

from pathlib import Path

from ..corpus import Corpus
from ..engines import compilers, jvm
from . import read_counts

PROGRAM = Path(__file__).with_name("WordCount.java")


def count_fields(corpus: Corpus) -> dict[str, int]:
    classes = compilers.javac(PROGRAM.read_text("utf-8"))
    with corpus.as_file() as path:
        return read_counts(jvm.run("WordCount", [path], [classes]))
