# Totals and numbers can be added in any grouping. Divide only once, in the reducer.
from wordcount_lib import Job


def pair_mapper(offset, line):
    for word in line.split():
        yield word[0], (len(word), 1)


def combine(letter, pairs):
    totals, numbers = zip(*pairs, strict=True)
    yield letter, (sum(totals), sum(numbers))


def finish(letter, pairs):
    totals, numbers = zip(*pairs, strict=True)
    yield letter, sum(totals) / sum(numbers)


job = Job(pair_mapper, finish, combiner=combine)
