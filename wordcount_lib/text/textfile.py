"""One file as text. All decoding happens here, and it is strict."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ..errors import WordCountError

BLOCK = 1 << 20  # characters read at a time
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "cp949", "cp874"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
]
DOCUMENTS = (".pdf", ".doc", ".docx", ".rtf", ".odt", ".xls", ".xlsx", ".ppt", ".pptx")
SAVE_AS_TEXT = "Save it as plain text (.txt) in UTF-8"
NAME_ENCODING = "or name its encoding, as in encoding='gbk' (--encoding gbk on the command line)"

# A long run of English fits every encoding, and would drown out a few words of Chinese.
LONG_ASCII = re.compile(rb"(?<=[\x01-\x7f]{16})[\x01-\x7f]+(?=[\x01-\x7f]{16})")
# An accent or a curly quote in UTF-8. A Latin code page would read it as nonsense, with no error.
UTF8_LATIN = re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]")


class TextFile:
    """A file on disk, or bytes in memory, with the encoding that reads it."""

    def __init__(self, name: str, content: Path | bytes, encoding: str | None = None) -> None:
        self.name = name.encode(errors="backslashreplace").decode()
        self.content = content
        self.compressed = name.lower().endswith(".gz")
        self.size = len(content) if isinstance(content, bytes) else content.stat().st_size
        if name.lower().endswith(DOCUMENTS):
            raise WordCountError(f"{self.name} is a document, not plain text. {SAVE_AS_TEXT}.")
        self.encoding = encoding or self._guess_encoding()

    def _guess_encoding(self) -> str:
        import chardet

        with self._open() as stream:
            sample = LONG_ASCII.sub(b"", stream.read(200_000))
        guess = chardet.detect(
            sample, include_encodings=ENCODINGS, no_match_encoding=None, compat_names=False
        )
        name = guess["encoding"] or "utf-8"  # strict decoding then refuses what is not text
        if guess["mime_type"] == "application/pdf":
            raise WordCountError(f"{self.name} is a PDF, not plain text. {SAVE_AS_TEXT}.")
        mixed = name in ("cp1250", "cp1252", "cp1254") and UTF8_LATIN.search(sample)
        if mixed or (sample and guess["confidence"] < 0.025):
            raise WordCountError(
                f"Cannot tell the encoding of {self.name}: it is damaged, mixes encodings, or is "
                f"too short to tell. {SAVE_AS_TEXT}, {NAME_ENCODING}."
            )
        return "utf-8" if name in ("ascii", "utf-8-sig") else name

    @contextmanager
    def _open(self) -> Iterator[IO[bytes] | gzip.GzipFile]:
        content = self.content
        try:
            with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as raw:
                yield gzip.GzipFile(fileobj=raw) if self.compressed else raw
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise WordCountError(
                f"{self.name} is not a whole gzip file ({error}). "
                "Get it again, or drop the .gz from its name if it is plain text."
            ) from None
        except OSError as error:
            raise WordCountError(f"Cannot read {self.name}: {error.strerror}.") from None

    def expanded_size(self, at_most: int) -> int:
        """The size in bytes once unzipped. Unzipping stops when it reaches `at_most`."""
        if not self.compressed:
            return self.size
        with self._open() as stream:
            return stream.seek(at_most)

    def chunks(self, newline: str | None = "", size: int = BLOCK) -> Iterator[str]:
        """The text exactly, in pieces cut anywhere. `newline` means what it does in `open`."""
        try:
            with self._open() as stream:
                text = io.TextIOWrapper(stream, self.encoding, newline=newline)
                while chunk := text.read(size):
                    if "\0" in chunk:
                        raise WordCountError(
                            f"{self.name} holds NUL bytes, so it is not plain {self.encoding} "
                            f"text. {SAVE_AS_TEXT}, {NAME_ENCODING}."
                        )
                    yield chunk
        except UnicodeError:
            raise WordCountError(
                f"{self.name} holds bytes that are not {self.encoding} text. "
                f"{SAVE_AS_TEXT}, {NAME_ENCODING}."
            ) from None
        except LookupError:
            raise WordCountError(
                f"There is no text encoding {self.encoding!r}. Try utf-8, gbk, big5 or cp1252."
            ) from None

    def blocks(self) -> Iterator[str]:
        """The text in pieces cut between words, with LF line endings and no byte order mark."""
        held: list[str] = []
        for number, chunk in enumerate(self.chunks(newline=None)):
            last = len(chunk) < BLOCK
            if number == 0:
                chunk = chunk.lstrip("\ufeff")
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


def _after_last_space(text: str) -> int:
    if not text or text[-1].isspace():
        return len(text)
    return len(text) - len(text.rsplit(maxsplit=1)[-1])
