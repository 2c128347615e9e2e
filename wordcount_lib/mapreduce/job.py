"""What a MapReduce job is made of."""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from numbers import Number
from typing import Any

from ..errors import WordCountError, require_number

Pair = tuple[Any, Any]
Mapper = Callable[[int, str], Iterable[Pair]]
Reducer = Callable[[Any, list[Any]], Iterable[Pair]]

BLOCK_SIZE = 32 * 2**20  # Hadoop's split size for files on a local disk
MOST_REDUCERS = 1000
METHODS = {"mapper": "map", "reducer": "reduce", "combiner": "reduce"}  # what a class needs


def hash_partition(key: object, reducers: int) -> int:
    """Hadoop's HashPartitioner: which reducer gets this key.

    >>> hash_partition("a", 1000), hash_partition("中", 1000)
    (128, 568)
    """
    code = 1
    for byte in array("b", _spelling(key).encode(errors="surrogatepass")):  # signed, as Java's are
        code = (31 * code + byte) % 2**31
    return code % reducers


def _spelling(key: object) -> str:
    """The key as text. Equal keys, such as 1 and 1.0, must have one spelling to meet."""
    if isinstance(key, tuple):
        return ",".join(map(_spelling, key))
    if isinstance(key, Number):
        number: Any = key
        return str(int(number) if abs(number) < inf and number == int(number) else float(number))
    return str(key)


@dataclass(frozen=True)
class Job:
    """`mapper(offset, line)` and `reducer(key, values)` each yield (key, value) pairs.

    Either may be a class or an object, with `map` or `reduce` and, if it likes, `setup()` and
    `cleanup()`. Each task gets one of its own. With no reducer, the sorted pairs are the output;
    with `reducers=0` too, they are not even sorted. Neighbouring keys that are equal by
    `group_by(key)` share one call of the reducer.
    """

    mapper: Mapper | type
    reducer: Reducer | type | None = None
    combiner: Reducer | type | None = None
    partitioner: Callable[[Any, int], int] = hash_partition
    reducers: int = 1
    split_size: int = BLOCK_SIZE
    group_by: Callable[[Any], Any] | None = None

    def __post_init__(self) -> None:
        require_number("reducers", self.reducers, least=0, most=MOST_REDUCERS)
        require_number("split_size", self.split_size, least=1)
        if self.reducer is not None and not self.reducers:
            raise WordCountError(
                "With reducers=0 the reducer would never run. Use 1 or more, or for a map-only "
                "job write Job(mapper, None, reducers=0)."
            )
        for role in ("mapper", "reducer", "combiner", "partitioner", "group_by"):
            given = getattr(self, role)
            left_out = given is None and role not in ("mapper", "partitioner")
            if not (callable(given) or left_out or hasattr(given, METHODS.get(role, "__call__"))):
                allowed = "a function or a class" if role in METHODS else "a function"
                raise WordCountError(f"The {role} must be {allowed}, not {given!r:.60}.")
