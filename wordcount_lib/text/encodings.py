"""Which encoding a file is in. chardet guesses; where its evidence is thin, the user is asked."""

import re
from contextlib import suppress
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from ..errors import WordCountError

if TYPE_CHECKING:
    from chardet import DetectionDict

SURE = 0.2  # chardet's confidence
USUAL = ("gb18030", "big5hkscs", "cp1252", "cp932")  # a weak guess at one of these is taken
MULTIBYTE = ("gb18030", "big5hkscs", "cp932", "cp949", "euc_jis_2004")
UNKNOWN = "application/octet-stream"
MAGIC = {b"%PDF-": "application/pdf", b"\x1f\x8b": "gzip"}  # which chardet may take for text
MOST_READINGS = 7
SAVE_AS_TEXT = "Save it as plain text (.txt) in UTF-8"
ASCII = bytes(range(128))
PADDING = re.compile(rb"\0\0\0\0+")


class UnclearEncoding(WordCountError):
    """`readings` has how the file begins in each likely encoding."""

    def __init__(self, name: str, readings: dict[str, str]) -> None:
        super().__init__(name, readings)
        self.name, self.readings = name, readings

    def __str__(self) -> str:
        rows = [f"  {f'encoding={e!r}':<24} {text}" for e, text in self.readings.items()]
        ask = (
            "Find the reading that makes sense, and pass its encoding= (in a command, --encoding)."
        )
        return "\n".join([f"Cannot tell the encoding of {self.name}. {ask}", *rows])


class Guess(NamedTuple):
    encoding: str | None  # None if the evidence is too thin
    likely: list[str]  # the best first
    rivals: list[str] = []  # those that are nearly as likely as the best


def guess(name: str, data: bytes) -> Guess:
    """From a part of the file. A file that is not text at all is refused, by what it is."""
    if kind := next((kind for start, kind in MAGIC.items() if data.startswith(start)), None):
        raise _not_text(name, kind)
    sample = _evidence(data)
    if _gbk_in_disguise(sample):
        return Guess(None, ["gb18030", "utf-8"])
    if b"\0" not in sample and b"\x1b" not in sample and _read(sample, "utf-8") is not None:
        return Guess("utf-8", [])  # NULs might make it UTF-16, and escapes ISO-2022
    found = _detect(sample)
    best, confidence, kind = found[0]["encoding"], found[0]["confidence"], found[0]["mime_type"]
    likely = [each["encoding"] for each in found if each["encoding"]]
    if not best and kind and kind not in ("text/plain", UNKNOWN):
        raise _not_text(name, kind)
    if best and best.startswith(("utf-16", "utf-32", "iso2022")):
        return Guess(best, likely)
    western = bool(best) and _read(sample, str(best)) == (_read(sample, "cp1252") or "")
    # UTF-8 with a few bad bytes would pass for Latin text. Reading it as UTF-8 names the line.
    latin = western or (best not in MULTIBYTE and 4 * _high(sample) < len(sample))
    if _utf8_share(sample) >= (0.5 if latin else 0.9):
        return Guess("utf-8", likely)
    if best and (not _another_script(sample) if western else confidence >= SURE or best in USUAL):
        close = (each["encoding"] for each in found if each["confidence"] >= confidence / 3)
        return Guess(best, likely, list(filter(None, close)))
    damaged = next((e for e in MULTIBYTE if _is_damaged(sample, e)), None)
    if not damaged and kind == UNKNOWN and b"\0" in sample:
        raise _not_text(name, "binary data (or else UTF-16 with no mark: try utf-16-le)")
    return Guess(damaged, likely)


def suits(encoding: str, data: bytes, found: Guess) -> bool:
    """Whether an encoding that was named for several files can have been meant for this one."""
    sample = _evidence(data)
    text = _read(sample, encoding)
    return not found.encoding or any(text and text == _read(sample, e) for e in found.rivals)


def unmarked_utf16(data: bytes, encoding: str) -> bool:
    """With no byte order mark, Chinese in UTF-16 looks like binary data to chardet."""
    marked = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return not marked and b"\0" in _evidence(data) and _read(data, encoding) is not None


def utf8_line(data: bytes) -> str | None:
    """A line that can hardly be in any other encoding."""
    lines = (_read(line, "utf-8") or "" for line in data.splitlines() if not line.isascii())
    return next((line for line in lines if sum(c >= "\u0800" for c in line) >= 4), None)


def _evidence(data: bytes) -> bytes:
    """English reads the same in every encoding, and would drown out a few words of Chinese."""
    unpadded = PADDING.sub(b" ", data).strip(b"\0")
    if b"\0" in unpadded:  # UTF-16, or not text
        return data
    if unpadded.isascii():
        return unpadded
    parts: list[bytes] = []
    for line in filterfalse(bytes.isascii, unpadded.splitlines()):
        mostly_english = _high(line) * 50 < len(line) or _another_script(line)
        parts += filterfalse(bytes.isascii, line.split() if mostly_english else [line])
    return b" ".join(parts)


def _detect(sample: bytes) -> list["DetectionDict"]:
    from chardet import EncodingEra, detect_all

    return detect_all(
        sample,
        ignore_threshold=True,
        encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO,
        prefer_superset=True,
        compat_names=False,
        no_match_encoding=None,
    )


def _not_text(name: str, kind: str) -> WordCountError:
    if kind.endswith("/zip"):
        what = "a zip file, not text. Unpack it, and count what is inside"
    elif any(word in kind for word in ("pdf", "document", "epub")):
        what = f"{'a PDF' if 'pdf' in kind else 'a document'}, not plain text. {SAVE_AS_TEXT}"
    elif any(word in kind for word in ("zip", "tar", "compressed", "rar", "xz", "zstd")):
        what = f"packed ({kind}), not text. Unpack it first"
    else:
        what = {"image": "a picture", "audio": "a sound", "video": "a video"}.get(kind[:5], kind)
        what += ", not text. Leave it out, as a pattern such as *.txt does"
    return WordCountError(f"{name} is {what}.")


def _high(data: bytes) -> int:
    """How many of the bytes are not ASCII."""
    return len(data.translate(None, ASCII))


def _read(data: bytes, encoding: str) -> str | None:
    with suppress(UnicodeError):
        return data.decode(encoding)
    return None


def _utf8_share(sample: bytes) -> float:
    """Of the bytes that are not ASCII, the share that is sound UTF-8."""
    return _high(sample.decode(errors="ignore").encode()) / _high(sample) if _high(sample) else 1


def _gbk_in_disguise(sample: bytes) -> bool:
    """A word or two of GBK may be sound UTF-8 by chance, as letters that no language mixes."""
    text = _read(sample, "utf-8") if 0 < _high(sample) < 100 else None
    if not text or max(text) >= "\u0800" or not _read(sample, "gb2312"):
        return False
    return all(text.encode(f"cp125{n}", "ignore").decode(f"cp125{n}") != text for n in range(9))


def _another_script(data: bytes) -> bool:
    """In Western text, accents come here and there. Most are not three in a row."""
    runs = data.translate(bytes.maketrans(ASCII, b" " * 128)).split(b" ")
    return 2 * sum(len(run) for run in runs if len(run) > 2) > _high(data)


def _is_damaged(sample: bytes, encoding: str) -> bool:
    """One bad byte rules an encoding out for chardet. Would it be sure without the bad ones?"""
    mended = sample.decode(encoding, "ignore").encode(encoding, "ignore")
    if not 0 < len(sample) - len(mended) <= 4 + len(sample) / 50:
        return False
    best = _detect(mended)[0]
    return best["confidence"] >= SURE and best["encoding"] == encoding


def readings(data: bytes, likely: list[str]) -> dict[str, str]:
    """The start of the evidence in each likely encoding that makes a difference."""
    sample = _evidence(data)
    found: dict[str, str] = {}
    for encoding in dict.fromkeys([*likely[:2], *USUAL, *MULTIBYTE, *likely]):
        if (text := _read(sample, encoding)) and not re.search("[\x80-\x9f]", text):
            found.setdefault(text, encoding)
    shown = {encoding: _excerpt(text) for text, encoding in found.items()}
    return dict(list(shown.items())[:MOST_READINGS])


def _excerpt(text: str) -> str:
    first = next((n for n, c in enumerate(text) if not c.isascii()), 0)
    part = " ".join(text[max(first - 15, 0) :][:50].split())
    return "".join(c if c.isprintable() else "\ufffd" for c in part)
