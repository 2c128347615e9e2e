"""Real Hadoop."""

from ..approaches import read_counts
from ..engines.hadoop.stock import stock_wordcount
from ..mapreduce.job import Job
from ..text.corpus import Corpus
from .exercise import Exercise, random_texts, tally


def on_hadoop(job: Job, text: str) -> dict[str, int]:
    from ..engines.hadoop.jobs import run_on_hadoop

    return read_counts("".join(run_on_hadoop(job, Corpus.from_text(text)).parts.values()))


def splits(text: str) -> list[str]:
    """Two lines to a split."""
    lines = text.splitlines(keepends=True)
    return ["".join(lines[n : n + 2]) for n in range(0, len(lines), 2)]


def pairs(text: str) -> list[tuple[str, int]]:
    return [(word, 1) for word in sorted(text.split())]


def shuffled(text: str) -> int:
    files = [Corpus.from_text(split) for split in splits(text)]  # one map task for each
    return stock_wordcount(files, combiner=True).counters["REDUCE_INPUT_RECORDS"]


ALL = [
    Exercise(
        "job",
        run=on_hadoop,
        expected=tally(lambda word: str(len(word))),
        texts=["fig\n", "fig yam\nplum pineapple  kiwi\n"],
        starter="""\
from wordcount_lib import Job


def length_mapper(offset, line):
    for word in line.split():
        yield len(word), 1


def sum_reducer(key, values):
    yield key, sum(values)


job = Job(length_mapper, sum_reducer)""",
        hint="Here a key must be text. str() makes it so.",
        mistakes={"That counts words, not their lengths.": ("str(len(word))", "str(word)")},
    ),
    Exercise(
        "stream_reduce",
        run=lambda function, text: list(function(iter(pairs(text)))),
        given=lambda text: repr(pairs(text)),
        texts=["", *random_texts()],
        expected=lambda text: sorted(tally()(text).items()),
        hint="A word is written when the next word arrives. What arrives after the last word?",
        mistakes={
            "The last word is never written. Yield it after the loop.": (
                "\n    if current is not None:\n        yield current, total",
                "",
            ),
            "The total is not reset for a new word.": ("= word, 0", "= word, total"),
        },
    ),
    Exercise(
        "pairs_shuffled",
        run=lambda function, text: function(splits(text)),
        given=lambda text: repr(splits(text)),
        expected=shuffled,
        starter="def pairs_shuffled(splits): ...",
        hint="A combiner leaves one pair for each distinct word of its own split.",
        mistakes={
            "A combiner sees one split only, so a word can be sent once from each.": (
                "in splits)",
                'in [" ".join(splits)])',
            ),
            "That is the number without a combiner.": ("len(set(", "len(list("),
        },
    ),
]
