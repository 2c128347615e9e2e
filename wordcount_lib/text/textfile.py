"""One file as text. All decoding happens here, and it is strict."""

import codecs
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

from ..errors import WordCountError
from .encodings import (
    SAVE_AS_TEXT,
    UnclearEncoding,
    guess,
    readings,
    suits,
    unmarked_utf16,
    utf8_line,
)

BLOCK = 1 << 20  # characters read at a time
SAMPLE, MOST_SAMPLES = 200_000, 100  # bytes for a guess, and how far to look for telling ones
UNPACK = {
    ".gz": "gzip",
    ".bz2": "bz2",
    ".xz": "lzma",
}  # modules, which a Python may be built without
DOCUMENTS = (".pdf", ".doc", ".docx", ".rtf", ".odt", ".xls", ".xlsx", ".ppt", ".pptx")
GO_ON = "pass errors='replace' (on the command line, --errors replace)"
NAME_ENCODING = "name the right one with encoding= (--encoding)"

STRAY_NUL = re.compile(r"\0(?<=[^\0]\0)\0{0,2}(?=[^\0])")  # more, or at an end, are padding
DAMAGE = "\udfff"  # which no sound text holds
codecs.register_error("wordcount-damage", lambda error: (DAMAGE, error.end))


@dataclass(frozen=True, eq=False)
class TextFile:
    """A file on disk, or bytes in memory, and how to read it."""

    name: str
    content: Path | bytes
    given_encoding: str | None = None
    errors: str = "strict"
    one_of_several: bool = False  # then a given encoding may be meant for the others

    @cached_property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, bytes) else self.content.stat().st_size

    @property
    def packing(self) -> str:
        return next((suffix for suffix in UNPACK if self.name.lower().endswith(suffix)), "")

    @cached_property
    def encoding(self) -> str:
        if self.name.lower().removesuffix(self.packing).endswith(DOCUMENTS):
            raise WordCountError(f"{self.name} is a document, not plain text. {SAVE_AS_TEXT}.")
        given = self.given_encoding
        if given:
            _require_encoding(given)
            if self.errors == "strict" and (given == "utf-8" or not self.one_of_several):
                return given
        sample, telling = self._sample()
        if given and given.lower() in ("utf-16-le", "utf-16-be") and unmarked_utf16(sample, given):
            return given
        found = guess(self.name, sample)
        if given and (not self.one_of_several or not telling or suits(given, sample, found)):
            return given
        unicode = (found.encoding or "").startswith("utf")
        if not unicode and (line := utf8_line(sample)):
            raise WordCountError(
                f"{self.name} mixes encodings: some lines are UTF-8, such as {line[:20]!r}, "
                "and others are not. Count the files that it was joined from."
            )
        if found.encoding:
            return found.encoding
        if likely := readings(sample, found.likely):
            raise UnclearEncoding(self.name, likely)
        return "utf-8"  # none fits, and reading it will name the first line that does not

    def _sample(self) -> tuple[bytes, bool]:
        """The first part that is not plain ASCII, and whether the search came to an end."""
        with self._open() as stream:
            first = part = stream.read(SAMPLE)
            for _ in range(MOST_SAMPLES):
                if not part.isascii() or b"\0" in part or len(part) < SAMPLE:
                    whole_lines = part[: part.rfind(b"\n") + 1] if len(part) == SAMPLE else part
                    return part if whole_lines.isascii() or b"\0" in part else whole_lines, True
                part = stream.read(SAMPLE)
        return first, False

    @contextmanager
    def _open(self) -> Iterator[io.BufferedIOBase]:
        content = self.content
        packer = import_module(UNPACK[self.packing]) if self.packing else None
        try:
            with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as raw:
                yield packer.open(raw) if packer else raw
        except (OSError, EOFError, zlib.error, getattr(packer, "LZMAError", EOFError)) as error:
            if isinstance(error, OSError) and error.errno:
                raise WordCountError(f"Cannot read {self.name}: {error.strerror}.") from None
            raise WordCountError(
                f"{self.name} is not a whole {self.packing} file ({error}). "
                f"Get it again, or drop the {self.packing} from its name if it is plain text."
            ) from None

    def expanded_size(self, at_most: int) -> int:
        """The size in bytes once unpacked. Unpacking stops when it reaches `at_most`."""
        if not self.packing:
            return self.size
        with self._open() as stream:
            return stream.seek(at_most)

    def _decoded(self, errors: str, newline: str | None, size: int) -> Iterator[str]:
        encoding = self.encoding
        with self._open() as stream:
            text = io.TextIOWrapper(stream, encoding, errors, newline)  # type: ignore[type-var]
            while chunk := text.read(size):
                yield chunk

    def chunks(self, newline: str | None = "", size: int | None = None) -> Iterator[str]:
        """The text exactly, in pieces cut anywhere. `newline` means what it does in `open`."""
        try:
            for chunk in self._decoded(self.errors, newline, size or BLOCK):
                if "\0" in chunk:
                    if self.errors == "strict" and STRAY_NUL.search(chunk):
                        raise self._damage()
                    chunk = chunk.replace("\0", " ")
                yield chunk
        except UnicodeError:
            raise self._damage() from None

    def _damage(self) -> WordCountError:
        """Read the file again, to say where it goes wrong."""
        guess(self.name, self._sample()[0])  # which refuses a picture as a picture
        line, what, before = 1, "bytes that are", ""
        with suppress(UnicodeError):  # UTF-16 with no byte order mark fails at once
            for chunk in self._decoded("wordcount-damage", None, BLOCK):
                spot = re.search(f"{DAMAGE}|{STRAY_NUL.pattern}", chunk)
                sound = chunk[: spot.start()] if spot else chunk
                line += sound.count("\n")
                if spot:
                    what = what if spot[0] == DAMAGE else "NUL bytes, which are"
                    before = sound.rpartition("\n")[2][-20:]
                    break
        return WordCountError(
            f"Line {line:,} of {self.name} holds {what} not {self.encoding} text"
            f"{f', after {before!r}' if before else ''}. To count the rest, {GO_ON}. "
            f"If it is in another encoding, {NAME_ENCODING}."
        )

    def blocks(self) -> Iterator[str]:
        """The text in pieces cut between words, with LF line endings and no byte order marks."""
        held: list[str] = []
        for chunk in self.chunks(newline=None):
            last = len(chunk) < BLOCK
            if "\ufeff" in chunk:
                chunk = chunk.replace("\ufeff", "")
            cut = len(chunk) if last else chunk.rfind("\n") + 1 or _after_last_space(chunk)
            if cut:
                yield "".join([*held, chunk[:cut]])
                held = []
            held.append(chunk[cut:])
        if rest := "".join(held):
            yield rest

    def read(self) -> str:
        return "".join(self.blocks())

    def preview(self) -> str:
        start = next(self.chunks(size=200), "").lstrip("\ufeff")
        return " ".join(start.split())


def _require_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, TypeError, ValueError):
        raise WordCountError(
            f"There is no text encoding {name!r}. Try utf-8, gbk, big5 or cp1252."
        ) from None


def _after_last_space(text: str) -> int:
    if not text or text[-1].isspace():
        return len(text)
    return len(text) - len(text.rsplit(maxsplit=1)[-1])
