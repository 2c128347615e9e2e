import random
import unicodedata

from icu4py.breakers import WordBreaker

from wordcount_lib import Corpus, count
from wordcount_lib.rules import words


def test_the_shortcut_for_english_agrees_with_icu():
    dice = random.Random(0)
    for _ in range(20_000):
        field = "".join(dice.choices("aZ09.,;:!?\"'()_-’é中", k=dice.randint(1, 6)))
        folded = unicodedata.normalize("NFC", field.casefold()).replace("’", "'")
        assert words(field) == [p for p in WordBreaker(folded, "en") if any(map(str.isalnum, p))]


def test_a_rule_of_ones_own_runs_once_for_each_distinct_field():
    seen = []
    counts = count(Corpus.from_text("a-b a-b b"), rule=lambda f: seen.append(f) or f.split("-"))
    assert counts == {"b": 3, "a": 2}
    assert sorted(seen) == ["a-b", "b"]
