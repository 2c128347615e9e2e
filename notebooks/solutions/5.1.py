# reduceByKey adds up by key, so make the length the key.
def count_lengths(lines):
    pairs = lines.flatMap(str.split).map(lambda word: (len(word), 1))
    return pairs.reduceByKey(lambda a, b: a + b)
