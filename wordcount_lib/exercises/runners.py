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
from ..support.worker import off_the_clock
from ..text.corpus import Corpus
from .exercise import Run, call
from .results import Bag, plain

DRIVER = Path(__file__).with_name("CheckMapper.java")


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


def _simulated(job: Job, text: str, combine: int = 1, needs_combiner: bool = False) -> Bag:
    _require(job, Job, "a Job")
    if needs_combiner and job.combiner is None:
        raise WordCountError("This job must have a combiner.")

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
    if needs_combiner or not isinstance(job, Job):
        _simulated(job, "", needs_combiner=True)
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

    _require(job, Job, "a Job")
    with off_the_clock(), runner() as hadoop:
        hadoop.compile_bridge()
    return table("".join(run_on_hadoop(job, Corpus.from_text(text)).parts.values()), "\t")


def on_documents(job: Job, documents: dict[str, str]) -> Bag:
    _require(job, Job, "a Job")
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


def _java(source: str, text: str, driver: Path | None = None) -> tuple[str, str]:
    """What the program printed, and the part file that a driver wrote."""
    _require(source, str, "the Java source, as a string")
    name = compilers.java_class(source)
    with off_the_clock():
        classes = [compilers.javac(source)]
        classes += [compilers.javac(driver.read_text("utf-8"))] if driver else []
    main = compilers.package(source) + name
    with Corpus.from_text(text).as_file() as path:
        output = path.with_name("output")
        start = driver.stem if driver else main
        arguments = [str(path), str(output), main] if driver else [str(path)]
        try:
            printed = jvm.run(start, arguments, classes, relay=partial(print, end=""))
        except EngineError as error:
            print(_before_the_stack(str(error)), end="")
            raise WordCountError(_java_error(str(error), name, source)) from None
        return printed, (output / "part-r-00000").read_text("utf-8") if driver else ""


def _before_the_stack(error: str) -> str:
    """What the student printed. The first line is ours."""
    return re.split(r"(?m)^(?:Exception in thread|Error: |[\w.]+(?:Exception|Error)\b)", error)[
        0
    ].partition("\n")[2]


def _java_error(error: str, name: str, source: str) -> str:
    """The exception, and the student's own lines in place of the stack."""
    said = [line for line in error.splitlines() if re.search(r"(Exception|Error)\b", line)]
    reason = next((line for line in said if not line.startswith("\t")), error)
    numbers = dict.fromkeys(map(int, re.findall(rf"\({name}\.java:(\d+)\)", error)))
    lines = source.split("\n")
    places = [f"  in {name}, line {n}: {lines[n - 1].strip()}" for n in numbers]
    return "\n".join([reason.removeprefix('Exception in thread "main" '), *places])


def as_program(source: str, text: str) -> Bag:
    return table(_java(source, text)[0], "\t")


def as_mapper(source: str, text: str) -> Bag:
    return table(_java(source, text, DRIVER)[1], "\t")
