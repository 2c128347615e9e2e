"""The helper library of the word count course.

>>> count(Corpus.from_text("To be, or not to be")).top(2)
[('be', 2), ('to', 2)]
"""

from importlib import import_module
from typing import Any

from .corpus import Corpus
from .counting import count
from .counts import Counts
from .errors import WordCountError
from .samples import sotu, speech, stop_words
from .scratch import scratch_path

# These modules load on first use, since pandas, matplotlib and pyspark are slow to import.
_LAZY = {
    "approaches.chain": ["Chain"],
    "approaches.stock": ["stock_wordcount"],
    "engines.awk": ["run_awk", "run_shell"],
    "engines.cluster": ["spark_cluster"],
    "engines.hadoop": ["run_on_hadoop"],
    "engines.spark": ["stages", "start_spark"],
    "exercises.checker": ["check", "hint", "solution"],
    "magics": ["load_ipython_extension"],
    "simulator": ["Job", "current_file", "hash_partition", "simulate"],
    "views.charts": ["plot_bars", "plot_panels", "plot_top", "plot_zipf"],
    "views.comparison": ["compare"],
    "views.explorer": ["explorer"],
    "views.flow": ["plot_flow"],
    "views.sources": ["show_programs"],
    "views.stepper": ["stepper"],
    "views.timing": ["plot_times", "time_approaches"],
}
_HOMES = {name: module for module, names in _LAZY.items() for name in names}

__all__ = ["Corpus", "Counts", "WordCountError", "count"]
__all__ += ["scratch_path", "sotu", "speech", "stop_words"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
