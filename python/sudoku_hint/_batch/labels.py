"""A column of a few distinct strings, at one byte a row."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

_SHOWN = 6
_CHUNK = 1 << 16


class Labels(Sequence[str]):
    """Strings that compare, index and convert like a numpy array of them, in a fortieth of the memory.

    `labels == "unique"` is a boolean array, and `np.asarray(labels)` is the array of strings.
    A row without a value holds the empty string.
    """

    ndim = 1
    __array_priority__ = 1

    def __init__(self, codes: NDArray[np.uint8], names: Sequence[str]) -> None:
        self._codes = codes
        self._names = tuple(names)

    @property
    def shape(self) -> tuple[int]:
        """The number of rows, as an array gives it."""
        return (len(self),)

    @property
    def size(self) -> int:
        """The number of rows."""
        return len(self)

    @property
    def dtype(self) -> np.dtype[np.str_]:
        """The dtype of `np.asarray(labels)`."""
        return self._table().dtype

    def value_counts(self) -> dict[str, int]:
        """How many rows hold each string that occurs."""
        counts = np.zeros(256, np.int64)
        for chunk in self._chunks():
            counts += np.bincount(chunk, minlength=256)
        return {name: int(count) for name, count in zip(self._names, counts, strict=False) if count}

    def tolist(self) -> list[str]:
        """The strings as a list."""
        return list(self)

    def _table(self) -> NDArray[np.str_]:
        """The string for each code. Every code past the names means no value."""
        return np.array([*self._names, ""])

    def _chunks(self) -> Iterator[NDArray[np.uint8]]:
        # numpy widens indices to 8 bytes, so a whole column at once would take more memory than it saves.
        return (self._codes[start : start + _CHUNK] for start in range(0, len(self), _CHUNK))

    def __len__(self) -> int:
        return len(self._codes)

    def __bool__(self) -> bool:
        return bool(self != "")

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> str: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> "Labels": ...
    def __getitem__(self, index: Any) -> Any:
        codes = self._codes[index]
        if codes.ndim == 0:
            return self._names[codes] if codes < len(self._names) else ""
        return Labels(codes, self._names) if codes.ndim == 1 else np.asarray(self)[index]

    def __iter__(self) -> Iterator[str]:
        table = self._table().astype(object)
        for chunk in self._chunks():
            yield from table.take(chunk, mode="clip").tolist()

    def __contains__(self, value: object) -> bool:
        return isinstance(value, str) and bool((self == value).any())

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, str):
            return np.asarray(self) == (np.asarray(other) if isinstance(other, Labels) else other)
        if other in self._names:
            return self._codes == self._names.index(other)
        return self._codes >= len(self._names) if other == "" else np.zeros(len(self), bool)

    def __ne__(self, other: object) -> Any:
        return ~(self == other)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("labels are stored as codes, so an array of their strings is always a copy")
        table: NDArray[Any] = self._table() if dtype is None else self._table().astype(dtype)
        return table.take(self._codes, mode="clip")

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in ("astype", "copy", "item", "ravel", "reshape", "take", "argsort", "repeat"):
            raise AttributeError(f"Labels has no attribute {name!r}: np.asarray(labels) gives a real array")
        method: Callable[..., Any] = getattr(np.asarray(self), name)
        return method

    def __repr__(self) -> str:
        if len(self) <= _SHOWN:
            return f"Labels({self.tolist()})"
        ends = [*map(repr, self[: _SHOWN // 2]), "...", *map(repr, self[-_SHOWN // 2 :])]
        return f"Labels([{', '.join(ends)}], {len(self):,} rows)"
