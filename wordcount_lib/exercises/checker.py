"""`check`, `hint` and `solution`: what a student calls."""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass, is_dataclass
from importlib import import_module
from pathlib import Path
from pprint import pformat
from types import CodeType
from typing import Any

from ..errors import Unavailable, WordCountError
from ..text.samples import COURSE
from .exercise import Exercise, same

Failure = tuple[str, Any]  # a text, and what the answer made of it

EXERCISES: dict[str, Exercise] = {
    f"{lesson}.{number}": exercise
    for lesson in range(1, 12)
    for number, exercise in enumerate(import_module(f".lesson{lesson:02}", __package__).ALL, 1)
}


@dataclass(frozen=True)
class Report:
    """Plain text for the student. It is true if the answer passed."""

    text: str
    passed: bool = False

    def __repr__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return self.passed


def check(number: str, answer: object) -> Report:
    """Run an answer on texts that the lesson has not shown. A wrong answer raises nothing."""
    exercise = _find(number)
    untouched = _fingerprint(answer) == _fingerprint(load(number, starter_source(number)))
    waiting = f"○ Exercise {number}: not attempted yet."
    if untouched and exercise.starter:
        return Report(f"{waiting} Edit the cell and run it again.")
    try:
        failure = _smallest_failure(exercise, answer)
        if failure is None:
            return Report(f"✓ Exercise {number}: right on all {len(exercise.texts)} texts.", True)
        text, actual = failure
        symptom = (
            f"Input:    {exercise.given(text)}\n"
            f"Expected: {pformat(exercise.expected(text), compact=True)}\n"
            f"Actual:   {pformat(actual, compact=True)[:1000]}"
        )
        if untouched:
            return Report(f"{waiting} The bug shows here:\n{symptom}")
        heading = f"✗ Exercise {number}: not right yet. The smallest failing input found:"
        return Report(f"{heading}\n{symptom}\n{_diagnose(number, answer, text, actual)}")
    except Unavailable as reason:
        return Report(f"○ Exercise {number} cannot be checked here. {reason}")


def hint(number: str) -> Report:
    return Report(_find(number).hint)


def solution(number: str) -> Report:
    """The worked solution, from the folder beside the lesson."""
    _find(number)
    for folder in (Path("solutions"), Path("notebooks", "solutions")):
        if (folder / f"{number}.py").is_file():
            return Report((folder / f"{number}.py").read_text("utf-8").strip())
    return Report(f'This folder has no solutions. Try hint("{number}"), or ask your instructor.')


def _find(number: str) -> Exercise:
    if str(number) not in EXERCISES:
        raise WordCountError(f'There is no exercise {number!r}. They run from "1.1" to "11.3".')
    return EXERCISES[str(number)]


def solution_source(number: str, edit: tuple[str, str] = ("", "")) -> str:
    return (COURSE / "notebooks" / "solutions" / f"{number}.py").read_text("utf-8").replace(*edit)


def starter_source(number: str) -> str:
    exercise = _find(number)
    return exercise.starter or solution_source(number, next(iter(exercise.mistakes.values())))


def load(number: str, source: str) -> Any:
    """The answer that this source, one of the course's own, defines."""
    variables: dict[str, Any] = {"__name__": "exercise"}
    exec(source, variables)
    return variables[_find(number).name]


def _fingerprint(answer: Any) -> object:
    """What an answer does, apart from its comments and where it was typed."""
    code = getattr(answer, "__code__", answer)
    if isinstance(code, CodeType):
        return code.co_code, code.co_names, [_fingerprint(c) for c in code.co_consts]
    if is_dataclass(answer):
        return [_fingerprint(part) for part in vars(answer).values()]
    return answer.strip() if isinstance(answer, str) else repr(answer)


def _outcome(exercise: Exercise, answer: object, text: str) -> Any:
    try:
        with redirect_stdout(io.StringIO()):
            result = exercise.run(answer, text)
            if isinstance(result, Iterator):
                return list(result)
            return dict(result) if isinstance(result, Mapping) else result
    except Unavailable:
        raise
    except (Exception, SystemExit) as error:
        lines = str(error).strip().splitlines()
        if type(error).__module__.startswith("py4j"):  # the cause is buried in a Java trace
            lines = [line for line in lines if line.split(":")[0].endswith("Error")][:1] or lines
        return Report(f"{type(error).__name__}: " + "\n          ".join(lines[:8]))


def _first_failure(exercise: Exercise, answer: object, texts: Iterable[str]) -> Failure | None:
    for text in texts:
        if not same(actual := _outcome(exercise, answer, text), exercise.expected(text)):
            return text, actual
    return None


def _smaller(text: str) -> Iterator[str]:
    """The text without one of its lines, or one of its words."""
    lines = [line.split(" ") for line in text.splitlines()]
    options = [lines[:n] + lines[n + 1 :] for n in range(len(lines))]
    for n, words in enumerate(lines):
        options += [
            [*lines[:n], words[:i] + words[i + 1 :], *lines[n + 1 :]] for i in range(len(words))
        ]
    candidates = ("".join(" ".join(words) + "\n" for words in option) for option in options)
    return (shorter for shorter in dict.fromkeys(candidates) if shorter.strip() and shorter != text)


def _smallest_failure(exercise: Exercise, answer: object) -> Failure | None:
    failure = _first_failure(exercise, answer, exercise.texts)
    while failure and (smaller := _first_failure(exercise, answer, _smaller(failure[0]))):
        failure = smaller
    return failure


def _diagnose(number: str, answer: object, text: str, actual: object) -> str:
    """Find a known mistake that gives the same results, on the failing text and on the longest."""
    exercise = _find(number)
    longest = exercise.texts[-1]
    outcomes = {text: actual, longest: _outcome(exercise, answer, longest)}
    for message, edit in exercise.mistakes.items():
        wrong = load(number, solution_source(number, edit))
        if all(same(_outcome(exercise, wrong, t), result) for t, result in outcomes.items()):
            return f"Likely mistake: {message}"
    return f'Stuck? Run hint("{number}") in a new cell.'
