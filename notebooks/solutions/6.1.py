# Look at the words of both sides. A missing word has the count 0.
def differences(a, b):
    words = a.keys() | b.keys()
    return sorted(word for word in words if a.get(word, 0) != b.get(word, 0))
