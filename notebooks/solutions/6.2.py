# Add each part's count to what is already there. This is what a reducer does.
def add_up(parts):
    total = {}
    for part in parts:
        for word, n in part.items():
            total[word] = total.get(word, 0) + n
    return total
