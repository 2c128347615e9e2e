# Compare with the first letter of the next range. Each part is sorted, so now all are.
def by_range(word, reducers):
    if word < "h":
        return 0
    if word < "q":
        return 1
    return 2
