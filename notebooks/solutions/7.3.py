# A field of n characters has n - 1 overlapping pairs.
def character_pairs(text):
    return [field[i : i + 2] for field in text.split() for i in range(len(field) - 1)]
