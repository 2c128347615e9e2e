# The minus sign puts large counts first, and leaves ties in order of the word.
def top_three(counts):
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:3]
