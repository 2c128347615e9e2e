# The largest value is the same in any order and any grouping, so the reducer can combine too.
from wordcount_lib import Job


def length_mapper(offset, line):
    for word in line.split():
        yield word[0], len(word)


def longest(letter, lengths):
    yield letter, max(lengths)


job = Job(length_mapper, longest, combiner=longest)
