"""Combiners, skew and failure."""

from dataclasses import replace
from statistics import fmean
from typing import Any

from ..errors import WordCountError
from ..simulator import Job
from .exercise import Exercise, by_first_letter, on_simulator, random_texts

TEXTS = random_texts("fig feijoa pea plum peach papaya pineapple")


def with_combiner(job: Job, text: str) -> dict[Any, Any]:
    if job.combiner is None:
        raise WordCountError("This job must have a combiner.")
    return on_simulator(replace(job, split_size=8), text)  # so that there are several map tasks


ALL = [
    Exercise(
        "job",
        run=with_combiner,
        expected=by_first_letter(max),
        texts=TEXTS,
        starter="""\
from wordcount_lib import Job


def length_mapper(offset, line):
    for word in line.split():
        yield word[0], len(word)


def longest(letter, lengths): ...


job = Job(length_mapper, longest)""",
        hint="The largest of several largest values is the largest of all. One function does both.",
        mistakes={
            "That adds the lengths up. Take the largest.": ("max(lengths)", "sum(lengths)"),
            "Pass the same function as combiner= too.": (", combiner=longest", ""),
        },
    ),
    Exercise(
        "job",
        run=with_combiner,
        expected=by_first_letter(fmean),
        texts=TEXTS,
        hint="A mean forgets how many values it came from. Pass on the total and the number.",
        mistakes={
            "This is a mean of means. The combiner must keep the total and the number apart.": (
                "yield letter, (sum(totals), sum(numbers))",
                "yield letter, (sum(totals) / sum(numbers), 1)",
            ),
            "Without a combiner the answer is right, but the task is to keep one.": (
                ", combiner=combine",
                "",
            ),
        },
    ),
    Exercise(
        "by_range",
        run=lambda partitioner, text: {word: partitioner(word, 3) for word in text.split()},
        expected=lambda text: {w: (w[0] > "g") + (w[0] > "p") for w in text.split()},
        texts=random_texts("apple grape haw kiwi plum quince yam"),
        starter="def by_range(word, reducers): ...",
        hint='Strings compare as in a dictionary: "grape" < "h" is true.',
        mistakes={
            '"grape" <= "g" is false, since "g" alone comes first.': ('< "h"', '<= "g"'),
            "Reducers are numbered from 0.": ("return ", "return 1 + "),
        },
    ),
]
