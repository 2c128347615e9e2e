import os
import shutil

import pytest

from tests.helpers import PICNIC, PICNIC_COUNTS, eventually, needs, write
from wordcount_lib import count
from wordcount_lib.engines import archive, jvm

pytestmark = needs("jvm")
PROGRAM = ["scala.tools.nsc.Main", ["-version"]]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A small archive, made the real way from what one program loads."""
    cache, lists = tmp_path_factory.mktemp("cache"), tmp_path_factory.mktemp("lists")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDCOUNT_CACHE", str(cache))
        patch.setenv(archive.RECORD_IN, str(lists))
        jvm.run(*PROGRAM)
        write(cache, {"classes-old/install": str(cache / "deleted")})
        jvm.archive().build(lists)
    assert not (cache / "classes-old").exists()
    return cache


@pytest.fixture
def copy(built, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDCOUNT_CACHE", str(shutil.copytree(built, tmp_path / "cache")))
    begun = []
    monkeypatch.setattr(archive.Archive, "prepare_in_background", lambda _: begun.append(1))
    classes = jvm.archive()
    (classes.folder / "fingerprint").write_text(classes._fingerprint())
    return classes, begun


def test_a_jvm_loads_its_classes_from_the_archive(copy, tmp_path, monkeypatch):
    java = jvm.java
    monkeypatch.setattr(jvm, "java", lambda folder: [*java(folder), "-Xlog:class+load"])
    assert "scala.tools.nsc.Main source: shared objects file" in jvm.run(*PROGRAM, [tmp_path])
    assert copy[1] == []


@pytest.mark.parametrize("damage", ["cut short", "deleted", "garbled, with the old date", "stale"])
def test_a_bad_archive_is_harmless(damage, copy, monkeypatch):
    classes, begun = copy
    before = classes.file.stat()
    if damage == "cut short":
        os.truncate(classes.file, before.st_size // 2)
    elif damage == "deleted":
        classes.file.unlink()
    elif damage == "stale":
        monkeypatch.setattr(jvm, "QUICK", [*jvm.QUICK, "-XX:-UseCompressedOops"])
    else:
        with open(classes.file, "r+b") as file:
            file.seek(before.st_size // 10)
            file.write(b"\xff" * (before.st_size // 2))
        os.utime(classes.file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert count(PICNIC, "scala") == PICNIC_COUNTS
    assert begun


def test_the_preparation_starts_once_and_nothing_waits_for_it(tmp_path, monkeypatch):
    slow = "import os, time\nwith open('starts', 'a') as file: file.write('x')\n"
    slow += "while not os.path.exists('enough'): time.sleep(0.05)"
    write(tmp_path / "wordcount_lib", {"__init__.py": "", "__main__.py": slow})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("WORDCOUNT_CACHE", str(tmp_path))
    folder = jvm.archive().folder
    try:
        assert count(PICNIC, "scala") == count(PICNIC, "scala") == PICNIC_COUNTS
        eventually((folder / "starts").exists)
        assert eventually((folder / "starts").read_text) == "x"
    finally:
        (folder / "enough").touch()


def test_no_cache_to_write_in_is_harmless(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDCOUNT_CACHE", str(write(tmp_path, {"a file": ""}) / "a file"))
    assert count(PICNIC, "scala") == PICNIC_COUNTS
