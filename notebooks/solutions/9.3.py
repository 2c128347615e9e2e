# Each map task sends one pair for each of its own distinct words.
def pairs_shuffled(splits):
    return sum(len(set(text.split())) for text in splits)
