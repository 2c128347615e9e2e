"""Spark."""

from .exercise import Exercise, tally, top_three
from .on_spark import TEXTS, on_rdd, session


def on_table(query: str, text: str) -> list[str]:
    spark = session()
    words = spark.sql("SELECT explode(:words) AS word", {"words": text.split()})
    words.createOrReplaceTempView("tokens")
    return sorted(row[0] for row in spark.sql(query).collect())


ALL = [
    Exercise(
        "count_lengths",
        run=on_rdd,
        expected=tally(len),
        texts=TEXTS,
        starter="""\
def count_lengths(lines):
    pairs = lines.flatMap(str.split).map(lambda word: (word, 1))
    return pairs.reduceByKey(lambda a, b: a + b)""",
        hint="Change the key of the pair, and leave the rest.",
        mistakes={
            "map gives one list for each line. flatMap gives the words.": (".flatMap(", ".map("),
        },
    ),
    Exercise(
        "top_three",
        run=on_rdd,
        expected=top_three,
        texts=TEXTS,
        hint="Which end of the sorted pairs does take(3) take from?",
        mistakes={
            "The sort is ascending, so these are the rarest words.": ("(-pair[1]", "(pair[1]"),
        },
    ),
    Exercise(
        "query",
        run=on_table,
        expected=lambda text: sorted(word for word, n in tally()(text).items() if n == 1),
        texts=TEXTS,
        starter='query = "SELECT word FROM tokens"',
        hint="GROUP BY word, then keep some of the groups with HAVING.",
        mistakes={
            "This lists every word once. Keep only the words that occur once.": ("= 1", ">= 1"),
        },
    ),
]
