import ipaddress
import os
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from operator import add

import psutil
import pytest

from wordcount_lib import WordCountError, count, sotu, spark_cluster, start_spark
from wordcount_lib.engines import jvm, spark
from wordcount_lib.errors import EngineError

from .helpers import PICNIC, PICNIC_COUNTS, ROOT, engines_under, needs, wordcount

pytestmark = needs("jvm")


def test_starting_twice_gives_one_session():
    assert start_spark() is start_spark() is start_spark("local[2]")


def test_spark_is_quiet_tidy_and_ignores_other_installations(tmp_path):
    scratch = tmp_path / "临 时[1]"
    scratch.mkdir()
    env = dict.fromkeys(["JAVA_HOME", "SPARK_HOME", "PYSPARK_PYTHON"], str(tmp_path / "none"))
    env |= {"TMPDIR": str(scratch), "PATH": "" if os.name == "posix" else os.environ["PATH"]}
    done = wordcount("count", PICNIC, "--approach=spark", "--top=1", env=env, cwd=scratch)
    assert (done.stdout, done.stderr) == ("tea\t6\n", "")
    assert not list(scratch.iterdir()) and not engines_under(scratch)


def test_the_jvms_own_reason_reaches_the_error(monkeypatch):
    spark.stop_spark()
    with monkeypatch.context() as patch:
        patch.setattr(jvm, "OPTIONS", ["-XX:+NoSuchOption"])
        with pytest.raises(EngineError, match="Unrecognized VM option 'NoSuchOption'"):
            start_spark()
    with pytest.raises(EngineError, match="Could not parse Master URL"):
        start_spark("nonsense")


def test_a_full_disk_inside_the_jvm_is_put_plainly():
    server = jvm.Server("Spark")
    error = server.failure("failed", "KryoException: java.io.IOException: No space left on device")
    server.stop()
    assert str(error).endswith("is full. Free some space.") and "Kryo" not in str(error)


def test_without_the_worker_daemon_as_on_windows():
    session = start_spark(settings={"spark.python.use.daemon": "false"})
    assert count(PICNIC, "spark") == PICNIC_COUNTS
    assert start_spark() is session
    assert session.conf.get("spark.python.use.daemon") == "false"
    spark.stop_spark()


def own_cluster_example(url):
    """The manual's example, with this computer's addresses."""
    code = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/engines.md").read_text("utf-8"))[1]
    code = code.replace("spark://master.example:7077", url).replace("laptop.example", "127.0.0.1")
    assert ".example" not in code
    return code.replace("/usr/bin/python3", sys.executable)


@needs("cluster")
def test_a_cluster_on_loopback_survives_a_killed_worker(tmp_path, monkeypatch):
    path = sotu().save_as(tmp_path / "sotu.txt")
    with ThreadPoolExecutor() as background, spark_cluster() as cluster:
        lines = cluster.spark.sparkContext.textFile(str(path), 12)
        counts = lines.flatMap(str.split).map(lambda word: (word, 1)).reduceByKey(add, 2)
        job = background.submit(counts.collectAsMap)
        cluster.wait_for_tasks(3)
        root = cluster.workers[0].folder.parent
        listening = [
            ipaddress.ip_address(connection.laddr.ip.removeprefix("::ffff:"))
            for process in [psutil.Process(), *engines_under(root)]
            for connection in process.net_connections()
            if connection.status == "LISTEN"
        ]
        assert len(listening) >= 8 and all(address.is_loopback for address in listening)
        assert len(engines_under(cluster.workers[0].folder)) >= 2  # the worker and its executor
        cluster.kill_worker(0)
        assert not job.done() and not engines_under(cluster.workers[0].folder)
        assert job.result() == Counter(path.read_text("utf-8").split())
        monkeypatch.chdir(ROOT)
        exec(own_cluster_example(cluster.url), example := {})
        assert example["counts"] == PICNIC_COUNTS
        assert start_spark().sparkContext.master == cluster.url
        with pytest.raises(WordCountError, match="last worker"):
            cluster.kill_worker(1)
    assert not any(w.folder.exists() or engines_under(w.folder) for w in cluster.workers)
