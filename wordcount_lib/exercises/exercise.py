"""What an exercise is, and the inputs it is checked on."""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import WordCountError
from ..mapreduce.job import Job
from ..mapreduce.simulator import simulate
from ..text.corpus import Corpus

FRUIT = "fig fig plum kiwi lime apple pineapple pear yam quince mango"


def random_texts(vocabulary: str = FRUIT) -> list[str]:
    """Up to thirty small texts, short to long, with some blank lines and double spaces."""
    dice = random.Random(1)

    def line(most: int) -> str:
        words = dice.choices(vocabulary.split(), k=dice.randint(0, most))
        return dice.choice([" ", " ", "  "]).join(words)

    texts = ("\n".join(line(2 + n // 4) for _ in range(1 + n // 6)) + "\n" for n in range(30))
    return sorted((text for text in texts if text.strip()), key=len)


@dataclass(frozen=True)
class Exercise:
    """`run(answer, text)` must equal `expected(text)` on each of `texts`.

    A mistake is a message, with the (old, new) edit that puts that mistake into the solution.
    An answer that behaves as the edited solution does gets the message. Without a `starter`,
    the exercise is a bug hunt that starts from its first mistake.
    """

    name: str  # the variable that holds the answer
    run: Callable[[Any, str], Any]
    expected: Callable[[str], Any]
    hint: str
    mistakes: Mapping[str, tuple[str, str]]
    starter: str = ""
    texts: Sequence[str] = field(default_factory=random_texts)
    given: Callable[[str], str] = repr  # how to show what the answer was given for a text


def same(a: Any, b: Any) -> bool:
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, int | float) and isinstance(b, int | float):
        return math.isclose(a, b)
    return (a == b) is True


def on_lines(function: Callable[[list[str]], Any], text: str) -> Any:
    return function(text.splitlines())


def as_lines(text: str) -> str:
    return repr(text.splitlines())


def on_simulator(job: Job, text: str) -> dict[Any, Any]:
    return dict(simulate(job, Corpus.from_text(text)).output)


def with_combiner(expected: Callable[[str], Any]) -> Callable[[Job, str], Any]:
    """Run a job as Hadoop might: in several map tasks, combining once, twice or not at all."""

    def run(job: Job, text: str) -> Any:
        job, once = replace(job, split_size=8), job.combiner
        if once is None:
            raise WordCountError("This job must have a combiner.")

        def twice(key: Any, values: list[Any]) -> Any:
            combined = [value for _, value in once(key, values)]
            if len(combined) != 1:
                raise WordCountError("The combiner should turn a key's values into one value.")
            return once(key, combined)

        result = on_simulator(job, text)
        if same(result, expected(text)):
            for combiner, how in ((twice, "twice"), (None, "not at all")):
                other = on_simulator(replace(job, combiner=combiner), text)
                if not same(other, result):
                    raise WordCountError(f"Hadoop may run a combiner {how}. That gives {other}.")
        return result

    return run


def tally(key: Callable[[str], Any] = str) -> Callable[[str], dict[Any, int]]:
    """The right answer to "count the words by this key"."""
    return lambda text: dict(Counter(map(key, text.split())))


def top_three(text: str) -> list[tuple[str, int]]:
    return Counter(sorted(text.split())).most_common(3)


def by_first_letter(summary: Callable[[list[int]], Any]) -> Callable[[str], dict[str, Any]]:
    """The right answer to "summarise the word lengths under each first letter"."""
    return lambda text: {
        word[0]: summary([len(other) for other in text.split() if other[0] == word[0]])
        for word in text.split()
    }
