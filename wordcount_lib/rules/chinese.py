"""Cutting Chinese, which has no spaces, into words."""

import os
import re
import reprlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial
from itertools import filterfalse, groupby, islice
from pathlib import Path

from ..errors import WordCountError
from .folding import fold

HAN = "〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "々ぁ-ゖ\u3099\u309aゝ-ゟァ-ヺー-ヿ"
# Chinese characters, from one punctuation mark to the next. Beside kana they are Japanese.
RUN = re.compile(f"((?<![{HAN}{KANA}])[{HAN}]++(?![{KANA}]))")
PUNCTUATION = "，。、；：？！“”（）《》「」『』…—"
_OTHER = f"[^〇\u3400-\u4dbf\u4e00-\u9fff{PUNCTUATION} \n\u3000]"
_NOT_CHINESE = re.compile(f"({_OTHER}{_OTHER}*)")  # found four times as fast as with a +
_has_han_or_kana = re.compile(f"[{HAN}{KANA}]").search
DONE = "\ufdd0"  # follows a word that is already cut. Unicode keeps this one out of texts.
MOST_OWN_WORDS = 10_000
PIECE = 8000  # characters that one thread cuts at a time


def cut(run: str) -> list[str]:
    """
    >>> cut("颱風來了")
    ['颱風', '來', '了']
    """
    return _marked(run).split(f"{DONE} ")


def _marked(text: str) -> str:
    """With DONE and a space between the words. jieba knows simplified characters, so a text that
    has others is cut where its simplified twin is."""
    import rjieba

    other, simplified = _other_characters()
    if not other.search(text):
        return f"{DONE} ".join(rjieba.cut(text))
    import numpy as np

    twin = f"{DONE} ".join(
        rjieba.cut(other.sub(lambda found: found[0].translate(simplified), text))
    )
    codes = np.array([twin]).view(np.uint32)
    marks = codes == ord(DONE)
    codes[~(marks | np.roll(marks, 1))] = np.array([text]).view(np.uint32)
    return codes.tobytes().decode("utf-32-le")


@cache
def _other_characters() -> tuple[re.Pattern[str], dict[int, str]]:
    lines = Path(__file__).with_name("simplified.txt").read_text("utf-8").splitlines()
    pairs = [pair for line in lines if not line.startswith("#") for pair in line.split()]
    others = "".join(pair[0] for pair in pairs)
    return re.compile(f"[{others}].*"), {ord(pair[0]): pair[1] for pair in pairs}


def listed(text: str) -> list[str]:
    """The words of a list that somebody typed.

    >>> listed("玄德，孔明、关公 C++,")
    ['玄德', '孔明', '关公', 'C++']
    """
    return re.findall(r"[^\s,，、;；]+", text)


def own_words(words: Iterable[str]) -> re.Pattern[str]:
    """A pattern that finds these words in folded text, the longest first."""
    if isinstance(words, str | os.PathLike):
        raise WordCountError(f"add_words takes a list of words, such as {listed(str(words)[:20])}.")
    words = tuple(words)
    if wrong := [word for word in words if not isinstance(word, str)]:
        raise WordCountError(f"add_words takes words, not {reprlib.repr(wrong[0])}.")
    return _pattern(words)


@lru_cache(maxsize=8)
def _pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    if len(words) > MOST_OWN_WORDS:
        raise WordCountError(f"At most {MOST_OWN_WORDS:,} words can be added, not {len(words):,}.")
    for word in words:
        if len(word.split()) > 1:
            raise WordCountError(f"{word[:40]!r} cannot be added: a word has no space in it.")
    ordered = sorted({fold(w).strip() for w in words} - {""}, key=lambda w: (w[0], -len(w), w))
    # Grouped by first character, which makes a long list several times as quick to search.
    groups = (
        f"{re.escape(first)}{_not_inside(first, '(?<!{}.)')}(?:{'|'.join(map(_rest, group))})"
        for first, group in groupby(ordered, key=lambda word: word[0])
    )
    return re.compile(f"({'|'.join(groups) or '(?!)'})")


def _rest(word: str) -> str:
    return re.escape(word[1:]) + _not_inside(word[-1], "(?!'?{})")


def _not_inside(edge: str, check: str) -> str:
    """In a script that has spaces, "tea" is not to be found in "steam"."""
    letter = rf"[^\W_{HAN}{KANA}]"
    return check.format(letter) if re.match(letter, edge) else ""


def spaced(blocks: Iterable[str], own: re.Pattern[str] | None) -> Iterator[str]:
    """The same words, in another order, with each Chinese one cut out and marked DONE.

    An engine then holds each distinct word, where it would have held each distinct line. The
    counts are the same either way, so a glance is enough to tell whether a block is worth it.
    """
    with ThreadPoolExecutor(2) as threads:  # more would only wait for Python's lock
        for block in blocks:
            if not _has_han_or_kana(block[::101]):
                yield block
            else:
                pieces = re.findall(rf"(?s).{{1,{PIECE}}}\S*", block)
                done = threads.map(partial(_spaced, own=own), pieces)
                while several := "".join(islice(done, 8)):
                    yield several


def _spaced(text: str, own: re.Pattern[str] | None) -> str:
    parts = own.split(fold(text)) if own else [text]
    text = " ".join(parts[::2])
    # jieba passes over the usual punctuation much sooner than we could take it out.
    pieces = _NOT_CHINESE.split(text)
    chinese, rest = pieces[::2], pieces[1::2]
    if any(not other or _has_han_or_kana(other) for other in map(fold, set(rest))):
        pieces = RUN.split(fold(text))  # what lies between may belong to the words beside it
        chinese, rest = pieces[1::2], pieces[::2]
    # One rare character would send the whole piece the slow way, so such lines go separately.
    lines, (other, _) = " ".join(chinese).split("\n"), _other_characters()
    rare = list(filter(other.search, lines))
    usual = filterfalse(other.search, lines) if rare else lines
    done = [*parts[1::2], _marked("\n".join(usual)), _marked("\n".join(rare)), "\n"]
    return " ".join(rest) + "\n" + f"{DONE} ".join(done)
