# sortBy puts small keys first, so negate the count. The word settles ties.
def top_three(lines):
    pairs = lines.flatMap(str.split).map(lambda word: (word, 1))
    counts = pairs.reduceByKey(lambda a, b: a + b)
    return counts.sortBy(lambda pair: (-pair[1], pair[0])).take(3)
