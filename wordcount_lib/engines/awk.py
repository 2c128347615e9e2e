"""The computer's awk, and the shell that comes with it."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..corpus import Corpus, Source
from ..errors import Unavailable
from ..scratch import scratch_folder
from . import process

BYTES_ONLY = {"LC_ALL": "C"}  # in any other locale the awks disagree about non-ASCII text
FIX = (
    "On Windows, install Git for Windows (gitforwindows.org), which includes it. "
    "On Linux, install the gawk package. macOS has it already."
)


def _search_path() -> str:
    """PATH, with the tools of Git for Windows in front: Windows has a different `sort`."""
    folders: list[str] = []
    if sys.platform == "win32":
        git = Path(shutil.which("git") or os.path.expandvars(r"%ProgramFiles%\Git\cmd\git.exe"))
        folders = [str(home / "usr" / "bin") for home in git.parents[1:3]]
    return os.pathsep.join([*folders, os.environ.get("PATH", "")])


def _find(*names: str) -> str:
    for name in names:
        if found := shutil.which(name, path=_search_path()):
            return os.path.abspath(found)
    raise Unavailable(f"{names[0]} is not on this computer. {FIX}")


def require() -> str:
    """The path of awk. The variable WORDCOUNT_AWK chooses among several."""
    chosen = os.environ.get("WORDCOUNT_AWK")
    return _find(chosen) if chosen else _find("awk", "gawk", "mawk", "original-awk")


def run_file(program: Path, files: Sequence[str], folder: Path, options: Sequence[str] = ()) -> str:
    command = [require(), *options, "-f", program.absolute().as_posix(), *files]
    return process.run("awk", command, BYTES_ONLY, cwd=folder)


def run_awk(
    program: str | Path, source: "Source | None" = None, options: Sequence[str] = ()
) -> str:
    """Run awk and return what it prints. `program` is the program's text, or a Path to it."""
    with _clean_copies(source) as (folder, names):
        if isinstance(program, str):
            (folder / ".program.awk").write_bytes(program.encode())
            program = folder / ".program.awk"
        return run_file(program, names, folder, options)


def run_shell(script: str | Path, *arguments: object) -> str:
    """Run a shell script with `sh` and return what it prints."""
    command = [_find("sh"), Path(script).as_posix(), *map(str, arguments)]
    return process.run("sh", command, {**BYTES_ONLY, "PATH": _search_path()})


@contextmanager
def _clean_copies(source: "Source | None") -> Iterator[tuple[Path, list[str]]]:
    """Copy each file as UTF-8, under a name that awk cannot take for an option or assignment."""
    with scratch_folder() as folder:
        names = []
        for number, file in enumerate(Corpus(source).files if source else ()):
            name = Path(file.name).name
            if (folder / name).exists():
                name = f"{number}-{name}"
            with open(folder / name, "x", encoding="utf-8", newline="\n") as copy:
                copy.writelines(file.blocks())
            names.append(f"./{name}" if "=" in name or name.startswith("-") else name)
        yield folder, names
