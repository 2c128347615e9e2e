"""The twelve Hadoop counters that depend on the job and its input alone."""

from collections import Counter

from .job import Job, Pair
from .work import MapTask, ReduceTask

COUNTERS = (
    "MAP_INPUT_RECORDS",
    "MAP_OUTPUT_RECORDS",
    "MAP_OUTPUT_BYTES",
    "COMBINE_INPUT_RECORDS",
    "COMBINE_OUTPUT_RECORDS",
    "MAP_OUTPUT_MATERIALIZED_BYTES",
    "SHUFFLED_MAPS",
    "REDUCE_SHUFFLE_BYTES",
    "REDUCE_INPUT_RECORDS",
    "REDUCE_INPUT_GROUPS",
    "REDUCE_OUTPUT_RECORDS",
    "SPILLED_RECORDS",
)


def count_up(job: Job, maps: list[MapTask], reduces: list[ReduceTask]) -> dict[str, int]:
    lines = sum(len(task.split.records) for task in maps)
    emitted = [pair for task in maps for pair in task.emitted]
    if not job.reducers:
        written = {"MAP_INPUT_RECORDS": lines, "MAP_OUTPUT_RECORDS": len(emitted)}
        return dict.fromkeys(COUNTERS, 0) | written
    shuffled = [pair for task in maps for partition in task.partitions for pair in partition]
    fetches = len(maps) * len(reduces)
    # On its way to a reducer, each key and value has its length in front, and each fetch
    # ends with a 2-byte marker and a 4-byte checksum.
    moved = 6 * fetches + sum(n * (_prefix(size) + size) for size, n in _sizes(shuffled))
    return {
        "MAP_INPUT_RECORDS": lines,
        "MAP_OUTPUT_RECORDS": len(emitted),
        "MAP_OUTPUT_BYTES": sum(n * size for size, n in _sizes(emitted)),
        "COMBINE_INPUT_RECORDS": len(emitted) if job.combiner else 0,
        "COMBINE_OUTPUT_RECORDS": len(shuffled) if job.combiner else 0,
        "MAP_OUTPUT_MATERIALIZED_BYTES": moved,
        "SHUFFLED_MAPS": fetches,
        "REDUCE_SHUFFLE_BYTES": moved,
        "REDUCE_INPUT_RECORDS": len(shuffled),
        "REDUCE_INPUT_GROUPS": sum(len(task.groups) for task in reduces),
        "REDUCE_OUTPUT_RECORDS": sum(len(task.output) for task in reduces),
        "SPILLED_RECORDS": 2 * len(shuffled),  # once by the map side, once by the reduce side
    }


def _sizes(pairs: list[Pair]) -> list[tuple[int, int]]:
    """(bytes, how many) for the keys and values."""
    items = (i if type(i) in (str, int) or i is None else str(i) for pair in pairs for i in pair)
    return [(_size(item), n) for item, n in Counter(items).items()]


def _size(item: str | int | None) -> int:
    """As a Text, an IntWritable or a NullWritable."""
    if isinstance(item, str):
        length = len(item.encode(errors="surrogatepass"))
        return _prefix(length) + length
    return 0 if item is None else 4


def _prefix(length: int) -> int:
    """The bytes that Hadoop needs to write down a length."""
    return 1 if length < 128 else 1 + (length.bit_length() + 7) // 8
