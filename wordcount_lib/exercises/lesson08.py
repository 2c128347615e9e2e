"""Combiners, skew and failure."""

from statistics import fmean

from .exercise import Exercise, by_first_letter, random_texts, with_combiner

TEXTS = random_texts("fig feijoa pea plum peach papaya pineapple")


ALL = [
    Exercise(
        "job",
        run=with_combiner(by_first_letter(max)),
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
        run=with_combiner(by_first_letter(fmean)),
        expected=by_first_letter(fmean),
        texts=TEXTS,
        hint="A mean forgets how many values it came from. Pass on the total and the number.",
        mistakes={
            "This is a mean of means. The combiner must keep the total and the number apart.": (
                "yield letter, (total, number)",
                "yield letter, (total / number, 1)",
            ),
            "Without a combiner the answer is right, but the task is to keep one.": (
                ", combiner=combine",
                "",
            ),
        },
    ),
    Exercise(
        "by_range",
        run=lambda partitioner, text: [f"{w} goes to {partitioner(w, 3)}" for w in text.split()],
        expected=lambda text: [f"{w} goes to {(w[0] > 'g') + (w[0] > 'p')}" for w in text.split()],
        texts=random_texts("apple grape haw kiwi plum quince yam"),
        starter="def by_range(word, reducers): ...",
        hint='Strings compare as in a dictionary: "grape" < "h" is true.',
        mistakes={
            "Words that start with g go one reducer too far.": ('< "h"', '<= "g"'),
            'Words that start with g or p go too far: "grape" comes after "g". Test word[0].': (
                '< "h":\n        return 0\n    if word < "q"',
                '<= "g":\n        return 0\n    if word <= "p"',
            ),
            "Reducers are numbered from 0.": ("return ", "return 1 + "),
        },
    ),
]
