import gzip
import random
import re
import shutil
from collections import Counter

import pytest

from tests.helpers import (
    CHINESE,
    PICNIC,
    ROOT,
    eventually,
    every_approach,
    every_case,
    needs,
    processes_with,
    python,
    wordcount,
    write,
)
from wordcount_lib import Corpus, WordCountError, count, speech, stop_words
from wordcount_lib.approaches import APPROACHES
from wordcount_lib.errors import Unavailable
from wordcount_lib.rules import words
from wordcount_lib.text.encodings import UnclearEncoding

PIECES = [
    *"aAbB07 \n\r\t\v\f\x1c\x01\x1a\x7f\x85\xa0\u2028\u3000\ufeff\u200b\u0301",
    *"éßİ中文😀𠮷’'\"\\,.%$=#",
    *["学习", "ภาษา", "null", "007", "1e3"],
    *"      ",
]


def fields(text):
    return text.replace("\ufeff", "").split()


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
@every_case("words")
def test_the_words_of_real_texts(approach, case, tmp_path):
    folder = write(tmp_path, case["files"], case.get("encoding", "utf-8"))
    try:
        counts = count(folder, approach, case["rule"])
    except UnclearEncoding as error:
        assert case.get("or_asks")
        text = "".join(case["files"].values())
        [right] = [
            name for name, start in error.readings.items() if start in " ".join(text.split())
        ]
        counts = count(folder, approach, case["rule"], right)
    hidden = case.get("without", [])
    assert counts.without(stop_words() if hidden == "stop_words()" else hidden) == case["counts"]


@every_approach
def test_chinese_and_added_words_count_as_the_rule_cuts_them(approach):
    corpus = Corpus([ROOT / "data" / "articles-zh", Corpus.from_text("C++，c++x 本を読む大数据")])
    text, own = "\n".join(corpus.lines()), ["大数据", "C++", "三顾茅庐"]
    assert count(corpus, approach, add_words=own) == Counter(words(text, own))


@every_approach
@pytest.mark.parametrize("seed", range(2))
def test_random_unicode_counts_as_plain_python_does(approach, seed):
    text = random_text(seed)
    ranked = sorted(Counter(fields(text)).items(), key=lambda pair: (-pair[1], pair[0]))
    assert list(count(Corpus.from_text(text), approach, "whitespace").items()) == ranked
    assert count(Corpus.from_text(text), approach) == Counter(words(text))


@every_approach
def test_one_folder_of_awkward_files(approach, tmp_path):
    files = {
        "-v.txt": "tea\rjam\r",
        "{a}%20#'.txt.gz": gzip.compress(CHINESE.encode("gbk")),
        "deep/er/_SUCCESS": "tea".encode("utf-16"),
        "plain.deflate": "\ufeff\ufefftea " + "w" * 5000,
        ".git/config": "hidden",
        "desktop.ini": "hidden",
    }
    expected = {"tea": 3, "jam": 1, "w" * 5000: 1, **Counter(words(CHINESE))}
    assert count(write(tmp_path, files), approach) == expected


@every_approach
def test_bad_bytes_late_in_a_file_are_an_error_not_a_partial_count(approach, tmp_path):
    write(tmp_path, {"late.txt": "café jam\n".encode() * 200_000 + b"caf\xe9\n"})
    with pytest.raises(WordCountError, match="Line 200,001 of late.txt holds bytes that are not"):
        count(tmp_path, approach)


@pytest.mark.parametrize(
    "awk", [pytest.param(a, marks=needs(a)) for a in ("mawk", "gawk", "original-awk")]
)
def test_every_awk_agrees(awk, monkeypatch):
    monkeypatch.setenv("WORDCOUNT_AWK", awk)
    text = random_text(7) + speech(1862).read_text("utf-8").replace("\n", " ") * 3
    assert count(Corpus.from_text(text), "awk", "whitespace") == Counter(fields(text))


@pytest.mark.parametrize(
    ("approach", "fix"), [("awk", "Git for Windows"), ("java", "wordcount fetch")]
)
def test_a_missing_engine_says_how_to_get_it(approach, fix, monkeypatch, tmp_path):
    monkeypatch.setenv("WORDCOUNT_CACHE", str(tmp_path))
    monkeypatch.setenv("WORDCOUNT_OFFLINE", "1")
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    with pytest.raises(Unavailable, match=fix):
        count(PICNIC, approach)


@pytest.mark.parametrize("approach", [n for n, a in APPROACHES.items() if a.holds_every_word])
def test_in_memory_approaches_refuse_by_expanded_size(approach, tmp_path):
    write(tmp_path, {f"{n}.gz": gzip.compress(b"tea " * 4_000_000, 1) for n in range(2)})
    with pytest.raises(Unavailable, match="at most 30 MB.*columnar"):
        count(tmp_path, approach)


PEAK = """
import sys, wordcount_lib as w
for path in sys.argv[2:]:
    total = w.count(path, sys.argv[1]).total
    print(total, int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) // 1000)
"""


@needs("linux")
@pytest.mark.parametrize(
    "approach", ["columnar", "python", pytest.param("awk", marks=needs("awk"))]
)
def test_a_long_text_with_no_line_break_is_never_held_whole(approach, tmp_path):
    field = b"t" * 999 + b" "
    write(tmp_path, {"50 MB": field * 50_000, "250 MB": field * 250_000})
    done = python("-c", PEAK, approach, tmp_path / "50 MB", tmp_path / "250 MB")
    shutil.rmtree(tmp_path)
    few, small, many, large = map(int, done.stdout.split())
    assert (few, many) == (50_000, 250_000)
    assert large - small < 100  # megabytes


FORK = """
import multiprocessing, sys
from functools import partial
from wordcount_lib import count
counter, path = partial(count, approach=sys.argv[1]), sys.argv[2]
print(counter(path)["tea"], flush=True)
pool = multiprocessing.get_context("fork").Pool(2)  # left open, as a notebook would leave it
print(*(counts["tea"] for counts in pool.map(counter, [path] * 2)), counter(path)["tea"])
"""


@needs("linux")
@every_approach
def test_counting_before_in_and_after_a_forked_pool(approach, tmp_path):
    done = python("-W", "ignore", "-c", FORK, approach, PICNIC, env={"TMPDIR": str(tmp_path)})
    assert (done.stdout, done.stderr) == ("6\n6 6 6\n", "")
    eventually(lambda: not processes_with(tmp_path) and not list(tmp_path.iterdir()))


THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from wordcount_lib import Corpus, count
texts = [Corpus.from_text("tea " * n) for n in (1, 2, 3)]
for _ in range(2):
    print(*ThreadPoolExecutor(3).map(lambda text: count(text, sys.argv[1])["tea"], texts))
"""


@every_approach
def test_three_threads_each_start_a_first_count(approach):
    done = python("-c", THREADS, approach)
    assert (done.stdout, done.stderr) == ("1 2 3\n1 2 3\n", "")


@needs("linux")
@every_approach
def test_any_temporary_folder_will_do_and_is_left_empty(approach, tmp_path):
    scratch = tmp_path / "临 时%20[1],a:b'${x}"
    scratch.mkdir()
    done = wordcount(
        "count", PICNIC, "--top=1", "--approach", approach, env={"TMPDIR": str(scratch)}
    )
    assert (done.stdout, done.stderr) == ("tea\t6\n", "")
    assert not list(scratch.iterdir()) and not processes_with(scratch)


def test_the_manual_lists_each_approach_and_its_limit():
    manual = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| (no limit|30 MB) \|$", manual)) == {
        name: "30 MB" if approach.holds_every_word else "no limit"
        for name, approach in APPROACHES.items()
    }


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
