"""The ways to run an answer that is not a plain function. These run in the checker's worker."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..engines import compilers, jvm
from ..engines.awk import run_awk
from ..engines.hadoop.jobs import run_on_hadoop
from ..engines.spark import session
from ..errors import EngineError, WordCountError
from ..mapreduce.job import Job, Pair
from ..mapreduce.simulator import simulate
from ..support.processes import Arguments
from ..support.worker import off_the_clock
from ..text.corpus import Corpus
from .exercise import Run, call
from .results import Bag, plain

DRIVER = Path(__file__).with_name("CheckMapper.java")
STACK = re.compile(r"(?m)^(?:Exception in thread|Error: |[\w.]+(?:Exception|Error)\b)")


def _require(answer: Any, wanted: type | tuple[type, ...], what: str) -> None:
    if not isinstance(answer, wanted):
        raise WordCountError(f"check needs {what} here, but got {answer!r:.60}.")


def rows(output: str) -> list[str]:
    """Printed lines, without their padding."""
    return [re.sub(" +", " ", line.strip()) for line in output.splitlines()]


def table(output: str, separator: str = " ") -> Bag:
    return Bag([row for row in rows(output.replace(separator, " ")) if row])


def on_awk(program: str | Path, text: str) -> str:
    _require(program, (str, Path), "the awk program, as a string")
    return run_awk(program, Corpus.from_text(text))


def _require_job(job: Job, needs_combiner: bool = False) -> None:
    _require(job, Job, "a Job")
    if needs_combiner and job.combiner is None:
        raise WordCountError("This job must have a combiner.")


def _simulated(job: Job, text: str, combine: int = 1, needs_combiner: bool = False) -> Bag:
    _require_job(job, needs_combiner)

    def combiner(key: Any, values: list[Any]) -> Iterable[Pair]:
        for _ in range(combine):
            assert job.combiner is not None
            pairs = list(job.combiner(key, values) or ())
            if needs_combiner and len(pairs) != 1:
                raise WordCountError("The combiner should turn a key's values into one value.")
            values = [value for _, value in pairs]
        return pairs

    split = replace(job, split_size=8, combiner=combiner if job.combiner and combine else None)
    return Bag(simulate(split, Corpus.from_text(text)).output)


def _as_written(job: Job, text: str, needs_combiner: bool) -> Bag:
    _require_job(job, needs_combiner)
    return Bag(simulate(job, Corpus.from_text(text)).output)


def as_hadoop_may(needs_combiner: bool = False) -> dict[str, Run]:
    """A job must be right however its input is split, and however often its combiner runs."""
    run = partial(_simulated, needs_combiner=needs_combiner)
    return {
        "": partial(_as_written, needs_combiner=needs_combiner),
        "in several map tasks": run,
        "with the combiner run twice, as Hadoop may": partial(run, combine=2),
        "with the combiner not run at all, as Hadoop may": partial(run, combine=0),
    }


def on_hadoop(job: Job, text: str) -> Bag:
    from ..engines.hadoop.local import runner

    _require_job(job)
    with off_the_clock(), runner() as hadoop:
        hadoop.compile_bridge()
    return table("".join(run_on_hadoop(job, Corpus.from_text(text)).parts.values()), "\t")


def on_documents(job: Job, documents: dict[str, str]) -> Bag:
    _require_job(job)
    files = [Corpus.from_bytes(name, text.encode(), "utf-8") for name, text in documents.items()]
    return Bag(simulate(replace(job, split_size=8), files).output)


_warm: Any = None


@contextmanager
def _spark() -> Iterator[Any]:
    """A session that is the checker's own. What its tasks print is printed afterwards."""
    global _warm
    with off_the_clock():
        if (spark := session.start_spark()) is not _warm:
            spark.sparkContext.setLogLevel("OFF")
            spark.sparkContext.range(2).sum()
            _warm = spark
    session.take_log()
    try:
        yield spark
    finally:
        time.sleep(0.02)  # a thread in the JVM copies it there
        print(session.take_log(), end="")


def on_rdd(function: Any, items: list[Any], *more: Any) -> Any:
    with _spark() as spark:
        return plain(call(function, spark.sparkContext.parallelize(items, 2), *more))


def without_groups(function: Any, lines: list[str]) -> Any:
    from ..engines.spark.internals import refusing_group_by_key

    with refusing_group_by_key("This exercise is to be done without groupByKey or groupBy."):
        return on_rdd(function, lines)


def on_table(query: str, words: list[str]) -> Bag:
    """The query's first column, if that holds the words. Further columns do no harm."""
    _require(query, str, "the query, as a string")
    with _spark() as spark:
        with off_the_clock():
            tokens = spark.sql("SELECT explode(:words) AS word", {"words": words})
            tokens.createOrReplaceTempView("tokens")
        return Bag(
            [row[0] if isinstance(row[0], str) else row for row in spark.sql(query).collect()]
        )


def _compile(source: str, *more: str) -> tuple[str, list[Path]]:
    """The full name of the student's class, and the folders of classes to run it with."""
    _require(source, str, "the Java source, as a string")
    with off_the_clock():
        classes = [compilers.javac(code) for code in (source, *more)]
    return compilers.package(source) + compilers.java_class(source), classes


def _run_java(source: str, main: str, arguments: Arguments, classes: list[Path]) -> str:
    try:
        return jvm.run(main, arguments, classes, relay=partial(print, end=""))
    except EngineError as error:
        before_the_stack = STACK.split(str(error))[0]
        print(before_the_stack.partition("\n")[2], end="")  # the first line is ours
        raise WordCountError(_java_error(str(error), source)) from None


def _java_error(error: str, source: str) -> str:
    """The exception, and the student's own lines in place of the stack."""
    name = compilers.java_class(source)
    said = [line for line in error.splitlines() if re.search(r"(Exception|Error)\b", line)]
    reason = next((line for line in said if not line.startswith("\t")), error)
    numbers = dict.fromkeys(map(int, re.findall(rf"\({name}\.java:(\d+)\)", error)))
    lines = source.split("\n")
    places = [f"  in {name}, line {n}: {lines[n - 1].strip()}" for n in numbers]
    return "\n".join([reason.removeprefix('Exception in thread "main" '), *places])


def as_program(source: str, text: str) -> Bag:
    main, classes = _compile(source)
    with Corpus.from_text(text).as_file() as path:
        return table(_run_java(source, main, [path], classes), "\t")


def as_mapper(source: str, text: str) -> Bag:
    mapper, classes = _compile(source, DRIVER.read_text("utf-8"))
    with Corpus.from_text(text).as_file() as path:
        output = path.with_name("output")
        _run_java(source, DRIVER.stem, [path, output, mapper], classes)
        return table((output / "part-r-00000").read_text("utf-8"), "\t")
