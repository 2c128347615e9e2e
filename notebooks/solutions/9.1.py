# Turn the number into a string.
from wordcount_lib import Job


def length_mapper(offset, line):
    for word in line.split():
        yield str(len(word)), 1


def sum_reducer(key, values):
    yield key, sum(values)


length_job = Job(length_mapper, sum_reducer)
