# Only the reducer knows the totals, so only it may drop words.
from collections import Counter

from wordcount_lib import Job


def best(counts):
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:3]


def line_mapper(offset, line):
    yield from Counter(line.split()).items()


class Choosing:
    def __init__(self):
        self.counts = {}

    def reduce(self, word, values):
        self.counts[word] = sum(values)

    def cleanup(self):
        yield from best(self.counts)


three_job = Job(line_mapper, Choosing)
