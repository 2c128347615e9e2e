# After distinct, each (file, word) is there once, so a word count counts files.
from math import log


def idf_scores(lines, n):
    words = lines.flatMapValues(str.split).distinct().values()
    files = words.map(lambda word: (word, 1)).reduceByKey(lambda a, b: a + b)
    return files.mapValues(lambda found: log(n / found))
