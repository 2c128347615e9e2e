# The largest value is the same in any order and any grouping, so the reducer can combine too.
from wordcount_lib import Job


def letter_mapper(offset, line):
    for word in line.split():
        yield word[0], len(word)


def longest(letter, lengths):
    yield letter, max(lengths)


longest_job = Job(letter_mapper, longest, combiner=longest)
