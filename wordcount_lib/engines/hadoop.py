"""Real Hadoop MapReduce on its local runner, in one JVM that stays up between jobs."""

import marshal
import os
import pickle
import sys
import time
from functools import cached_property
from pathlib import Path
from types import CodeType
from typing import Any

import cloudpickle
from py4j.java_gateway import GatewayParameters, JavaGateway
from py4j.protocol import Py4JError

from ..corpus import Corpus, Source
from ..errors import Unavailable, WordCountError
from ..scratch import scratch_folder
from ..simulator import Job, Result, hash_partition
from ..simulator.counters import COUNTERS
from ..simulator.output import require_new, write_output
from . import jvm


def require() -> str:
    if sys.platform == "win32":
        raise Unavailable(
            "Hadoop jobs do not run on Windows itself. Run the course inside WSL "
            "(wsl --install), or use the simulator."
        )
    return jvm.require()


class _Hadoop(jvm.Server):
    @cached_property
    def java(self) -> Any:
        """The JVM's classes, as Python attributes. The first use starts the JVM."""
        self.start(["py4j.GatewayServer", "--die-on-broken-pipe", "--enable-auth", "0"])
        port, token = self.wait_for(r"(?m)^(\d+)\n(\S+)\n").groups()
        (self.folder / "log").write_bytes(b"")  # errors quote the log, and the token is a secret
        parameters = GatewayParameters(port=int(port), auth_token=token.decode())
        java = JavaGateway(gateway_parameters=parameters).jvm
        compiler = java.org.codehaus.janino.SimpleCompiler()
        compiler.cook(Path(__file__).with_name("PythonTask.java").read_text("utf-8"))
        for name, code in compiler.getBytecodes().items():
            (self.folder / f"{name}.class").write_bytes(code)
        return java

    def submit(self, job: Job, folder: Path, java_classes: tuple[str, str] | None) -> Any:
        """The driver: what `main` does in a Java WordCount."""
        hadoop = self.java.org.apache.hadoop
        mapper, reducer = java_classes or ("PythonTask$Map", "PythonTask$Reduce")
        settings = {
            "mapreduce.job.map.class": mapper,
            "mapreduce.job.reduce.class": reducer,
            "mapreduce.job.reduces": job.reducers,
            "mapreduce.job.output.key.class": "org.apache.hadoop.io.Text",
            "mapreduce.job.output.value.class": "org.apache.hadoop.io.IntWritable",
            "mapreduce.input.fileinputformat.split.minsize": job.split_size,
            "mapreduce.input.fileinputformat.split.maxsize": job.split_size,
            "mapreduce.input.fileinputformat.inputdir": jvm.path_pattern(folder / "input"),
            "mapreduce.output.fileoutputformat.outputdir": folder / "output",
            "hadoop.tmp.dir": folder / "work",
            "python.executable": sys.executable,
            "python.folder": folder,
        }
        if java_classes and sum(p.stat().st_size for p in folder.glob("input/*")) < 50_000:
            settings["mapreduce.task.io.sort.mb"] = 2  # each task would allocate 100 MB to sort in
        if job.combiner:
            settings["mapreduce.job.combine.class"] = (
                reducer if java_classes else "PythonTask$Combine"
            )
        if job.partitioner is not hash_partition:
            settings["mapreduce.job.partitioner.class"] = "PythonTask$Partition"
        configuration = hadoop.conf.Configuration()
        for name, value in settings.items():
            configuration.set(name, str(value))
        running = hadoop.mapreduce.Job.getInstance(configuration)
        running.submit()
        return running

    def run(self, job: Job, folder: Path, java_classes: tuple[str, str] | None) -> Result:
        running = self.submit(job, folder, java_classes)
        while not running.isComplete():
            time.sleep(0.01)
        if not running.isSuccessful():
            if (folder / "error.pickle").exists():
                raise pickle.loads((folder / "error.pickle").read_bytes())
            raise self.failure("could not finish the job")
        counters, group = running.getCounters(), "org.apache.hadoop.mapreduce.TaskCounter"
        return Result(
            {p.name: p.read_bytes().decode() for p in sorted(folder.glob("output/part-*"))},
            {name: counters.findCounter(group, name).getValue() for name in COUNTERS},
        )


_server: _Hadoop | None = None


def run_on_hadoop(
    job: Job,
    source: Source,
    output: str | os.PathLike[str] | None = None,
    *,
    java_classes: tuple[str, str] | None = None,
) -> Result:
    """Like `simulate`, on real Hadoop. Keys must be text, and values integers.

    `java_classes` names a Java mapper and reducer to run in place of the job's functions.
    """
    global _server
    require()
    require_new(output)
    with scratch_folder() as folder:
        _lay_out(job, Corpus(source), folder)
        if _server is not None and not _server.alive:
            _server.stop()
            _server = None
        _server = _server or _Hadoop("Hadoop")
        try:
            result = _server.run(job, folder, java_classes)
        except BaseException as error:
            failure = _server.failure("stopped", error) if isinstance(error, Py4JError) else None
            _server.stop()  # the sure way to end tasks that may still be running
            if failure:
                raise failure from None
            raise
    write_output(result.parts, output)
    return result


def _lay_out(job: Job, corpus: Corpus, folder: Path) -> None:
    """Write the job, and the input as UTF-8 under plain numbers that Hadoop cannot misread."""
    (folder / "input").mkdir()
    for number, file in enumerate(corpus.files):
        with open(folder / "input" / str(number), "x", encoding="utf-8", newline="") as copy:
            copy.writelines(file.chunks())
    try:
        with open(folder / "job.pickle", "wb") as saved:
            pickle.dump((sys.path, [file.name for file in corpus.files]), saved)
            _Pickler(saved).dump(job)
    except (TypeError, pickle.PicklingError) as error:
        raise WordCountError(
            f"The job's functions use something that cannot be sent to a Hadoop task: {error}."
        ) from None


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Sends functions with the name of their cell, which cloudpickle drops and tracebacks need."""

    def reducer_override(self, thing: object) -> Any:
        if isinstance(thing, CodeType):
            return marshal.loads, (marshal.dumps(thing),)
        return super().reducer_override(thing)
