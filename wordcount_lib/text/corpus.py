"""Which files to count."""

import os
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..errors import Unavailable, WordCountError
from .staging import staged, write_utf8
from .textfile import TextFile

if TYPE_CHECKING:
    from ..support.tables import Table

Source: TypeAlias = "str | os.PathLike[str] | Corpus | Iterable[Source]"

MEMORY_LIMIT = 30_000_000  # bytes of text, for the approaches that hold every word in memory
SYSTEM_FILES = ("desktop.ini", "thumbs.db")  # Windows puts these in folders, hidden
TEXT_NOT_PATH = "If this is the text itself, pass Corpus.from_text(text)."


class Corpus:
    """The text of a file, a folder or a list of them. A string is always a path.

    >>> list(Corpus.from_text("tea jam\\r\\ntea").lines())
    ['tea jam', 'tea']
    """

    def __init__(self, source: Source, encoding: str | None = None) -> None:
        self.files = tuple(_find(source, encoding))
        self.characters_read = 0
        if not self.files:
            raise WordCountError("The list of paths is empty. Name at least one file or folder.")

    @classmethod
    def from_text(cls, text: str) -> "Corpus":
        if not isinstance(text, str):
            raise WordCountError(f"Corpus.from_text takes a string, not {reprlib.repr(text)}.")
        return cls.from_bytes("text", text.encode(errors="surrogatepass"), "utf-8")

    @classmethod
    def from_bytes(cls, name: str, content: bytes, encoding: str | None = None) -> "Corpus":
        """A file that is not on the disk, such as an upload."""
        corpus = cls.__new__(cls)
        corpus.files, corpus.characters_read = (TextFile(name, content, encoding),), 0
        return corpus

    def blocks(self) -> Iterator[str]:
        """All the text, about a million characters at a time. No word spans two blocks."""
        for file in self.files:
            for block in file.blocks():
                self.characters_read += len(block)
                yield block

    def lines(self) -> Iterator[str]:
        """Each line, without its ending. A line longer than a block comes in several pieces."""
        for block in self.blocks():
            yield from block.removesuffix("\n").split("\n")

    def joined(self) -> Iterator[str]:
        """The blocks as the text of one file, in which no word runs on from the file before."""
        return (block if block.endswith("\n") else block + "\n" for block in self.blocks())

    def save_as(self, path: str | os.PathLike[str]) -> Path:
        """Write all the text to one new UTF-8 file, which any engine can read."""
        if os.path.lexists(path):
            raise WordCountError(f"{os.fspath(path)!r} already exists. Choose a new name.")
        write_utf8(path, self.joined())
        return Path(path)

    @contextmanager
    def as_file(self) -> Iterator[Path]:
        """The same, as a scratch file that is deleted afterwards."""
        with staged({"input.txt": self.joined()}) as folder:
            yield folder / "input.txt"

    def require_fits_in_memory(self, who: str, instead: str = "the columnar approach") -> None:
        room = MEMORY_LIMIT
        for file in self.files:
            room -= file.expanded_size(at_most=room + 1)
            if room < 0:
                raise Unavailable(
                    f"{who} holds every word in memory, so it takes at most "
                    f"{MEMORY_LIMIT // 10**6} MB of text, and this is more. Use {instead}."
                )

    def to_frame(self) -> "Table":
        from ..support.tables import Table

        rows = [(file.name, file.size, file.encoding, file.preview()) for file in self.files]
        return Table(rows, columns=["file", "bytes", "encoding", "preview"])

    def __repr__(self) -> str:
        size = sum(file.size for file in self.files)
        return f"Corpus of {len(self.files):,} file(s), {size:,} bytes\n{self.to_frame()!r}"

    def _repr_html_(self) -> str:
        return self.to_frame()._repr_html_()


def _find(source: Source, encoding: str | None) -> Iterator[TextFile]:
    if isinstance(source, Corpus):
        for file in source.files:
            yield TextFile(file.name, file.content, encoding) if encoding else file
    elif isinstance(source, str | os.PathLike):
        yield from _files_at(os.fspath(source), encoding)
    elif isinstance(source, list | tuple | set | Iterator) and not hasattr(source, "read"):
        for item in source:
            yield from _find(item, encoding)
    else:
        raise WordCountError(
            f"Expected a path, a list of paths or a Corpus, not {reprlib.repr(source)}."
        )


def _files_at(given: str, encoding: str | None) -> list[TextFile]:
    path = Path(os.path.abspath(given if os.path.exists(given) else os.path.expanduser(given)))
    if not given or not os.path.exists(path):
        looked_in = "" if os.path.isabs(os.path.expanduser(given)) else f" in {Path.cwd()}"
        raise WordCountError(
            f"There is no file or folder {given[:200]!r}{looked_in}. {TEXT_NOT_PATH}"
        )
    if not path.is_dir():
        return [_text_file(path.name, path, encoding)]
    try:
        found = list(_walk(path, set()))
    except OSError as error:
        raise WordCountError(f"Cannot read {error.filename}: {error.strerror}.") from None
    if not found:
        raise WordCountError(
            f"The folder {given!r} holds no files to count. Put a text file in it "
            "(names that start with a dot are left out)."
        )
    return [_text_file(file.relative_to(path).as_posix(), file, encoding) for file in found]


def _text_file(name: str, path: Path, encoding: str | None) -> TextFile:
    if not path.is_file():
        raise WordCountError(f"{name!r} is a pipe, a device or a broken link. Name a saved file.")
    return TextFile(name, path, encoding)


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    seen.add(folder.resolve())  # a link may lead back to a folder already read
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.name.startswith(".") or path.name.lower() in SYSTEM_FILES:
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in seen:
            yield from _walk(path, seen)
