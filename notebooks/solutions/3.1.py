# Filter after the lines have become words.
from wordcount_lib import Chain


def long_words(lines):
    return Chain(lines).flat_map(str.split).filter(lambda word: len(word) >= 5)
