"""An error as a student needs it: what went wrong, and on which of their own lines."""

import re
import site
import sysconfig
from pathlib import Path
from traceback import extract_tb

from ..errors import TaskError, WordCountError, show_place

LIBRARIES = (
    str(Path(__file__).parents[1]),
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *(folder for folder in site.getsitepackages() if folder.endswith("-packages")),
    "<frozen",
)
# Spark gives a worker's Python traceback as text.
PLACE = re.compile(r'^  File "(.*)", line (\d+), in (.*)$', re.MULTILINE)
AFTER_PLACES = re.compile(r'(?m)^  File ".*\n(?:  .*\n)*([^\s].*)')


def explain(error: BaseException) -> str:
    """The error's name and message, and then the student's lines that led to it."""
    places = [(f.filename, f.lineno or 0, f.name) for f in extract_tb(error.__traceback__)]
    headline = f"{type(error).__name__}: {error}"
    if isinstance(error, TaskError):
        headline, places = error.args[0], [*places, *error.args[1]]
    elif isinstance(error, WordCountError):
        headline = str(error)
    elif type(error).__module__.startswith(("pyspark", "py4j")):
        text = str(error).split("\nDriver stacktrace:")[0]
        places += [(file, int(line), name) for file, line, name in PLACE.findall(text)]
        headline = (AFTER_PLACES.findall(text) or [_java_reason(error)])[-1]
    own = (place for place in places if not place[0].startswith(LIBRARIES))
    lines = [show_place(*place).removesuffix(": ") for place in own]
    lines = [line for line in lines if "get_ipython()." not in line]  # what a magic turns into
    return "\n".join([headline[:1500].removesuffix(": "), *list(dict.fromkeys(lines))[-5:]])


def _java_reason(error: BaseException) -> str:
    """Without the Java stack, or the plan of a query."""
    text = re.sub(r"\AAn error occurred while calling .*\n: ", "", str(error).strip())
    return re.split(r";?\n(?:\s+at |JVM stacktrace)|;\n", text)[0].strip()
