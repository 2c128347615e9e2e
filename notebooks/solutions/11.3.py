# The same idea as the combiner for a mean: carry (total, number), and divide at the end.
def mean_lengths(lines):
    pairs = lines.flatMap(str.split).map(lambda word: (word[0], (len(word), 1)))
    sums = pairs.reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1]))
    return sums.mapValues(lambda pair: pair[0] / pair[1])
