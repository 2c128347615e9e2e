"""What a MapReduce job is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ..errors import WordCountError, require_number

Pair = tuple[Any, Any]
Mapper = Callable[[int, str], Iterable[Pair]]
Reducer = Callable[[Any, list[Any]], Iterable[Pair]]

BLOCK_SIZE = 32 * 2**20  # Hadoop's split size for files on a local disk


def hash_partition(key: object, reducers: int) -> int:
    """Hadoop's HashPartitioner: which reducer gets this key.

    >>> hash_partition("a", 1000), hash_partition("中", 1000)
    (128, 568)
    """
    code = 1
    for byte in _spelling(key).encode():
        code = (31 * code + (byte - 256 if byte > 127 else byte)) % 2**32  # Java's bytes are signed
    return code % 2**31 % reducers


def _spelling(key: object) -> str:
    """The key as text. Equal keys, such as 1 and 1.0, must have one spelling to meet."""
    if isinstance(key, tuple):
        return ",".join(map(_spelling, key))
    return str(int(key) if isinstance(key, int | float) and key % 1 == 0 else key)


@dataclass(frozen=True)
class Job:
    """`mapper(offset, line)` and `reducer(key, values)` each yield (key, value) pairs.

    The mapper may also be a class with `map(offset, line)` and, if it likes, `cleanup()`.
    Each map task then gets an instance of its own.
    """

    mapper: Mapper | type
    reducer: Reducer
    combiner: Reducer | None = None
    partitioner: Callable[[Any, int], int] = hash_partition
    reducers: int = 1
    split_size: int = BLOCK_SIZE

    def __post_init__(self) -> None:
        require_number("reducers", self.reducers, least=1)
        require_number("split_size", self.split_size, least=1)
        for role in ("mapper", "reducer", "combiner", "partitioner"):
            given = getattr(self, role)
            if not callable(given) and (role, given) != ("combiner", None):
                raise WordCountError(f"The {role} must be a function, not {given!r}.")
