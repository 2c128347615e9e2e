# The combiner turns [1, 1, 1] into [3]. Both have the same sum, but not the same length.
from wordcount_lib import Job


def word_mapper(offset, line):
    for word in line.split():
        yield word, 1


def word_reducer(word, values):
    yield word, sum(values)


word_job = Job(word_mapper, word_reducer, combiner=word_reducer)
