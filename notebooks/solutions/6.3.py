# A word's rank is known only after all of its counts have met. Counter.update adds counts.
from collections import Counter


def overall_top_three(parts):
    total = Counter()
    for part in parts:
        total.update(part)
    return sorted(total.items(), key=lambda pair: (-pair[1], pair[0]))[:3]
