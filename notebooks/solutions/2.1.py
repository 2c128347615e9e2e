# Lower the whole line first. Then the word that is looked up is the word that is stored.
def count_any_case(lines):
    counts = {}
    for line in lines:
        for word in line.lower().split():
            counts[word] = counts.get(word, 0) + 1
    return counts
