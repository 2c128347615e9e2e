# Each block is full, unless less than that is left.
def block_lengths(size, block_size):
    return [min(block_size, size - start) for start in range(0, size, block_size)]
