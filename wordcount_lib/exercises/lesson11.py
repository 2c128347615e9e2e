"""Spark in depth."""

from statistics import fmean
from typing import Any

from ..errors import WordCountError
from .exercise import Exercise, by_first_letter, tally
from .on_spark import TEXTS, on_rdd


def without_groups(function: Any, text: str) -> Any:
    from pyspark import RDD

    def refuse(*_: object, **__: object) -> None:
        raise WordCountError("This exercise is to be done without groupByKey.")

    original, RDD.groupByKey = RDD.groupByKey, refuse  # type: ignore[method-assign,assignment]
    try:
        return on_rdd(function, text)
    finally:
        RDD.groupByKey = original  # type: ignore[method-assign]


ALL = [
    Exercise(
        "count_words",
        run=without_groups,
        expected=tally(),
        texts=TEXTS,
        starter="""\
def count_words(lines):
    pairs = lines.flatMap(str.split).map(lambda word: (word, 1))
    return pairs.groupByKey().mapValues(sum)""",
        hint="reduceByKey takes a function that joins two counts into one.",
        mistakes={
            "Both a and b may be partial sums, from different partitions. Add b, not 1.": (
                "a + b)",
                "a + 1)",
            ),
        },
    ),
    Exercise(
        "blank_lines",
        run=on_rdd,
        expected=lambda text: text.splitlines().count(""),
        texts=["fig\n", "fig\n\n", TEXTS[-1]],
        starter="""\
def blank_lines(lines):
    found = []

    def look(line):
        if not line:
            found.append(line)

    lines.foreach(look)
    return len(found)""",
        hint="Workers change their own copy of the list. Try lines.context.accumulator(0).",
        mistakes={
            "Nothing reached the driver: the workers changed a copy, or no action ran.": (
                "lines.foreach(",
                "lines.map(",
            ),
        },
    ),
    Exercise(
        "mean_lengths",
        run=without_groups,
        expected=by_first_letter(fmean),
        texts=["fig\n", "pea plum papaya\n", TEXTS[-1]],
        starter="def mean_lengths(lines): ...",
        hint="Make pairs (letter, (length, 1)), add both parts, and divide last with mapValues.",
        mistakes={
            "This is a mean of means. Carry the total and the number, and divide once.": (
                "(a[0] + b[0], a[1] + b[1])",
                "((a[0] + b[0]) / 2, 1)",
            ),
        },
    ),
]
