"""Side by side."""

from collections import Counter

from .exercise import Exercise, tally, top_three


def per_line(text: str) -> list[dict[str, int]]:
    return [tally()(line) for line in text.splitlines()]


def halves(text: str) -> tuple[dict[str, int], dict[str, int]]:
    first, _, rest = text.partition("\n")
    return tally()(first), tally()(rest)


def differing(text: str) -> list[str]:
    a, b = map(Counter, halves(text))
    return sorted((a - b) + (b - a))


ALL = [
    Exercise(
        "differences",
        run=lambda function, text: function(*halves(text)),
        expected=differing,
        given=lambda text: "a={}, b={}".format(*halves(text)),
        starter="""\
def differences(a, b):
    return sorted(word for word in a if word not in b)""",
        hint="Go through the words of both, a.keys() | b.keys(), and compare with .get(word, 0).",
        mistakes={
            "Words that only b has are missed.": ("a.keys() | b.keys()", "a"),
            "A word that both have, with different counts, is missed.": ("() | b", "() ^ b"),
        },
    ),
    Exercise(
        "add_up",
        run=lambda function, text: function(per_line(text)),
        given=lambda text: repr(per_line(text)),
        expected=tally(),
        hint="What happens to a word that is in two parts?",
        mistakes={
            "A later part's count replaces an earlier one. Add them.": (
                "total.get(word, 0) + n",
                "n",
            ),
            "This adds 1 for each part. Add the part's count.": ("0) + n", "0) + 1"),
        },
    ),
    Exercise(
        "overall_top_three",
        run=lambda function, text: function(per_line(text)),
        given=lambda text: repr(per_line(text)),
        expected=top_three,
        starter="def overall_top_three(parts): ...",
        hint="A word can be fourth in every part and still be first overall. Add up, then rank.",
        mistakes={
            "Each part's top three are not enough. Add up whole parts first.": (
                "update(part)",
                "update(dict(sorted(part.items(), key=lambda p: (-p[1], p[0]))[:3]))",
            ),
            "Ties stay in the order they came. Sort them by word.": (", pair[0])", ",)"),
        },
    ),
]
