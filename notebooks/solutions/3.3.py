# The fold carries one word. Only a strictly longer word replaces it, so the first wins a tie.
from wordcount_lib import Chain


def longest_word(lines):
    words = Chain(lines).flat_map(str.split)
    return words.fold("", lambda best, word: word if len(word) > len(best) else best)
