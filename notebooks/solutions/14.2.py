# A block is lost only when every copy is.
def lost_blocks(blocks, dead):
    return [n for n, nodes in enumerate(blocks) if all(node in dead for node in nodes)]
