"""What generic code knows of a problem and of a config, and the plain forms that an operation gets by default."""

import hashlib
import math
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from blocktune.kernels.errors import InputError

if TYPE_CHECKING:
    from blocktune.kernels.operation import Operation


class NoLayout(NamedTuple):
    """The weight layout of an operation that prepares no weight."""


class BaseConfig:
    """One value for each axis, as attributes. A subclass may be a frozen dataclass."""

    def __init__(self, /, **axes: Any) -> None:
        vars(self).update(axes)

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    @property
    def binary(self) -> Hashable:
        """The same value for configs that differ only in launch arguments. Its `repr` is the same in every process."""
        return tuple(sorted(vars(self).items()))

    @property
    def weight_layout(self) -> Any:
        """A named tuple of the axes that are fixed when a weight is prepared."""
        return NoLayout()

    def with_weight_layout(self, layout: Any) -> Self:
        return self

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        return " ".join(f"{axis}={value}" for axis, value in sorted(vars(self).items()))


class BaseProblem:
    """Everything that changes an operation's inputs or its answer. Results are stored by problem and GPU."""

    @property
    def op(self) -> "Operation":
        raise NotImplementedError

    @property
    def kind(self) -> Self:
        """This problem without its sizes. Problems of one kind can share configs."""
        raise NotImplementedError

    def as_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def as_entry(self) -> dict[str, Any]:
        """Returns the fields that a table's entry lists."""
        return self.as_dict()

    @property
    def sizes(self) -> dict[str, int]:
        """The fields by which two problems are near each other. The first is the one that varies most."""
        return {name: value for name, value in self.as_dict().items() if type(value) is int}

    @property
    def settings(self) -> str:
        """The kind of problem, in words."""
        return " ".join(f"{name}={value}" for name, value in self.as_dict().items() if name not in self.sizes)

    @property
    def position(self) -> list[float]:
        """Its coordinates, in octaves, for the sampler that learns from similar problems."""
        return [math.log2(max(size, 1)) for _, size in sorted(self.sizes.items())]

    @property
    def file_stem(self) -> str:
        return digest(sorted(self.as_dict().items()))

    @property
    def weight(self) -> Hashable:
        """The same value for problems that use the same weight."""
        return self

    @property
    def shares_layout(self) -> bool:
        """Whether its weight is laid out once, for all the problems that use it."""
        return False

    @property
    def simpler(self) -> Self | None:
        """A problem that does most of the same work, and whose config is a good choice until this one is tuned."""
        return None

    @property
    def representative(self) -> Self:
        """A problem of nearly the same sizes, whose config serves this one unless a table lists it."""
        return self

    @property
    def equivalents(self) -> tuple[Self, ...]:
        """Other problems that run the same launches, as long as their weight has its usual layout."""
        return ()


class PlainProblem(BaseProblem):
    """A problem with any fields, read as `problem["rows"]`. Its whole numbers are its sizes."""

    def __init__(self, op: "Operation", fields: Mapping[str, Any]) -> None:
        self._op, self._fields = op, dict(fields)
        self._key = op.name, frozenset(self._fields.items())

    @property
    def op(self) -> "Operation":
        return self._op

    @property
    def kind(self) -> Self:
        return type(self)(self._op, self._fields | dict.fromkeys(self.sizes, 0))

    def as_dict(self) -> dict[str, Any]:
        return dict(self._fields)

    def __getitem__(self, name: str) -> Any:
        if name not in self._fields:
            raise InputError(f"The problem {self} has no field {name}, expected a value for it.")
        return self._fields[name]

    def __reduce__(self) -> tuple[Any, ...]:
        if type(self._op).__module__ != "__main__":
            return type(self), (self._op, self._fields)
        from blocktune.kernels.runtime.pickling import in_file  # Imported late: it needs Triton.

        return type(self), (in_file(self._op), self._fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PlainProblem) and other._key == self._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return " ".join([self._op.name, *(f"{name}={value}" for name, value in self._fields.items())])


def checked_fields(what: str, fields: object) -> dict[str, Any]:
    """Returns the fields if JSON, YAML and CSV can all hold them exactly."""
    if not isinstance(fields, Mapping):
        raise InputError(f"{what} is {fields!r}, expected names and values.")
    for name, value in fields.items():
        is_plain = type(value) in (int, bool, str, type(None)) or (type(value) is float and math.isfinite(value))
        if not (isinstance(name, str) and is_plain):
            raise InputError(f"The {what}'s {name} is {value!r}, expected a number, a name, true, false or null.")
    return dict(fields)


def digest(value: object) -> str:
    """Returns a file name for a value whose `repr` is the same in every process."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:24]
