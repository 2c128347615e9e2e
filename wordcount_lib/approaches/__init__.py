"""One module for each way to count, each with a `count_fields(corpus)` function.

An approach counts raw fields: the pieces between spaces. The word rule is applied afterwards,
once to each distinct field, so even an engine that cannot run Python gets every rule exactly.
"""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from ..errors import require_choice
from ..support.threads import after_fork
from ..text.corpus import Corpus


@dataclass(frozen=True)
class Approach:
    name: str
    file: str  # the program that does the counting
    needs: tuple[str, ...] = ()  # from engines/needs.py
    classic: bool = False
    holds_every_word: bool = False

    @property
    def program(self) -> Path:
        return Path(__file__).with_name(self.file)

    def require(self, corpus: Corpus) -> None:
        """Raises `Unavailable` if this text cannot be counted this way here."""
        if self.holds_every_word:
            corpus.require_fits_in_memory(f"The {self.name} approach")
        if self.needs:
            from ..engines.needs import require

            require(*self.needs)

    def count_fields(self, corpus: Corpus) -> Mapping[str, int]:
        self.require(corpus)
        module = import_module(f".{_replaced.get(self.name, self.name)}", __name__)
        return module.count_fields(corpus)  # type: ignore[no-any-return]


APPROACHES = {
    approach.name: approach
    for approach in (
        Approach("awk", "wordcount.awk", ("awk",), classic=True),
        Approach("python", "python.py", classic=True),
        Approach("functional", "functional.py", classic=True, holds_every_word=True),
        Approach("mapreduce", "mapreduce.py", classic=True, holds_every_word=True),
        Approach("spark", "spark.py", ("jvm",), classic=True),
        Approach("scala", "WordCount.scala", ("jvm",), holds_every_word=True),
        Approach("java", "WordCount.java", ("jdk",)),
        Approach("hadoop", "hadoop.py", ("hadoop",)),
        Approach("columnar", "columnar.py"),
    )
}
CLASSIC = tuple(name for name, approach in APPROACHES.items() if approach.classic)
DEFAULT = "columnar"

_replaced: dict[str, str] = {}


@after_fork
def _do_without_polars() -> None:
    """A fork does not copy Polars' threads, and Polars would wait for them for ever."""
    if "polars" in sys.modules:
        _replaced["columnar"] = "python"


def find_approach(name: str) -> Approach:
    require_choice("approach", name, APPROACHES)
    return APPROACHES[name]
