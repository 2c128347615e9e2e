"""What a word is. A rule takes text and gives its words; no word may span whitespace."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping

from icu4py.breakers import WordBreaker
from icu4py.locale import Locale

from .errors import WordCountError, require_choice

Rule = Callable[[str], Iterable[str]]

_LOCALE = Locale("en")  # fixed, so that every computer cuts alike
_has_letter_or_digit = re.compile(r"[^\W_]").search
_plain_word = re.compile(r"""["'(]*([a-z0-9]+)[.,;:!?"')]*""").fullmatch


def whitespace(text: str) -> list[str]:
    """The textbook rule: case and punctuation stay.

    >>> whitespace("Tea, tea  jam")
    ['Tea,', 'tea', 'jam']
    """
    return text.split()


def words(text: str) -> list[str]:
    """Fold case, then cut where a browser would when you double-click.

    >>> words("Don’t pay $1,000.50! 我们学习")
    ["don't", 'pay', '1,000.50', '我们', '学习']
    """
    found: list[str] = []
    for field in unicodedata.normalize("NFC", text.casefold()).replace("’", "'").split():
        if plain := _plain_word(field):  # most English; ICU would say the same, more slowly
            found.append(plain[1])
        else:
            found.extend(filter(_has_letter_or_digit, WordBreaker(field, _LOCALE)))
    return found


RULES: dict[str, Rule] = {"words": words, "whitespace": whitespace}


def find_rule(rule: str | Rule) -> Rule:
    if callable(rule):
        return rule
    require_choice("rule", rule, RULES)
    return RULES[rule]


def apply_rule(rule: Rule, fields: Mapping[str, int]) -> dict[str, int]:
    """Turn counts of raw fields into counts of words, running the rule once per distinct field.

    >>> apply_rule(words, {"Tea,": 2, "tea": 5})
    {'tea': 7}
    """
    counts: dict[str, int] = {}
    for raw, times in fields.items():
        for field in raw.split():  # awk and Java know fewer kinds of space than Python does
            found = rule(field)
            if found is None or isinstance(found, str):
                raise WordCountError(
                    f"A rule returns a list of words, but for {field[:40]!r} this one "
                    f"returned {found!r:.40}. Put a single word in a list: [word]."
                )
            for word in found:
                counts[word] = counts.get(word, 0) + times
    return counts
