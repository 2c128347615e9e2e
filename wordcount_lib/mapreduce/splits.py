"""How Hadoop cuts a file into splits, and a split into records."""

import re
from dataclasses import dataclass

from ..errors import WordCountError
from .job import BLOCK_SIZE, Job

Record = tuple[int, str]  # the byte offset at which a line starts, and the line

LINE = re.compile(rb"(?!\Z)([^\r\n]*)(?:\r\n|\r|\n|\Z)")
BOM = "\ufeff".encode()


@dataclass(frozen=True)
class Split:
    file: str
    start: int
    length: int
    records: list[Record]


def read_records(data: bytes) -> list[Record]:
    r"""LF, CRLF and CR each end a line. A byte order mark is dropped, but its bytes still count.

    >>> read_records(b"tea\r\njam")
    [(0, 'tea'), (5, 'jam')]
    """
    skip = len(BOM) if data.startswith(BOM) else 0
    return [
        (line.start() if line.start() > skip else 0, line[1].decode())
        for line in LINE.finditer(data, skip)
    ]


def require_few_tasks(job: Job, sizes: list[int], most: int) -> None:
    """Refuse, before any work, to cut files of these sizes into more than `most` splits."""
    cuts = sum(size // job.split_size for size in sizes) if job.split_size < BLOCK_SIZE else 0
    if cuts > most:
        raise WordCountError(
            f"A split size of {job.split_size:,} makes about {cuts:,} map tasks of this text, and "
            f"the limit here is {most:,}. Use a split size of {sum(sizes) // most + 1:,} or more."
        )
    maps = max(cuts, len(sizes))
    if job.reducers > 1 and maps * job.reducers > 20 * most:
        raise WordCountError(
            f"Each of {job.reducers:,} reducers would fetch from about {maps:,} map tasks, and the "
            f"limit here is {20 * most:,} fetches in all. Use fewer reducers, or larger splits."
        )


def make_splits(file: str, data: bytes, size: int) -> list[Split]:
    """Cut by bytes, blind to lines; then give each line, whole, to the split it starts in."""
    splits, start = [], 0
    while (len(data) - start) / size > 1.1:  # the last split may be a tenth too long
        splits.append(Split(file, start, size, []))
        start += size
    splits.append(Split(file, start, len(data) - start, []))
    for offset, line in read_records(data):
        # A line that starts exactly on a boundary belongs to the earlier split.
        owner = min(max(offset - 1, 0) // size, len(splits) - 1)
        splits[owner].records.append((offset, line))
    return splits
