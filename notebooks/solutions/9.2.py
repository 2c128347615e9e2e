# A change of word ends a group. The end of the input ends one too.
def stream_reduce(pairs):
    current, total = None, 0
    for word, n in pairs:
        if word != current:
            if current is not None:
                yield current, total
            current, total = word, 0
        total += n
    if current is not None:
        yield current, total
