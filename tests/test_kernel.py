"""The library in a real Jupyter kernel: magics, interrupts, progress, and sudden death."""

import os
import signal
from contextlib import suppress
from uuid import uuid4

import psutil
import pytest
from jupyter_client import KernelManager

from .helpers import CHINESE, PICNIC, engines_under, eventually, needs, write


class Kernel:
    def __init__(self, folder):
        self.folder, self.scratch = folder, folder / "scratch"
        self.scratch.mkdir()
        self.manager = KernelManager()
        self.manager.start_kernel(cwd=folder, env={**os.environ, "TMPDIR": str(self.scratch)})
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(120)
        self.run(
            "%load_ext wordcount_lib\nimport time, pathlib\n"
            "from wordcount_lib import Job, count, run_on_hadoop, spark_cluster, start_spark\n"
            f"picnic = {str(PICNIC)!r}\n"
            "def stall(*_):\n    pathlib.Path(marker).touch()\n    time.sleep(600)"
        )

    def start(self, code, person=False):
        self.cell = self.client.execute(code, allow_stdin=person, stop_on_error=False)

    def finish(self):
        shown = []
        while True:
            message = self.client.get_iopub_msg(timeout=180)
            content = message["content"]
            if message["parent_header"].get("msg_id") != self.cell:
                continue
            if content.get("execution_state") == "idle":
                return "".join(shown)
            if "data" in content:
                shown.append(content["data"].get("text/plain", "<cleared>"))
            shown.append(content.get("text", ""))
            shown.append(f"{content['ename']}: {content['evalue']}" if "ename" in content else "")

    def run(self, code, person=False):
        self.start(code, person)
        return self.finish()

    def stall(self, code):
        """Start a cell, and wait until its engine is in the middle of the work."""
        # A new name each time: a cancelled task of an earlier test may still touch the old one.
        marker = self.folder / uuid4().hex
        self.run(f"marker = {str(marker)!r}")
        self.start(code.replace("MARKER", str(marker)))
        eventually(marker.exists)

    def processes(self, word):
        found = []
        for process in engines_under(self.scratch):
            with suppress(psutil.Error):
                found += [process] if word in " ".join(process.cmdline()) else []
        return found

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    kernel = Kernel(tmp_path_factory.mktemp("kernel"))
    yield kernel
    kernel.close()


@needs("awk")
def test_awk_magic_takes_any_name_and_uses_no_shell(kernel):
    write(kernel.folder, {"x=1 $(touch ran).txt": CHINESE.encode("gbk"), "b.csv": "a,b\r\n"})
    assert kernel.run("%%awk 'x=1 $(touch ran).txt'\n{ print $1 }") == CHINESE.strip() + "\n"
    assert not (kernel.folder / "ran").exists()
    assert kernel.run("%%awk -F , -v n=2 b.csv\n{ print FILENAME, $n }") == "b.csv b\n"
    assert kernel.run("%%awk {picnic}\nEND { print NR }") == "4\n"
    assert "awk failed" in kernel.run("%%awk {picnic}\n{ print ( }")
    assert "no variable 'lunch'" in kernel.run("%%awk {lunch}\n{ }")


@needs("jvm")
def test_scala_magic(kernel):
    program = 'object Hi { def main(args: Array[String]): Unit = println(args(0) + "中") }'
    assert kernel.run(f"%%scala 'a b'\n{program}") == "a b中\n"
    assert "cell.scala:2: error: not found: value nope" in kernel.run("%%scala\nval a = 1\nnope")


@needs("jdk")
def test_java_magic_uses_the_latest_version_of_earlier_cells(kernel):
    main = "%%java\n// class Not\nclass B { public static void main(String[] a) { A.say(); } }"
    for word in ("old", "新"):
        cell = f'%%java\npublic class A {{ static void say() {{ System.out.print("{word}"); }} }}'
        assert kernel.run(cell) == "Compiled A.\n"
        assert kernel.run(main) == word
    assert "C.java:1: error: incompatible types" in kernel.run('%%java\nclass C { int n = ""; }')


@needs("linux")
@pytest.mark.parametrize(
    ("cell", "process"),
    [
        pytest.param(
            '%%awk\nBEGIN { system("touch MARKER"); while (1) n++ }',
            "awk",
            marks=needs("awk"),
        ),
        pytest.param(
            '%%scala\nnew java.io.File("MARKER").createNewFile(); Thread.sleep(600000)',
            "Script",
            marks=needs("jvm"),
        ),
        pytest.param(
            "run_on_hadoop(Job(stall, stall), picnic)", "python_task", marks=needs("hadoop")
        ),
    ],
    ids=["awk", "scala", "hadoop"],
)
def test_an_interrupt_stops_the_engine(kernel, cell, process):
    kernel.stall(cell)
    assert kernel.processes(process)
    kernel.manager.interrupt_kernel()
    assert kernel.finish().startswith("KeyboardInterrupt")
    assert not kernel.processes(process)
    assert kernel.run("count(picnic)['tea']") == "6"


@needs("linux", "jvm")
def test_an_interrupt_cancels_a_students_spark_job(kernel):
    kernel.stall("sc = start_spark().sparkContext; sc.range(2, numSlices=2).foreach(stall)")
    kernel.manager.interrupt_kernel()
    assert kernel.finish().startswith("KeyboardInterrupt")
    active = "list(sc.statusTracker().getActiveJobsIds())"
    eventually(lambda: kernel.run(active) == "[]")
    assert kernel.run("sc.range(4).sum()") == "6"


@needs("linux", "hadoop")
def test_a_killed_hadoop_is_a_clear_error_and_the_next_call_works(kernel):
    kernel.stall("run_on_hadoop(Job(stall, stall), picnic, 'out')")
    kernel.processes("py4j.GatewayServer")[0].kill()
    assert kernel.finish() == "EngineError: Hadoop stopped: its JVM was killed (signal 9)."
    assert not (kernel.folder / "out").exists() and not kernel.processes("python_task")
    assert kernel.run("count(picnic, 'hadoop')['tea']") == "6"


@needs("linux", "jvm")
def test_a_killed_spark_is_a_clear_error_and_the_next_call_works(kernel):
    kernel.stall(
        "from wordcount_lib.engines.spark import text_file\nfrom wordcount_lib import Corpus\n"
        "with text_file(Corpus(picnic)) as lines: lines.foreach(stall)"
    )
    kernel.processes("SparkSubmit")[0].kill()
    assert kernel.finish().startswith(
        "EngineError: Spark could not finish the count: its JVM was killed"
    )
    assert not kernel.processes("pyspark.daemon")
    assert kernel.run("count(picnic, 'spark')['tea']") == "6"


@needs("linux", "cluster")
def test_a_killed_kernel_leaves_no_cluster_behind(tmp_path):
    kernel = Kernel(tmp_path)
    kernel.stall("with spark_cluster() as cluster: stall()")
    assert len(kernel.processes("CoarseGrainedExecutorBackend")) == 2
    os.killpg(kernel.manager.provisioner.pgid, signal.SIGKILL)
    eventually(lambda: not list(kernel.scratch.iterdir()))
    assert not engines_under(kernel.scratch)
    kernel.close()


def test_progress_shows_for_a_person_and_is_never_stored(kernel):
    kernel.run("import wordcount_lib.progress as p; p.QUIET_SECONDS = 0")
    slow = "_ = count(picnic, 'python', lambda word: time.sleep(0.1) or [word])"
    watched, stored = kernel.run(slow, person=True), kernel.run(slow)
    assert watched.startswith("Counting with python") and watched.endswith("<cleared>")
    assert stored == ""
