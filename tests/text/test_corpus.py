import gzip
import io
import os
import random
import zipfile
from collections import Counter

import pytest

from tests.helpers import CHINESE, PICNIC, needs, write
from wordcount_lib import Corpus, WordCountError, count, sotu, speech
from wordcount_lib.text import textfile

ENGLISH = speech(1790).read_text("utf-8").encode("ascii", "ignore").decode()
SAVED = [
    *((CHINESE, e) for e in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk", "gb18030")),
    ("\ufeff" + CHINESE, "utf-16-be"),
    ("tea jam tea\r\n", "utf-16-le"),
    ("我們學習詞頻統計。我們喜歡學習！", "big5"),
    ("私たちは単語を数えます。", "cp932"),
    ("우리는 단어를 셉니다", "cp949"),
    ("Dobrý den, dnes je hezké počasí a učíme se", "cp1250"),
    ("Мы учим слова и считаем их", "cp1251"),
    ("Größe und Maß für Bäume", "cp1252"),
    ("El niño comió mañana", "cp1252"),
    ("Μετράμε τις λέξεις στο κείμενο", "cp1253"),
    ("Öğrenciler sınıfta kelimeleri sayıyor ve sonuçları karşılaştırıyor.", "cp1254"),
    ("אנחנו סופרים מילים בטקסט", "cp1255"),
    ("نحن نعد الكلمات في النص", "cp1256"),
    ("เรานับคำในข้อความ", "cp874"),
    (ENGLISH + " 词频统计 " + ENGLISH, "gbk"),
    (ENGLISH + " 我們學習 " + ENGLISH, "big5"),
    (ENGLISH + " it’s a naïve café " + ENGLISH, "cp1252"),
    (ENGLISH * 40 + " café", "utf-8"),
    ("a \x1b[31mred\x1b[0m log line", "utf-8"),
]


def zipped():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("word/document.xml", "<w:t>tea</w:t>")
    return archive.getvalue()


@pytest.mark.parametrize(("text", "encoding"), SAVED, ids=[f"{e}-{len(t)}" for t, e in SAVED])
def test_any_ordinary_encoding_counts_as_the_clean_text(text, encoding, tmp_path):
    write(tmp_path, {"a.txt": text}, encoding)
    assert count(tmp_path, "python", "whitespace") == Counter(text.lstrip("\ufeff").split())


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"%PDF-1.4\n1 0 obj", "not plain text"),
        ("renamed.txt", b"%PDF-1.4\n1 0 obj", "is a PDF"),
        ("a.docx", zipped(), "not plain text"),
        ("a.rtf", rb"{\rtf1 tea}", "not plain text"),
        ("a.zip", zipped(), "Save it as plain text"),
        ("nul.txt", b"tea jam " * 30_000 + b"\0", "NUL bytes"),
        ("cut.txt", CHINESE.encode()[:-4], "not utf-8 text"),
        ("damaged.txt", CHINESE.encode() * 50 + b"\xff" + CHINESE.encode(), "encoding"),
        ("mixed.txt", (ENGLISH + " it’s café ").encode() * 3 + b"caf\xe9 ", "mixes encodings"),
        ("cut.gz", gzip.compress(ENGLISH.encode())[:-20], "not a whole gzip file"),
        ("plain.gz", b"tea jam", "not a whole gzip file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_text_is_named(name, content, cause, tmp_path):
    with pytest.raises(WordCountError, match=cause) as error:
        count(write(tmp_path, {"good.txt": "tea", name: content}))
    assert name in str(error.value)


def test_too_little_to_tell_is_refused_and_encoding_overrides(tmp_path):
    write(tmp_path, {"a.txt": "naïve café tea"}, "cp1252")
    with pytest.raises(WordCountError, match="Cannot tell the encoding of a.txt"):
        Corpus(tmp_path)
    assert count(tmp_path, encoding="cp1252") == {"naïve": 1, "café": 1, "tea": 1}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("missing.txt", "no file or folder 'missing.txt'"),
        ("to be or not\n" * 1000, "Corpus.from_text"),
        ("", "no file or folder"),
        ([], "list of paths is empty"),
        (42, "Expected a path"),
        (io.StringIO("tea"), "Expected a path"),
    ],
    ids=["missing", "text", "blank", "no paths", "number", "open file"],
)
def test_what_is_not_a_path(source, message):
    with pytest.raises(WordCountError, match=message):
        Corpus(source)


def test_an_empty_folder(tmp_path):
    with pytest.raises(WordCountError, match="holds no files"):
        Corpus(write(tmp_path, {".hidden": "tea"}))


@needs("linux")
def test_odd_names_links_and_pipes(tmp_path):
    write(tmp_path, {"a:*?\n.txt": "tea", os.fsdecode(b"\xd6\xd0.txt"): "tea", "sub/b": "jam"})
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    assert count(tmp_path) == {"tea": 2, "jam": 1}
    assert repr(Corpus(tmp_path)).encode().startswith(b"Corpus of 3 file(s)")
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(WordCountError, match="'pipe' is a pipe"):
        count(tmp_path)


def test_a_corpus_shows_its_files_as_plain_text(tmp_path):
    write(tmp_path, {"a.txt": CHINESE.encode("gbk"), "b.txt": "<b> $x$"})
    assert Corpus(tmp_path).to_frame().values.tolist() == [
        ["a.txt", 34, "gb18030", CHINESE.strip()],
        ["b.txt", 7, "utf-8", "<b> $x$"],
    ]
    assert "&lt;b&gt; $x$" in Corpus(tmp_path)._repr_html_()


def test_blocks_never_cut_a_word(monkeypatch):
    dice, chunks = random.Random(0), textfile.TextFile.chunks
    for size in range(1, 40):
        monkeypatch.setattr(
            textfile.TextFile,
            "chunks",
            lambda self, newline, size=size: chunks(self, newline, size),
        )
        text = "".join(dice.choices(["a", "bbbbbbb", "中", " ", "\u3000", "\r\n", "\r"], k=80))
        assert [
            w for block in Corpus.from_text(text).blocks() for w in block.split()
        ] == text.split()


def test_save_as_keeps_an_existing_file(tmp_path):
    write(tmp_path, {"mine.txt": "my work"})
    with pytest.raises(WordCountError, match="already exists"):
        Corpus(PICNIC).save_as(tmp_path / "mine.txt")
    assert (tmp_path / "mine.txt").read_text() == "my work"


def test_the_real_corpus_is_whole():
    assert len(sotu().files) == 249


def test_a_single_line_with_no_ending_stays_one_line():
    assert list(Corpus.from_text("tea jam pie").lines()) == ["tea jam pie"]
