# The key does the sorting, and brings the repeats together.
from wordcount_lib import Job


def longest_mapper(offset, line):
    for word in line.split():
        yield (-len(word), word), None


def longest_reducer(key, values):
    yield key[1], None


longest_job = Job(longest_mapper, longest_reducer)
