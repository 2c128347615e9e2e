"""Real PySpark: in local mode, or on the cluster that `start_spark` was last given."""

from operator import add

from ..engines.spark.session import text_file
from ..text.corpus import Corpus


def count_fields(corpus: Corpus) -> dict[str, int]:
    with text_file(corpus) as lines:
        return dict(
            lines.flatMap(str.split)
            .map(lambda word: (word, 1))
            .reduceByKey(add)
            .collect()
        )  # fmt: skip
