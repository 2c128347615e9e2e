# Each further word can only narrow the search, so take the overlap.
def search(index, query):
    found = set(index.get(query[0], []))
    for word in query[1:]:
        found &= set(index.get(word, []))
    return sorted(found)
