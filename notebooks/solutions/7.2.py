# Stripping can leave nothing at all, and nothing is not a word.
from string import punctuation


def trimmed(text):
    stripped = [field.strip(punctuation) for field in text.lower().split()]
    return [word for word in stripped if word]
