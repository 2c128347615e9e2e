"""MapReduce."""

from .exercise import Exercise, on_simulator, random_texts, tally, with_combiner


def anagrams(text: str) -> dict[str, list[str]]:
    words = sorted(set(text.split()))
    return {"".join(sorted(w)): [v for v in words if sorted(v) == sorted(w)] for w in words}


ALL = [
    Exercise(
        "job",
        run=on_simulator,
        expected=tally(lambda word: word[0]),
        starter="""\
from wordcount_lib import Job


def letter_mapper(offset, line):
    for word in line.split():
        yield word, 1


def sum_reducer(key, values):
    yield key, sum(values)


job = Job(letter_mapper, sum_reducer)""",
        hint="The key decides what is counted. Only the mapper has to change.",
        mistakes={
            "That is the first letter of the line, not of the word.": ("word[0]", "line[0]"),
            "Python counts from 0: the first letter is word[0].": ("word[0]", "word[1]"),
        },
    ),
    Exercise(
        "job",
        run=with_combiner(tally()),
        expected=tally(),
        hint="After a combiner has run, the values are no longer all 1.",
        mistakes={
            "The reducer counts its values. After a combiner it must add them up.": (
                "yield word, sum(values)",
                "yield word, len(values)",
            ),
        },
    ),
    Exercise(
        "job",
        run=on_simulator,
        expected=anagrams,
        texts=random_texts("lemon melon lime mile plum lump pear reap fig"),
        starter="""\
from wordcount_lib import Job


def anagram_mapper(offset, line): ...


def anagram_reducer(letters, words): ...


job = Job(anagram_mapper, anagram_reducer)""",
        hint='Anagrams have the same letters in sorted order: "".join(sorted(word)).',
        mistakes={
            "A repeated word is listed twice. Use a set.": ("sorted(set(words))", "sorted(words)"),
            "With the word as key, anagrams never meet.": ('"".join(sorted(word))', "word"),
        },
    ),
]
