"""Scala and Java source in, a folder of classes out. The same source is compiled only once."""

import os
import re
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

from ..errors import EngineError, Unavailable
from ..support import processes
from ..support.scratch import new_folder
from . import jvm
from .code_page import readable

JDK_FIX = (
    "Install a JDK, version 17 or later (Temurin from adoptium.net, or on Linux the "
    "default-jdk package), then start JupyterLab again."
)
_COMMENT_OR_TEXT = re.compile(r'//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"')


def require_jdk() -> str:
    """The path of javac. The Java that pip installs can run classes but not compile them."""
    jvm.require()
    home = os.environ.get("JAVA_HOME")
    found = shutil.which("javac") or (home and shutil.which("javac", path=Path(home, "bin")))
    if not found or _version(found) < 17:
        raise Unavailable(f"Java source needs javac 17 or later, and none was found. {JDK_FIX}")
    return found


@cache
def _version(javac: str) -> int:
    try:  # macOS has a javac that only says there is no Java
        number = re.search(r"javac (\d+)", processes.run("javac", [javac, "-version"], {}))
    except EngineError:
        return 0
    return int(number[1]) if number else 0


def java_class(source: str) -> str:
    """The name of the source's public class, or else of its first one."""
    code = _COMMENT_OR_TEXT.sub("", source)
    kind = r"(?:final\s+|abstract\s+)?(?:class|record|interface|enum)\s+(\w+)"
    found = re.search(rf"(?m)^public\s+{kind}", code) or re.search(rf"\b{kind}", code)
    return found[1] if found else "Main"


def package(source: str) -> str:
    """What goes in front of the names of the source's classes."""
    names = re.findall(r"(?m)^\s*package\s+([\w.]+)", _COMMENT_OR_TEXT.sub("", source))
    return "".join(f"{name}." for name in names)


def main_class(source: str) -> str | None:
    """The Scala object or Java class to run, if the source has a main method."""
    code = _COMMENT_OR_TEXT.sub("", source)
    if re.search(r"\bvoid\s+main\s*\(", code):
        return package(source) + java_class(source)
    main = re.search(r"\bdef\s+main\s*\(|\bextends\s+App\b", code)
    objects = re.findall(r"\bobject\s+(\w+)", code[: main.start()]) if main else []
    return package(source) + objects[-1] if objects else None


def javac(source: str, uses: tuple[Path, ...] = ()) -> Path:
    """Compile Java. `uses` holds folders of classes compiled earlier."""
    return _javac(require_jdk(), source, uses)


@cache
def _javac(compiler: str, source: str, uses: tuple[Path, ...]) -> Path:
    options = [f"-J{option}" for option in (*jvm.QUICK, "-Duser.language=en")]
    options += ["--release", "17", "-encoding", "UTF-8", "-proc:none", "-cp", jvm.class_path(uses)]
    return _compile(
        source,
        f"{java_class(source)}.java",
        lambda files: processes.run("The Java compiler", [compiler, *options, *files], {}),
    )


@cache
def scalac(source: str) -> Path:
    """Compile Scala. Source without a main method is a script, and becomes the class `Script`."""
    options = ["-usejavacp", "-nowarn", "-encoding", "UTF-8"]
    options += [] if main_class(source) else ["-Xscript", "Script"]
    return _compile(
        source,
        "cell.scala",
        lambda files: jvm.run("scala.tools.nsc.Main", options + files, name="The Scala compiler"),
    )


def _compile(source: str, name: str, compiler: Callable[[list[str]], str]) -> Path:
    folder = readable(new_folder())
    try:
        (folder / name).write_bytes(source.encode())
        compiler(["-d", str(folder), str(folder / name)])
    except BaseException as error:
        shutil.rmtree(folder)
        if isinstance(error, EngineError):
            raise EngineError(str(error).replace(f"{folder}{os.sep}", "")) from None
        raise
    return folder
