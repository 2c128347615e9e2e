"""MapReduce in plain Python, with the splits, part files and counters that Hadoop would give."""

from .job import Job, hash_partition
from .result import Result, Trace
from .runner import simulate
from .tasks import current_file

__all__ = ["Job", "Result", "Trace", "current_file", "hash_partition", "simulate"]
