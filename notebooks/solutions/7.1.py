# A number can hold commas and points, so ask for a letter instead of testing for digits.
from wordcount_lib.rules import words


def no_numbers(text):
    return [word for word in words(text) if any(c.isalpha() for c in word)]
