"""Scala's collection methods, for Python."""

import reprlib
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .errors import require_number

if TYPE_CHECKING:
    from .support.tables import Table

T = TypeVar("T", covariant=True)
U = TypeVar("U")
K = TypeVar("K")
V = TypeVar("V")

_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = 12
_brief.maxstring = 60


class Chain(Generic[T]):
    """A sequence that never changes. Each method returns a new one.

    >>> Chain(["a b", "a"]).flat_map(str.split).group_by(lambda word: word).map_values(len)
    Chain([('a', 2), ('b', 1)])
    """

    def __init__(self, items: Iterable[T]) -> None:
        self._items = tuple(items)
        self._steps = [("start", len(self), _brief.repr(list(self._items[:13])))]

    def _then(self, step: str, items: Iterable[U]) -> "Chain[U]":
        chain = Chain(items)
        chain._steps = [*self._steps, (step, *chain._steps[0][1:])]
        return chain

    def map(self, function: Callable[[T], U]) -> "Chain[U]":
        return self._then("map", map(function, self))

    def flat_map(self, function: Callable[[T], Iterable[U]]) -> "Chain[U]":
        return self._then("flat_map", (piece for item in self for piece in function(item)))

    def filter(self, keep: Callable[[T], object]) -> "Chain[T]":
        return self._then("filter", filter(keep, self))

    def group_by(self, key: Callable[[T], K]) -> "Chain[tuple[K, tuple[T, ...]]]":
        groups: dict[K, list[T]] = {}
        for item in self:
            groups.setdefault(key(item), []).append(item)
        return self._then("group_by", ((name, tuple(group)) for name, group in groups.items()))

    def map_values(self: "Chain[tuple[K, V]]", function: Callable[[V], U]) -> "Chain[tuple[K, U]]":
        return self._then("map_values", ((key, function(value)) for key, value in self))

    def sort_by(self, key: Callable[[T], Any]) -> "Chain[T]":
        return self._then("sort_by", sorted(self, key=key))

    def take(self, n: int) -> "Chain[T]":
        require_number("The number to take", n, least=0)
        return self._then("take", self._items[:n])

    def fold(self, start: U, step: Callable[[U, T], U]) -> U:
        """Scala's foldLeft: carry one value along, from `start`, through every item."""
        return reduce(step, self, start)

    def steps(self) -> "Table":
        """A table of each step that led here, and how its result begins."""
        from .support.tables import Table

        return Table(self._steps, columns=["step", "items", "result"])

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chain) and self._items == other._items

    def __repr__(self) -> str:
        return f"Chain({self._steps[-1][2]})"
