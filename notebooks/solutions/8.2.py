# Totals and numbers can be added in any grouping. Divide only once, in the reducer.
from wordcount_lib import Job


def pair_mapper(offset, line):
    for word in line.split():
        yield word[0], (len(word), 1)


def combine(letter, pairs):
    total, number = sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)
    yield letter, (total, number)


def finish(letter, pairs):
    total, number = sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)
    yield letter, total / number


mean_job = Job(pair_mapper, finish, combiner=combine)
