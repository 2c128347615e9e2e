import shutil
from collections import Counter

import pandas as pd
import pytest

from tests.helpers import PICNIC, bars, mapper, reducer
from wordcount_lib import Chain, Corpus, Job, WordCountError, compare
from wordcount_lib.approaches import functional

UNTIDY = Corpus.from_text("Tea  tea, <b>\ntea")


def split(lines):
    return Counter(word for line in lines for word in line.split())


def test_compare_marks_a_missing_engine_and_shows_the_rest(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    comparison = compare(PICNIC, ["awk", "python", "functional"])
    assert comparison.agree and "Git for Windows" in repr(comparison)
    results = comparison.to_frame()["result"].tolist()
    assert results == ["reference", "agrees with python", "unavailable"]
    assert bars(comparison.plot(1), panel=1) == [("tea", 6, "6")]


def test_compare_finds_a_difference(monkeypatch):
    monkeypatch.setattr(functional, "count_fields", lambda corpus: {"a": 2, "c": 1})
    comparison = compare(Corpus.from_text("a a b"), ["python", "functional"])
    assert not comparison.agree and "DIFFERS" in repr(comparison)
    assert comparison.differences().values.tolist() == [["b", 1, 0], ["c", 0, 1]]


@pytest.mark.parametrize(
    "own",
    [
        split,
        Job(mapper, reducer, reducers=2),
        lambda lines: Chain(lines).flat_map(str.split).group_by(str).map_values(len),
        lambda lines: pd.Series(lines).str.split().explode().value_counts(),
        lambda lines: pd.DataFrame([*split(lines).items(), ("ghost", 0)]),
    ],
)
def test_a_right_program_of_ones_own_agrees(own):
    comparison = compare(UNTIDY, own)
    assert comparison.agree and list(comparison.counts)[0] == "library"


def test_ones_own_counts_are_not_tidied():
    ways = {"right": split, "<i>": lambda lines: Counter(" ".join(lines).split(" "))}
    comparison = compare(UNTIDY, ways)
    assert comparison.differences().values.tolist() == [["", 0, 1]]
    assert '<td>""</td>' in comparison._repr_html_() and "<i>" not in comparison._repr_html_()
    by_words = compare(UNTIDY, ["python", split], "words")
    assert list(by_words.differences()["word"]) == ["<b>", "Tea", "b", "tea", "tea,"]


def test_the_other_rule_is_suggested_only_to_a_program_that_cleans_its_words():
    assert 'rule="words"' in repr(compare(UNTIDY, lambda lines: {"tea": 3, "b": 1}))
    assert "rule=" not in repr(compare(UNTIDY, lambda lines: split(lines) + Counter([""])))


def test_two_programs_of_one_name_are_both_run():
    assert not compare(UNTIDY, [lambda lines: split(lines), lambda lines: {}]).agree


@pytest.mark.parametrize(
    ("own", "message"),
    [
        (lambda lines: None, "gave None"),
        (lambda lines: {3: 1}, r"gave \(3, 1\)"),
        (Job(mapper, lambda word, ones: [(word, 1) for _ in ones]), "gave 'bun' 2 times|'tea' 6"),
    ],
)
def test_what_is_not_a_count_is_refused(own, message):
    with pytest.raises(WordCountError, match=message):
        compare(PICNIC, own)
