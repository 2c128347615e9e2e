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
    made = _sizes(emitted)
    sent = _sizes(shuffled) if job.combiner else made
    moved = 6 * fetches + sum(n * (_prefix(size) + size) for size, n in sent)
    return {
        "MAP_INPUT_RECORDS": lines,
        "MAP_OUTPUT_RECORDS": len(emitted),
        "MAP_OUTPUT_BYTES": sum(n * size for size, n in made),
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
    keys = Counter(key for key, _ in pairs)
    values = Counter(v if type(v) is int or v is None else str(v) for _, v in pairs)
    return [(_size(item), n) for item, n in (*keys.items(), *values.items())]


def _size(item: object) -> int:
    """As an IntWritable or a NullWritable, and all else as a Text."""
    if isinstance(item, int | None):
        return 0 if item is None else 4
    length = len(str(item).encode(errors="surrogatepass"))
    return _prefix(length) + length


def _prefix(length: int) -> int:
    """The bytes that Hadoop needs to write down a length."""
    return 1 if length < 128 else 1 + (length.bit_length() + 7) // 8
