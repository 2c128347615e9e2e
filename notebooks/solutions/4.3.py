# Choose a key that is equal for things that should meet. The shuffle does the rest.
from wordcount_lib import Job


def anagram_mapper(offset, line):
    for word in line.split():
        yield "".join(sorted(word)), word


def anagram_reducer(letters, words):
    yield letters, sorted(set(words))


anagram_job = Job(anagram_mapper, anagram_reducer)
