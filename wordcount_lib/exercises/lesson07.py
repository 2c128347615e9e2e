"""What is a word?"""

import re
from collections.abc import Callable
from typing import Any

from .exercise import Exercise, random_texts


def as_rule(rule: Any, text: str) -> list[str]:
    """The library calls a rule on one field at a time."""
    return [word for field in text.split() for word in rule(field)]


def matches(pattern: str) -> Callable[[str], list[str]]:
    return lambda text: re.findall(pattern, text.lower())


ALL = [
    Exercise(
        "no_numbers",
        run=as_rule,
        expected=matches(r"[0-9]*[a-z书][a-z0-9']*"),
        texts=random_texts("fig Fig, don't 7 1,000.50 mp3 21st 书"),
        starter="""\
from wordcount_lib.rules import words


def no_numbers(text):
    return words(text)""",
        hint="Keep a word if any(c.isalpha() for c in word).",
        mistakes={
            "That drops don't and mp3 too. One letter is enough.": ("if any(", "if all("),
            "isdigit() is false for 1,000.50, so it stays in.": (
                "any(c.isalpha() for c in word)",
                "not word.isdigit()",
            ),
        },
    ),
    Exercise(
        "trimmed",
        run=as_rule,
        expected=matches(r"[a-z]+(?:'[a-z]+)?"),
        texts=random_texts("fig Fig, (plum) don't -- ... kiwi!"),
        hint="What is left of the field -- after strip?",
        mistakes={
            "A field of punctuation alone becomes the empty word.": (
                "[word for word in stripped if word]",
                "stripped",
            ),
            "That cleans only the end of a word.": (".strip(", ".rstrip("),
        },
    ),
    Exercise(
        "character_pairs",
        run=as_rule,
        expected=matches(r"(?=(\S\S))"),
        texts=random_texts("书 苹果 图书馆 管理员 词频统计"),
        starter="def character_pairs(text): ...",
        hint="For each field of text.split(), take field[i : i + 2] for every i but the last.",
        mistakes={
            "The last slice has only one character.": ("len(field) - 1", "len(field)"),
            "The pairs should overlap: step by 1.": ("len(field) - 1", "0, len(field) - 1, 2"),
        },
    ),
]
