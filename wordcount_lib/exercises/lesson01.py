"""awk."""

from ..engines.awk import run_awk
from ..text.corpus import Corpus
from .exercise import Exercise, tally

SKIPS_LAST = "The loop stops before the last field. Fields run from 1 to NF, both included."


def printed(program: str, text: str) -> list[str]:
    output = run_awk(program, Corpus.from_text(text))
    return [" ".join(line.split()) for line in output.splitlines()]


def rows(counts: dict[object, int]) -> list[str]:
    return sorted(f"{key} {n}" for key, n in counts.items())


ALL = [
    Exercise(
        "program",
        run=printed,
        expected=lambda text: [line.split()[-1] for line in text.splitlines() if line.split()],
        starter='program = "{ print $1 }"',
        hint="NF is the number of fields. Put a pattern in front of the braces to skip some lines.",
        mistakes={
            "NF is how many fields there are. $NF is the last field.": ("print $NF", "print NF"),
            "Blank lines are printed too. Their NF is 0.": ("NF > 0 {", "{"),
        },
    ),
    Exercise(
        "program",
        run=lambda program, text: sorted(printed(program, text)),
        expected=lambda text: rows(tally()(text)),
        hint="The counting is right. Look at what printf puts between the word and its count.",
        mistakes={
            "printf adds no space of its own. Put one between %s and %d.": ("%s %d", "%s%d"),
            "This stores 1 each time. It should add 1.": ("count[$i]++", "count[$i] = 1"),
            SKIPS_LAST: ("<= NF", "< NF"),
        },
    ),
    Exercise(
        "program",
        run=lambda program, text: sorted(printed(program, text)),
        expected=lambda text: rows(tally(len)(text)),
        starter='program = r"""\n{ }\nEND { }\n"""',
        hint="Start from the word count, and use length($i) as the key in place of $i.",
        mistakes={
            "That is the length of the whole line. Use length($i).": ("length($i)", "length($0)"),
            "$0 is the whole line. The first field is $1.": ("i = 1", "i = 0"),
            SKIPS_LAST: ("<= NF", "< NF"),
        },
    ),
]
