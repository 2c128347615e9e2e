"""The course as a whole: its layers, its stored lessons, its wheel and run.py."""

import ast
import os
import re
import runpy
import sys
from importlib.util import resolve_name
from pathlib import Path

import nbformat
import pytest

import wordcount_lib

from .helpers import ROOT, python
from .refresh import LESSONS

LAYERS = [
    {"errors", "janitor", "scratch", "tables", "textfile", "corpus", "rules", "counts", "samples"},
    {"simulator", "engines"},
    {"approaches"},
    {"counting", "progress"},
    {"views", "exercises", "magics", "lab", "cli", "__init__", "__main__"},
]
NBVAL = ["-m", "pytest", "-c", ROOT / "pyproject.toml", "-q", "-p", "no:cacheprovider"]


def test_imports_point_down():
    level = {name: n for n, layer in enumerate(LAYERS) for name in layer}
    for path in (ROOT / "wordcount_lib").rglob("*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                module = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                for alias in node.names:
                    target = f"{module}.{alias.name}".split(".")[1]
                    assert level[target] <= level[parts[1]], f"{path.name} imports {module}"


def test_import_loads_nothing_heavy():
    loaded = python("-c", "import sys, wordcount_lib; print(*sys.modules)").stdout.split()
    assert "wordcount_lib.corpus" in loaded
    assert not {"pandas", "matplotlib", "pyspark", "polars", "IPython"} & set(loaded)


def test_every_public_name_loads():
    assert all(callable(getattr(wordcount_lib, name)) for name in wordcount_lib.__all__)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_stored_lesson_is_complete_and_clean(lesson):
    notebook = nbformat.read(lesson, 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert all(
        cell.metadata.slideshow.slide_type in ("slide", "fragment") for cell in notebook.cells
    )
    assert "widgets" not in notebook.metadata
    text = " ".join(o.get("text") or o.data["text/plain"] for o in outputs)
    assert str(ROOT) not in text and "wordcount-" not in text and "site-packages" not in text
    for link in re.findall(r"\]\((?!http)([^)]+)\)", " ".join(c.source for c in notebook.cells)):
        assert (lesson.parent / link).exists()


def test_nbval_fails_on_a_changed_count_even_inside_a_chart(tmp_path):
    notebook = nbformat.read(LESSONS[0], 4)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"][:2]
    changed = nbformat.writes(notebook).replace("168,278", "168,279").replace(", 338)", ", 339)")
    (tmp_path / "changed.ipynb").write_text(changed, "utf-8")
    nbformat.write(notebook, tmp_path / "same.ipynb")
    report = python(*NBVAL, tmp_path / "changed.ipynb", tmp_path / "same.ipynb", cwd=ROOT).stdout
    assert "2 failed, 2 passed" in report


def test_a_lesson_without_its_engine_skips_and_ci_refuses_that():
    options = {"env": {"WORDCOUNT_AWK": "no-such-awk"}, "cwd": ROOT}
    skipped = python(*NBVAL, LESSONS[1], **options)
    assert skipped.returncode == 0 and "Git for Windows" in skipped.stdout
    refused = python(*NBVAL, "--no-skips", "-x", LESSONS[1], **options)
    assert refused.returncode == 1 and "Skips are not allowed" in refused.stdout


@pytest.fixture
def launcher(tmp_path):
    """run.py in an empty folder, with the programs it starts recorded and not run."""
    for name in ("run.py", "requirements.txt", "pyproject.toml"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    script = runpy.run_path(str(tmp_path / "run.py"))["main"].__globals__
    script["calls"], script["pip_status"] = [], 0

    def call(*command):
        script["calls"].append(command[2] + " --clear" * ("--clear" in command))
        os.makedirs(script["PROGRAMS"], exist_ok=True)
        Path(script["PYTHON"]).touch()
        return script["pip_status"] if command[2] == "pip" else 0

    script["call"] = call
    return script


def test_run_installs_once_and_finishes_a_broken_install(launcher, tmp_path):
    def run(*arguments):
        launcher["calls"].clear()
        launcher["main"](list(arguments))
        return launcher["calls"]

    launcher["pip_status"] = 1
    with pytest.raises(SystemExit, match="did not finish"):
        run()
    launcher["pip_status"] = 0
    assert run() == ["venv --clear", "pip", "wordcount_lib"]
    assert run("test") == ["pytest"]
    (tmp_path / "requirements.txt").write_text("something new")
    assert run() == ["venv", "pip", "wordcount_lib"]


def test_run_refuses_an_old_python(launcher, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="needs Python 3.11"):
        patch.setattr(sys, "version_info", (3, 10, 0))
        launcher["main"]([])
    assert launcher["calls"] == []
