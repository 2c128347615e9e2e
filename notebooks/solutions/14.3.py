# Streaming cuts each line at its first tab.
program = r"""
import sys

for line in sys.stdin:
    for word in line.split():
        print(len(word), 1, sep="\t")
"""
