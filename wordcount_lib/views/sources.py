"""The library's own programs, shown next to each other."""

import html
from pathlib import Path

from .. import approaches
from ..errors import require_choice

FILES = {"awk": "wordcount.awk", "scala": "WordCount.scala", "java": "WordCount.java"}


def program(name: str) -> str:
    """The source that an approach really runs; for Python, from its first function on."""
    require_choice("approach", name, approaches.APPROACHES)
    source = Path(approaches.__file__).with_name(FILES.get(name, f"{name}.py")).read_text("utf-8")
    if name not in FILES:
        source = source[source.index("def ") :].replace("\n\n\n", "\n\n")
    return source.replace("  # fmt: skip", "").strip()


class Programs(dict[str, str]):
    def _repr_html_(self) -> str:
        boxes = "".join(
            f'<div style="display: inline-block; vertical-align: top; margin: 0 28px 8px 0">'
            f'<b>{name}</b><pre style="margin: 4px 0; padding: 2px 10px; font-size: 13px; '
            f'border-left: 3px solid #1f6fb2">{html.escape(source)}</pre></div>'
            for name, source in self.items()
        )
        return f'<div class="mathjax_ignore tex2jax_ignore">{boxes}</div>'


def show_programs(*names: str) -> Programs:
    return Programs({name: program(name) for name in names or approaches.CLASSIC})
