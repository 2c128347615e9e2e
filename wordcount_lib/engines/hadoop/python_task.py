"""One Hadoop task's share of a Python job. PythonTask.java starts this and is the other end.

Each text travels behind its length, so it may hold any character. Records arrive on standard
input as (length, number, text). Pairs leave in a file as (length, value, reducer, key). What a
student prints goes to another file, for the cell to show.
"""

import pickle
import struct
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import groupby
from numbers import Integral
from pathlib import Path

from ...errors import TaskError
from ...mapreduce.job import Job, Pair, hash_partition
from ...mapreduce.tasks import run_mapper, run_partitioner, run_reducer


def read_records() -> Iterator[tuple[int, str]]:
    while header := sys.stdin.buffer.read(12):
        length, number = struct.unpack(">iq", header)
        yield number, sys.stdin.buffer.read(length).decode()


def run(job: Job, role: str, task: str, file: str) -> Iterator[Pair]:
    if role == "mapper":
        return run_mapper(job, task, file, read_records())
    groups = groupby(read_records(), key=lambda record: record[1])
    return run_reducer(
        getattr(job, role),
        f"{task}, the {role}",
        ((key, [value for value, _ in group]) for key, group in groups),
    )


def encode(job: Job, role: str, task: str, pair: Pair) -> bytes:
    key, value = pair
    is_int = isinstance(value, Integral) and not isinstance(value, bool)
    if not (isinstance(key, str) and is_int and -(2**31) <= value < 2**31):
        raise TaskError(
            f"In {task}, the {role} gave {pair!r:.80}. On Hadoop a Python job needs text keys "
            "and integer values that fit 32 bits. The simulator takes other types."
        )
    chooses = role == "mapper" and job.partitioner is not hash_partition
    reducer = run_partitioner(job, task, key) if chooses else 0
    return struct.pack(">iii", len(key.encode()), value, reducer) + key.encode()


def main(folder: str, output: str, role: str, number: str, file: str) -> None:
    with open(Path(folder, "job.pickle"), "rb") as saved:
        sys.path[:], names = pickle.load(saved)  # the job may use the student's own modules
        job = pickle.load(saved)
    task = f"{'reduce' if role == 'reducer' else 'map'}-{number}"
    try:
        with (
            open(output, "wb") as pairs,
            open(Path(folder, "printed"), "a", encoding="utf-8", errors="replace") as printed,
            redirect_stdout(printed),
        ):
            for pair in run(job, role, task, names[int(file)]):
                pairs.write(encode(job, role, task, pair))
    except TaskError as error:
        Path(folder, "error.pickle").write_bytes(pickle.dumps(error))
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
