# The framework groups by whatever key the mapper gives. The reducer stays as it was.
from wordcount_lib import Job


def letter_mapper(offset, line):
    for word in line.split():
        yield word[0], 1


def sum_reducer(key, values):
    yield key, sum(values)


letter_job = Job(letter_mapper, sum_reducer)
