import ast
import re
import sys

import nbformat
import pytest

from tests.helpers import ROOT, mapper, needs, reducer
from tests.refresh import LESSONS
from wordcount_lib import Job, WordCountError, check, hint, solution
from wordcount_lib.exercises.checker import (
    EXERCISES,
    _first_failure,
    load,
    solution_source,
    starter_source,
)
from wordcount_lib.rules import words

ENGINES = {"1": ["awk"], "5": ["jvm"], "9.1": ["hadoop"], "10": ["jdk"], "11": ["jvm"]}
ENGINES["10.3"] = ["jdk", "hadoop"]


def param(number, *rest):
    engines = ENGINES.get(number) or ENGINES.get(number.split(".")[0], [])
    return pytest.param(number, *rest, marks=needs(*engines), id=" ".join([number, *rest])[:40])


every_exercise = pytest.mark.parametrize("number", [param(number) for number in EXERCISES])


@every_exercise
def test_the_solution_passes(number):
    report = check(number, load(number, solution_source(number)))
    assert report.passed, report


@every_exercise
def test_the_starter_is_not_attempted_and_is_really_wrong(number):
    starter, exercise = load(number, starter_source(number)), EXERCISES[number]
    assert "not attempted" in check(number, starter).text
    assert _first_failure(exercise, starter, exercise.texts) is not None


@pytest.mark.parametrize(
    ("number", "message"), [param(n, m) for n, e in EXERCISES.items() for m in e.mistakes]
)
def test_each_known_mistake_gets_its_own_message(number, message, monkeypatch):
    # A bug hunt's first mistake is its starter, which would count as not attempted.
    monkeypatch.setattr("wordcount_lib.exercises.checker._fingerprint", lambda answer: object())
    report = check(
        number, load(number, solution_source(number, EXERCISES[number].mistakes[message]))
    )
    assert not report.passed and report.text.endswith(f"Likely mistake: {message}")


def test_a_mistake_is_known_by_its_behaviour_and_shown_on_the_smallest_input():
    report = check("2.1", lambda lines: dict.fromkeys(" ".join(lines).lower().split(), 1))
    given, expected, actual, mistake = report.text.splitlines()[1:]
    first, second = re.findall("[a-z]+", given.removeprefix("Input:").lower())
    assert first == second
    assert (expected, actual) == (f"Expected: {{'{first}': 2}}", f"Actual:   {{'{first}': 1}}")
    assert "stores 1" in mistake


@pytest.mark.parametrize("answer", [None, 42, lambda: 1, lambda lines: 1 / 0, sys.exit])
def test_any_wrong_answer_is_reported_not_raised(answer):
    assert check("2.3", answer).text.startswith("✗")


def test_hints_and_solutions_come_on_request(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT / "notebooks")
    assert "$NF" in repr(solution("1.1")) and "NF" in repr(hint("1.1"))
    monkeypatch.chdir(tmp_path)
    assert "no solutions" in repr(solution("1.1"))
    with pytest.raises(WordCountError, match="no exercise '1.9'"):
        hint("1.9")


def test_the_lessons_hold_each_starter_unsolved():
    found = []
    for lesson in LESSONS:
        for cell in nbformat.read(lesson, 4).cells:
            if "exercise" in cell.metadata.get("tags", []):
                code, number = re.fullmatch(r'(?s)(.*)check\("(.*?)", \w+\)', cell.source).groups()
                assert ast.dump(ast.parse(code)) == ast.dump(ast.parse(starter_source(number)))
                assert "not attempted" in cell.outputs[0].data["text/plain"]
                found.append(number)
    assert found == list(EXERCISES)


def counting(word, values):
    yield word, len(values)


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        (
            "2.3",
            lambda ls: {
                w: next(n for n, x in enumerate(ls, 1) if w in x) for w in " ".join(ls).split()
            },
        ),
        ("4.2", Job(mapper, counting)),
        ("4.2", Job(mapper, reducer, counting)),
        ("4.2", Job(mapper, reducer, lambda word, values: [(word, n) for n in values])),
        ("7.1", lambda text: [word for word in words(text) if word[0].isalpha()]),
        ("7.1", lambda text: [word for word in words(text) if re.search("[a-z]", word)]),
        ("9.3", lambda splits: sum(len(set(x.split())) for s in splits for x in s.splitlines())),
    ],
)
def test_an_answer_that_is_only_nearly_right_fails(number, answer):
    assert check(number, answer).text.startswith("✗")
