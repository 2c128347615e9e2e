# With no argument, split treats a run of spaces as one gap and never gives an empty word.
from wordcount_lib import Chain


def count_words(lines):
    words = Chain(lines).flat_map(lambda line: line.split())
    return words.group_by(lambda word: word).map_values(len)
