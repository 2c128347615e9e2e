"""WordCount.scala, on the real Scala compiler."""

from ..engines import compilers, jvm
from ..mapreduce.output import read_counts
from ..text.corpus import Corpus
from . import APPROACHES

PROGRAM = APPROACHES["scala"].program


def count_fields(corpus: Corpus) -> dict[str, int]:
    main, classes = compilers.scalac(PROGRAM.read_text("utf-8"))
    with corpus.as_file() as path:
        return read_counts(jvm.run(main, [path], [classes]))
