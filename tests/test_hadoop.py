import random
import threading
from collections import Counter

import pytest

from wordcount_lib import (
    Job,
    WordCountError,
    current_file,
    run_on_hadoop,
    simulate,
    stock_wordcount,
)
from wordcount_lib.errors import TaskError

from .helpers import CHINESE, PICNIC, mapper, needs, reducer, write

pytestmark = needs("hadoop")
PIECES = ["a", "b", "Z", "é", "中", "文", "😀", "～", "\ufeff", "\u3000", "\v", "\f", "\t", "\x85"]
PIECES += [" "] * 6 + ["\n", "\r", "\r\n"] * 2


@pytest.mark.parametrize("seed", range(100))
def test_the_simulator_matches_live_hadoop(seed, tmp_path):
    dice = random.Random(seed)
    files = {
        f"{n}.txt": dice.choice(["", "\ufeff"])
        + "".join(dice.choices(PIECES, k=dice.randint(0, 30)))
        for n in range(dice.randint(1, 2))
    }
    settings = {
        "reducers": 1 + seed % 5,
        "combiner": seed % 2 == 0,
        "split_size": dice.randint(3, 30),
    }
    if seed % 10 == 3:  # keys whose length takes two and three bytes to write down
        files["long.txt"] = " ".join("x" * n for n in (125, 126, 127, 128, 253, 254, 255, 256))
        settings["split_size"] = 500
    write(tmp_path, files)
    real = stock_wordcount(tmp_path, engine="hadoop", **settings)
    simulated = stock_wordcount(tmp_path, **settings)
    assert (simulated.parts, simulated.counters) == (real.parts, real.counters)
    assert len(real.counters) == 12


def test_a_python_job_runs_unchanged(tmp_path):
    separator = "\t\n"  # from a closure, and awkward for any line-based protocol

    class Mapper:
        def __init__(self):
            self.counts = Counter()

        def map(self, offset, line):
            print("a student's debugging output")
            self.counts.update(line.split())
            yield f"{current_file()}{separator}", -offset

        def cleanup(self):
            yield from self.counts.items()

    write(tmp_path / "in", {"a.txt": PICNIC.read_bytes(), "我.txt": CHINESE.encode("gbk")})
    job = Job(Mapper, reducer, reducer, lambda key, n: len(key) % n, reducers=2, split_size=30)
    real, simulated = (
        run_on_hadoop(job, tmp_path / "in", tmp_path / "out"),
        simulate(job, tmp_path / "in"),
    )
    assert (real.parts, real.counters) == (simulated.parts, simulated.counters)
    assert {f.name for f in (tmp_path / "out").iterdir()} == {*real.parts, "_SUCCESS"}


def broken(word, values):
    yield word, values[99]


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (
            Job(mapper, broken),
            r"(?s)reduce-0, the reducer failed on \('bun'.*IndexError.*values\[99\]",
        ),
        (Job(lambda offset, line: [(offset, 1)], reducer), "needs text keys"),
        (Job(mapper, lambda word, values: [(word, 0.5)]), "integer values"),
        (Job(lambda offset, line: [(line, 2**31)], reducer), "fit 32 bits"),
    ],
)
def test_a_failed_job_says_why_and_leaves_no_output(job, message, tmp_path):
    with pytest.raises(TaskError, match=message):
        run_on_hadoop(job, PICNIC, tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_a_job_that_cannot_be_sent():
    lock = threading.Lock()
    with pytest.raises(WordCountError, match="cannot be sent"):
        run_on_hadoop(Job(lambda offset, line: [(str(lock), 1)], reducer), PICNIC)
