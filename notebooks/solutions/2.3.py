# The same two loops as word count. Only what is stored differs.
def first_seen(lines):
    first = {}
    for number, line in enumerate(lines, start=1):
        for word in line.split():
            if word not in first:
                first[word] = number
    return first
