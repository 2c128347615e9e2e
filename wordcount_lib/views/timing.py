"""Time against size, measured here and now."""

import sys
import time
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from ..counting import count
from ..errors import EngineError, Unavailable, WordCountError
from ..support import processes
from ..support.progress import progress
from ..support.scratch import scratch_folder
from ..support.tables import Table
from ..text.corpus import Corpus, Source
from .canvas import COLOURS, Chart, legend
from .charts import log_log


def time_approaches(source: Source, approaches: Sequence[str], sizes: Sequence[int]) -> Table:
    """Seconds for a whole new `wordcount count` process, start-up included, on that many bytes.

    The text is repeated or cut to reach each size. Every answer is checked. An approach that
    cannot run here, or cannot take that size, gets no time.
    """
    corpus, seconds = (
        Corpus(source),
        Table(index=list(sizes), columns=list(approaches), dtype=float),
    )
    with scratch_folder() as folder, progress("Timing the approaches", lambda: 0):
        for size in sizes:
            path = _text_of_size(corpus, size, folder / f"{size}.txt")
            expected = "".join(f"{word}\t{n}\n" for word, n in count(path).top(10))
            for approach in approaches:
                command = [sys.executable, "-P", "-m", "wordcount_lib", "count", str(path)]
                command += ["--approach", approach, "--top=10"]
                start = time.perf_counter()
                try:
                    top = processes.run(approach, command, {})
                except EngineError as error:
                    if error.child_status == Unavailable.status:
                        continue
                    raise
                seconds.loc[size, approach] = round(time.perf_counter() - start, 2)
                if top != expected:
                    raise WordCountError(f"{approach} miscounted {size:,} bytes.")
    return seconds.rename_axis("bytes")


def _text_of_size(corpus: Corpus, size: int, path: Path) -> Path:
    with open(path, "wb") as file:
        for line in cycle(corpus.lines()):
            if file.tell() >= size:
                break
            file.write(f"{line}\n".encode())
    return path


def plot_times(seconds: Table) -> Chart:
    """One line for each column of `time_approaches`."""
    alt = f"Log-log plot of seconds against megabytes for {', '.join(seconds.columns)}."
    chart, axes = log_log(alt, "megabytes of text", "seconds, start-up included", width=860)
    axes.set_position((0.1, 0.16, 0.7, 0.8))
    for approach, colour in zip(seconds.columns, cycle(COLOURS)):
        axes.plot(seconds.index / 1e6, seconds[approach], "o-", color=colour, lw=2, label=approach)
    axes.set_ylim(bottom=min(0.1, axes.get_ylim()[0]))
    legend(axes, loc="center left", bbox_to_anchor=(1, 0.5))
    return chart
