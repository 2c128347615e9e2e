"""One module for each way to count, each with a `count_fields(corpus)` function.

An approach counts raw fields: the pieces between spaces. The word rule is applied afterwards,
once to each distinct field, so even an engine that cannot run Python gets every rule exactly.
"""

from collections.abc import Callable, Mapping
from importlib import import_module

from ..corpus import Corpus
from ..errors import require_choice

CLASSIC = ("awk", "python", "functional", "mapreduce", "spark")
APPROACHES = (*CLASSIC, "scala", "java", "hadoop", "columnar")
DEFAULT = "columnar"


def find_approach(name: str) -> Callable[[Corpus], Mapping[str, int]]:
    require_choice("approach", name, APPROACHES)
    return import_module(f".{name}", __name__).count_fields  # type: ignore[no-any-return]


def read_counts(output: str) -> dict[str, int]:
    r"""Read what an engine printed: a field, a tab and a count on each line.

    >>> read_counts("tea\t2\njam\t1\n")
    {'tea': 2, 'jam': 1}
    """
    pairs = (line.rsplit("\t", 1) for line in output.split("\n") if line)
    return {field: int(times) for field, times in pairs}
