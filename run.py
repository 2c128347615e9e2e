"""Set the course up and open it.

    python run.py             open the first lesson in JupyterLab (more options go to JupyterLab)
    python run.py test        run the tests and the lessons (more options go to pytest)
    python run.py refresh     run the lessons and store their outputs (or name some lessons)
    python run.py setup       only install

This file uses the standard library alone, in syntax that an old Python can read far enough to
say that it is too old.
"""

import hashlib
import os
import subprocess
import sys

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PROGRAMS = os.path.join(VENV, "Scripts" if os.name == "nt" else "bin")
PYTHON = os.path.join(PROGRAMS, "python.exe" if os.name == "nt" else "python")
STAMP = os.path.join(VENV, "installed.txt")  # written last, so a broken-off install has none
UNFINISHED = os.path.join(VENV, "unfinished.txt")


def call(*command: str) -> int:
    path = PROGRAMS + os.pathsep + os.environ.get("PATH", "")
    child = subprocess.Popen(command, cwd=ROOT, env=dict(os.environ, PATH=path))
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # the child got the Ctrl+C too, and decides whether to stop


def fingerprint() -> str:
    """Changes when the requirements do, or when the folder is moved."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in ("requirements.txt", "pyproject.toml"):
        with open(os.path.join(ROOT, name), "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()


def set_up() -> None:
    if os.path.exists(STAMP) and os.path.exists(PYTHON):
        with open(STAMP) as stamp:
            if stamp.read() == fingerprint():
                return
        os.remove(STAMP)
    print("Installing the course into .venv. The first time, this takes a few minutes.")
    sys.stdout.flush()
    # pip cannot see that a package is half installed, so a first install that broke off starts
    # afresh; pip's cache keeps the downloads. A .venv that once worked is never cleared.
    afresh = ["--clear"] if os.path.exists(UNFINISHED) or not os.path.exists(PYTHON) else []
    inside = os.path.realpath(sys.prefix) == os.path.realpath(VENV)
    if not inside and call(sys.executable, "-m", "venv", VENV, *afresh):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install the python3-venv package.")
    if afresh:
        open(UNFINISHED, "w").close()
    if call(PYTHON, "-m", "pip", "install", "-r", "requirements.txt"):
        sys.exit("The install did not finish. Check your network and disk, then run this again.")
    if afresh:
        os.remove(UNFINISHED)
    with open(STAMP, "w") as stamp:
        stamp.write(fingerprint())


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This course needs Python 3.11 or later, which you can get from python.org.")
    command, rest = (arguments[0] if arguments else ""), arguments[1:]
    if command in ("-h", "--help") or (
        command not in ("", "test", "refresh", "setup") and not command.startswith("-")
    ):
        print(__doc__.rsplit("\n\n", 1)[0])
        return 0 if command.startswith("-") else 2
    set_up()
    if command == "setup":
        return 0
    if command == "test":
        return call(PYTHON, "-m", "pytest", "-n", "2", "--dist", "loadscope", *rest)
    if command == "refresh":
        return call(PYTHON, "-m", "tests.refresh", *rest)
    return call(PYTHON, "-m", "wordcount_lib", "lab", ".", "--", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
