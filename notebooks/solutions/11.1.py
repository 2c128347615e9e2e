# reduceByKey adds up inside each partition first, so less is shuffled.
def count_words(lines):
    pairs = lines.flatMap(str.split).map(lambda word: (word, 1))
    return pairs.reduceByKey(lambda a, b: a + b)
