"""Functional style."""

from .exercise import Exercise, as_lines, on_lines, tally

ALL = [
    Exercise(
        "long_words",
        run=lambda function, text: list(function(text.splitlines())),
        given=as_lines,
        expected=lambda text: [word for word in text.split() if len(word) >= 5],
        starter="""\
from wordcount_lib import Chain


def long_words(lines):
    return Chain(lines).flat_map(str.split)""",
        hint="Add .filter(...) with a lambda that is true for the words to keep.",
        mistakes={
            "map gives one list for each line. flat_map gives the words.": (".flat_map(", ".map("),
            "Words of exactly five letters are lost.": (">= 5", "> 5"),
        },
    ),
    Exercise(
        "count_words",
        run=lambda function, text: dict(function(text.splitlines())),
        given=as_lines,
        expected=tally(),
        hint="Try the function on a line with two spaces in a row, and on a blank line.",
        mistakes={
            'split(" ") finds an empty word between two spaces. split() does not.': (
                "line.split()",
                'line.split(" ")',
            ),
            "Without split, flat_map takes each line apart into letters.": ("line.split()", "line"),
        },
    ),
    Exercise(
        "longest_word",
        run=on_lines,
        given=as_lines,
        expected=lambda text: max(text.split(), key=len),
        starter="""\
from wordcount_lib import Chain


def longest_word(lines):
    return Chain(lines).flat_map(str.split).fold("", lambda best, word: ...)""",
        hint="The step returns one of its two words, as in: word if ... else best",
        mistakes={
            "On a tie the later word wins. Keep the earlier one.": ("> len(best)", ">= len(best)"),
            "That compares the spelling, not the length.": ("len(word) > len(best)", "word > best"),
        },
    ),
]
