"""A `Job` as Hadoop runs it: its files, its settings and its result."""

import os
import pickle
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...errors import EngineError, WordCountError
from ...mapreduce.job import Job, hash_partition
from ...mapreduce.output import require_new, write_output
from ...mapreduce.result import Result
from ...support.scratch import scratch_folder
from ...text.corpus import Corpus, Source
from ...text.staging import staged
from .. import jvm, needs

MOST_PRINTED = 100_000
Files = Sequence[tuple[str, Iterable[str]]]  # each one's name, and its text in pieces


def run_on_hadoop(job: Job, source: Source, output: str | os.PathLike[str] | None = None) -> Result:
    """Like `simulate`, on real Hadoop. Keys must be text, and values integers."""
    return run_job(job, files_of(source), output)


def files_of(source: Source) -> Files:
    return [(file.name, file.chunks()) for file in Corpus(source).files]


def run_job(
    job: Job,
    files: Files,
    output: str | os.PathLike[str] | None,
    java_classes: tuple[str, str] | None = None,
) -> Result:
    """`java_classes` names a Java mapper and reducer to run in place of the job's functions."""
    from .local import runner

    needs.require("hadoop")
    require_new(output)
    numbered = {str(number): text for number, (_, text) in enumerate(files)}  # names it can read
    with scratch_folder() as folder, staged(numbered) as inputs:
        if not java_classes:
            _save(job, [name for name, _ in files], folder)
        try:
            with runner() as hadoop:
                counters = hadoop.run(_settings(job, inputs, folder, java_classes))
        except EngineError:
            if (folder / "error.pickle").exists():
                raise pickle.loads((folder / "error.pickle").read_bytes()) from None
            raise
        finally:
            _show_printed(folder / "printed")
        parts = {p.name: p.read_bytes().decode() for p in sorted(folder.glob("output/part-*"))}
    write_output(parts, output)
    return Result(parts, counters)


def _show_printed(file: Path) -> None:
    if file.exists():
        with open(file, encoding="utf-8", errors="replace") as printed:
            print(printed.read(MOST_PRINTED), end="")
            if printed.read(1):
                print(f"\n(The tasks printed more than these {MOST_PRINTED:,} characters.)")


def _settings(
    job: Job, inputs: Path, folder: Path, java_classes: tuple[str, str] | None
) -> dict[str, object]:
    mapper, reducer = java_classes or ("PythonTask$Map", "PythonTask$Reduce")
    settings = {
        "mapreduce.job.map.class": mapper,
        "mapreduce.job.reduce.class": reducer,
        "mapreduce.job.reduces": job.reducers,
        "mapreduce.job.output.key.class": "org.apache.hadoop.io.Text",
        "mapreduce.job.output.value.class": "org.apache.hadoop.io.IntWritable",
        "mapreduce.input.fileinputformat.split.minsize": job.split_size,
        "mapreduce.input.fileinputformat.split.maxsize": job.split_size,
        "mapreduce.input.fileinputformat.inputdir": jvm.path_pattern(inputs),
        "mapreduce.output.fileoutputformat.outputdir": folder / "output",
        "hadoop.tmp.dir": folder / "work",
    }
    if not java_classes:
        settings |= {"python.executable": sys.executable, "python.folder": folder}
    elif sum(file.stat().st_size for file in inputs.iterdir()) < 50_000:
        settings["mapreduce.task.io.sort.mb"] = 2  # each task would allocate 100 MB to sort in
    if job.combiner:
        settings["mapreduce.job.combine.class"] = reducer if java_classes else "PythonTask$Combine"
    if job.partitioner is not hash_partition:
        settings["mapreduce.job.partitioner.class"] = "PythonTask$Partition"
    return settings


def _save(job: Job, names: list[str], folder: Path) -> None:
    """For python_task.py to load."""
    from ...support.pickling import dumps

    try:
        with open(folder / "job.pickle", "wb") as saved:
            pickle.dump((sys.path, names), saved)
            saved.write(dumps(job))
    except (TypeError, pickle.PicklingError) as error:
        raise WordCountError(
            f"The job's functions use something that cannot be sent to a Hadoop task: {error}."
        ) from None
