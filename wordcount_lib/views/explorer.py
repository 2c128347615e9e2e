"""A widget for counting any text, any way."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from ..approaches import APPROACHES, DEFAULT
from ..counting import Counts, count
from ..errors import WordCountError
from ..rules import RULES
from ..rules.chinese import listed
from ..text.corpus import Corpus, Source
from ..text.encodings import UnclearEncoding
from ..text.paths import TEXT_NOT_PATH
from ..text.samples import DATA, sotu, speech, stop_words
from ..text.textfile import GO_ON, NAME_ENCODING, TextFile
from .charts import plot_top
from .panel import Panel, as_text, choices, row, sized
from .upload import LIMIT, Upload

Texts = dict[str, tuple[str, Callable[[], Source]]]

# Each choice has an id, on which the code branches, and a label, which only the reader sees.
TEXTS: Texts = {
    "story": ("A story in English", lambda: DATA / "library.txt"),
    "story-zh": ("The story in Chinese", lambda: DATA / "library-zh.txt"),
    "articles-zh": ("Eight articles in Chinese", lambda: DATA / "articles-zh"),
    "proverb": ("A proverb", lambda: DATA / "classic" / "proverb.txt"),
    "1862": ("Lincoln, 1862", partial(speech, 1862)),
    "1962": ("Kennedy, 1962", partial(speech, 1962)),
    "sotu": ("Every State of the Union", sotu),
}
KINDS = {"bundled": "Bundled", "paste": "Paste", "upload": "Upload", "path": "Path"}
STOP_WORDS = [
    ("keep", ()),
    ("hide English", ("english",)),
    ("hide Chinese", ("chinese",)),
    ("hide both", ("english", "chinese")),
]
ADVICE = {  # what an error tells a programmer, and what it tells somebody who has these controls
    NAME_ENCODING: "type the right one, such as gbk, in the Encoding box",
    GO_ON: "tick Skip damage",
    TEXT_NOT_PATH: "If this is the text itself, press Paste.",
    "Use the columnar approach": "Choose columnar under Approach",
}


class Explorer(Panel):
    def __init__(self, source: "Source | None" = None) -> None:
        super().__init__()
        own: Texts = {"own": ("Your text", lambda: source)} if source else {}
        self.texts = own | TEXTS
        self.counts: Counts | None = None
        self.summary, self.resetting = "", False
        typed = {"continuous_update": False}
        self.kind = choices(KINDS)
        texts = [(label, name) for name, (label, _) in self.texts.items()]
        self.bundled = widgets.Dropdown(options=texts, **sized(18))
        self.pasted = widgets.Textarea(placeholder="Paste any text", rows=2, **typed, **sized(30))
        self.upload = Upload(self.new_text)
        self.path = widgets.Text(placeholder="A file or folder, then Enter", **typed, **sized(22))
        self.encoding = widgets.Text(
            description="Encoding", placeholder="auto", **typed, **sized(12)
        )
        self.skip = widgets.Checkbox(description="Skip damage", indent=False, **sized())
        self.readings = widgets.VBox()
        self.own = widgets.Text(
            description="Add words",
            placeholder="such as 玄德, 孔明; then Enter",
            **typed,
            **sized(28),
        )
        self.shortest = widgets.Dropdown(
            description="Least length", options=range(1, 9), **sized(12)
        )
        self.again = widgets.Button(description="Count", **sized(None, False))
        self.approach = widgets.Dropdown(
            description="Approach", options=list(APPROACHES), value=DEFAULT, **sized(14)
        )
        self.rule = widgets.Dropdown(description="Rule", options=list(RULES), **sized(12))
        self.stop = widgets.Dropdown(description="Stop words", options=STOP_WORDS, **sized(16))
        self.top = widgets.IntSlider(10, 1, 30, description="Top", **typed, **sized(17))
        self.controls_for = {
            "bundled": [self.bundled],
            "paste": [self.pasted, self.again],
            "upload": [self.upload, self.encoding, self.skip],
            "path": [self.path, self.encoding, self.skip, self.again],
        }
        self.inputs = row()
        settings = row(self.approach, self.rule, self.stop, self.top)
        self.box.children = [
            self.inputs,
            settings,
            row(self.own, self.shortest),
            self.status,
            self.readings,
            self.picture,
        ]
        for control in (self.kind, self.bundled, self.pasted, self.path):
            control.observe(self.new_text, "value")
        for control in (self.encoding, self.skip, self.approach, self.rule, self.own):
            control.observe(self.recount, "value")
        self.again.on_click(self.recount)
        for control in (self.stop, self.top, self.shortest):
            control.observe(self.redraw, "value")
        self.recount()

    def corpus(self) -> Corpus | str:
        """The chosen text, or what to do to choose one."""
        typed = self.encoding.value.strip()
        how = (None if typed in ("", "auto") else typed, "replace" if self.skip.value else None)
        match self.kind.value:
            case "bundled":
                return Corpus(self.texts[self.bundled.value][1]())
            case "paste" if self.pasted.value:
                return Corpus.from_text(self.pasted.value)
            case "paste":
                return "Paste or type some text, then press Count."
            case "upload" if self.upload.problem:
                raise WordCountError(self.upload.problem)
            case "upload" if self.upload.files:
                return Corpus([TextFile(*file) for file in self.upload.files], *how)
            case "upload":
                return f"Choose text files, up to {LIMIT // 10**6} MB in all. For more, use Path."
        # Windows' "Copy as path" adds quotes.
        path = self.path.value.strip().strip('"')
        return Corpus(path, *how) if path else "Type the path of a file or folder."

    def explain(self, error: BaseException) -> str:
        if isinstance(error, UnclearEncoding):
            self.readings.children = [self.reading(*each) for each in error.readings.items()]
            return f"Cannot tell the encoding of {error.name}. Click the reading that makes sense."
        text = super().explain(error)
        for in_code, here in ADVICE.items():
            text = text.replace(in_code, here)
        return text

    def reading(self, encoding: str, text: str) -> Any:
        button = widgets.Button(description=f"{text}  ({encoding})", **sized(None, False))
        button.on_click(lambda _: setattr(self.encoding, "value", encoding))
        return row(button)

    def new_text(self, _: object = None) -> None:
        """How to read one text would garble the next."""
        self.resetting = True
        self.encoding.value, self.skip.value = "", False
        self.resetting = False
        self.recount()

    def recount(self, _: object = None) -> None:
        if self.resetting:
            return
        self.inputs.children = [self.kind, *self.controls_for[self.kind.value]]
        self.counts, self.readings.children = None, []
        self.own.disabled = self.rule.value != "words"
        with self.working(f"Counting with {self.approach.value}…"):
            corpus = self.corpus()
            if isinstance(corpus, str):
                self.status.value, self.picture.value = as_text(corpus), ""
                return
            own = [] if self.own.disabled else listed(self.own.value)
            self.counts = counts = count(
                corpus, self.approach.value, self.rule.value, add_words=own
            )
            files = corpus.files
            name = files[0].name if len(files) == 1 else f"{len(files):,} files"
            read_as = ", ".join(sorted(corpus.encodings))
            self.summary = f"{name} ({read_as}): {counts.total:,} words, {len(counts):,} distinct"
            self.redraw()

    def redraw(self, _: object = None) -> None:
        if self.counts is None:
            return
        with self.working():
            languages, shown = self.stop.value, self.counts
            if languages:
                shown = shown.without(stop_words(*languages))
            if self.shortest.value > 1:
                shown = shown.at_least(self.shortest.value)
            self.picture.value = plot_top(dict(shown.top(self.top.value)), self.top.value).to_html()
            left = "" if shown is self.counts else f"; {shown.total:,} are not hidden"
            self.status.value = as_text(self.summary + left)


def explorer(source: "Source | None" = None) -> Explorer:
    """Pick, paste, upload or name a text, and chart it."""
    return Explorer(source)
