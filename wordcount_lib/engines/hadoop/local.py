"""Hadoop's local runner, in a JVM that stays up between jobs."""

import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from py4j.java_gateway import GatewayParameters, JavaGateway
from py4j.protocol import Py4JError

from ...mapreduce.counters import COUNTERS
from ...support.threads import after_fork, interruptibly
from .. import jvm

MOST_AT_ONCE = 4
ADDRESS = r"(?m)^(\d+)\r?\n(\S+)\r?\n"  # the gateway prints its port, and then its token


class Runner(jvm.Server):
    @cached_property
    def java(self) -> Any:
        """The JVM's classes, as Python attributes."""
        port, token = self.wait_for(ADDRESS).groups()
        self.take_log()  # errors quote the log, and the token is a secret
        parameters = GatewayParameters(port=int(port), auth_token=token.decode())
        return JavaGateway(gateway_parameters=parameters).jvm

    def compile_bridge(self) -> None:
        if (self.folder / "PythonTask.class").exists():
            return
        compiler = self.java.org.codehaus.janino.SimpleCompiler()
        compiler.cook(Path(__file__).with_name("PythonTask.java").read_text("utf-8"))
        for name, code in compiler.getBytecodes().items():
            (self.folder / f"{name}.class").write_bytes(code)

    def run(self, settings: Mapping[str, object]) -> dict[str, int]:
        """Run a job and return its counters. py4j cannot be interrupted, so its JVM is ended."""
        try:
            return interruptibly(lambda: self._drive(settings), cancel=self.stop)
        except Py4JError as error:
            raise self.failure("stopped", error) from None

    def _drive(self, settings: Mapping[str, object]) -> dict[str, int]:
        """What `main` does in a Java WordCount."""
        if "python.folder" in settings:
            self.compile_bridge()
        hadoop = self.java.org.apache.hadoop
        configuration = hadoop.conf.Configuration()
        for name, value in settings.items():
            configuration.set(name, str(value))
        job = hadoop.mapreduce.Job.getInstance(configuration)
        job.submit()
        while not job.isComplete():
            time.sleep(0.01)
        if not job.isSuccessful():
            raise self.failure("could not finish the job")
        runtime = self.java.Runtime.getRuntime()
        if runtime.totalMemory() - runtime.freeMemory() > 200e6:
            runtime.gc()  # each map task leaves 100 MB, and Java would let gigabytes pile up
        counters, group = job.getCounters(), "org.apache.hadoop.mapreduce.TaskCounter"
        return {name: counters.findCounter(group, name).getValue() for name in COUNTERS}


_idle: list[Runner] = []
_inherited: list[Runner] = []
_places = threading.Semaphore(MOST_AT_ONCE)


@contextmanager
def runner() -> Iterator[Runner]:
    """A JVM for one job alone, so that ending it, after a failure, harms no other job."""
    with _places:
        mine = _take_idle() or Runner("Hadoop")
        try:
            if not mine.alive:
                mine.start(["py4j.GatewayServer", "--die-on-broken-pipe", "--enable-auth", "0"])
            yield mine
        except BaseException:
            mine.stop()  # the sure way to end tasks that may still be running
            raise
        _idle.append(mine)


def _take_idle() -> Runner | None:
    try:
        while not (found := _idle.pop()).alive:
            found.stop()
    except IndexError:
        return None
    return found


@after_fork
def _forget() -> None:
    global _places
    _inherited.extend(_idle)  # kept, since dropping a py4j object talks to the parent's JVM
    _idle.clear()
    _places = threading.Semaphore(MOST_AT_ONCE)
