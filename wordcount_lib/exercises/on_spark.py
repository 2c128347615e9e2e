"""Running an answer on real Spark."""

from typing import Any

# Each Spark job takes a moment, so these are few and chosen.
TEXTS = ["fig\n", "plum fig plum\n", "fig Fig\n\nkiwi plum pear peach\n\nplum yam fig fig\n"]


def session() -> Any:
    from ..engines.spark.session import start_spark

    return start_spark()


def on_rdd(function: Any, text: str) -> Any:
    """Give the function an RDD of the lines. If it returns an RDD of pairs, collect it."""
    result = function(session().sparkContext.parallelize(text.splitlines(), 2))
    return dict(result.collect()) if hasattr(result, "collect") else result
