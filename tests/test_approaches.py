import gzip
import random
import re
import shutil
from collections import Counter

import pytest

from wordcount_lib import Chain, Corpus, WordCountError, count, speech
from wordcount_lib.approaches import DEFAULT
from wordcount_lib.errors import Unavailable
from wordcount_lib.rules import words

from .helpers import CHINESE, PICNIC, every_approach, every_case, needs, write

PIECES = [
    *"aAbB07 \n\r\t\v\f\x1c\x01\x1a\x7f\x85\xa0\u2028\u3000\ufeff\u200b\u0301",
    *"éßİ中文😀𠮷’'\"\\,.%$=#",
    *["学习", "ภาษา", "null", "007", "1e3"],
    *"      ",
]


def random_text(seed):
    dice = random.Random(seed)
    pieces = PIECES + [chr(dice.randrange(1, 0xD800)) for _ in range(30)]
    return "x" + "".join(dice.choices(pieces, k=4000))


@every_approach
@every_case("classic", "inputs")
def test_known_answers(approach, case, tmp_path):
    folder = write(tmp_path, case["files"], case["encoding"])
    assert count(folder, approach, case["rule"]) == case["counts"]


@every_approach
@pytest.mark.parametrize("seed", range(2))
def test_random_unicode_counts_as_plain_python_does(approach, seed):
    text = random_text(seed)
    ranked = sorted(Counter(text.split()).items(), key=lambda pair: (-pair[1], pair[0]))
    assert list(count(Corpus.from_text(text), approach, "whitespace").items()) == ranked
    assert count(Corpus.from_text(text), approach) == Counter(words(text))


@every_approach
def test_one_folder_of_awkward_files(approach, tmp_path):
    files = {
        "-v.txt": "tea\rjam\r",
        "{a}%20#'.txt.gz": gzip.compress(CHINESE.encode("gbk")),
        "deep/er/_SUCCESS": "tea".encode("utf-16"),
        "plain.bz2": "\ufeff\ufefftea " + "w" * 5000,
        ".git/config": "hidden",
        "desktop.ini": "hidden",
    }
    expected = {"tea": 3, "jam": 1, "w" * 5000: 1, **Counter(words(CHINESE))}
    assert count(write(tmp_path, files), approach) == expected


@every_approach
def test_bad_bytes_late_in_a_file_are_an_error_not_a_partial_count(approach, tmp_path):
    write(tmp_path, {"late.txt": b"tea jam\n" * 200_000 + b"caf\xe9\n"})
    with pytest.raises(WordCountError, match="late.txt holds bytes that are not utf-8"):
        count(tmp_path, approach)


@pytest.mark.parametrize(
    "awk", [pytest.param(a, marks=needs(a)) for a in ("mawk", "gawk", "original-awk")]
)
def test_every_awk_agrees(awk, monkeypatch):
    monkeypatch.setenv("WORDCOUNT_AWK", awk)
    text = random_text(7) + speech(1862).read_text("utf-8").replace("\n", " ") * 3
    assert count(Corpus.from_text(text), "awk", "whitespace") == Counter(text.split())


@pytest.mark.parametrize(
    ("approach", "fix"), [("awk", "Git for Windows"), ("java", "Install a JDK")]
)
def test_a_missing_engine_says_how_to_get_it(approach, fix, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    with pytest.raises(Unavailable, match=fix):
        count(PICNIC, approach)


@pytest.mark.parametrize("approach", ["functional", "mapreduce", "scala"])
def test_in_memory_approaches_refuse_by_expanded_size(approach, tmp_path):
    write(tmp_path, {f"{n}.gz": gzip.compress(b"tea " * 4_000_000, 1) for n in range(2)})
    with pytest.raises(Unavailable, match="at most 30 MB.*columnar"):
        count(tmp_path, approach)


def test_the_default_streams_a_long_text_with_no_line_break():
    assert DEFAULT == "columnar"
    assert count(Corpus.from_text("tea 茶\tbun " * 400_000)) == dict.fromkeys(
        ["tea", "茶", "bun"], 400_000
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"approach": "perl"}, "no approach 'perl'. Choose from: awk"),
        ({"rule": "letters"}, "no rule 'letters'. Choose from: words, whitespace"),
        ({"rule": str.lower}, "A rule returns a list"),
        ({"encoding": "klingon"}, "no text encoding 'klingon'"),
    ],
)
def test_unknown_choices(options, message):
    with pytest.raises(WordCountError, match=re.escape(message)):
        count(PICNIC, **options)


def test_chain_changes_nothing_and_shows_its_steps():
    lines = Chain(["b a", "a"])
    sizes = lines.flat_map(str.split).group_by(str).map_values(len).sort_by(lambda p: -p[1])
    assert list(sizes.take(1)) == [("a", 2)]
    assert sizes.filter(lambda p: p[1] < 2).map(lambda p: p[0]).fold(">", str.__add__) == ">b"
    assert list(lines) == ["b a", "a"]
    assert sizes.steps().values.tolist()[1] == ["flat_map", 3, "['b', 'a', 'a']"]
    assert repr(Chain(range(1000))).endswith("11, ...])")
