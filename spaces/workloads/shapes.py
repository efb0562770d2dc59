"""A shape as users type it, and a shape that comes with a name and settings."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.problem import Problem

Shape = tuple[int, int, int]
ShapeSource = str | Sequence[int]
MAX_SHAPES = 50_000

_SEPARATOR = r"\s*[,x×]\s*"
_SHAPE = re.compile(_SEPARATOR.join([r"([-+]?\d{1,20})"] * 3), re.IGNORECASE)


@dataclass(frozen=True)
class Workload:
    """`settings` holds those of a problem's fields that the source states, `dtype` among them.

    `origin` is the place to name in an error, such as "the shape file a.csv, line 3".
    """

    layer: str
    shape: Shape
    settings: Mapping[str, Any] = field(default_factory=dict)
    origin: str = field(default="", compare=False)

    def problem(self) -> Problem:
        try:
            return Problem.create(*self.shape, **self.settings)
        except InputError as error:
            raise self.error(str(error)) from error

    def error(self, complaint: str) -> InputError:
        return error_in(self.origin, complaint)


def error_in(origin: str, complaint: object) -> InputError:
    return InputError(f"In {origin}, {complaint}" if origin else str(complaint))


def shape_in(text: str) -> Shape | None:
    match = _SHAPE.fullmatch(unicodedata.normalize("NFKC", text).strip("()[] \t\r\n"))
    return (int(match[1]), int(match[2]), int(match[3])) if match else None


def parse_shape(shape: ShapeSource) -> Shape:
    """Three sizes, or "m,n,k" or "mxnxk". `Problem` checks the sizes themselves."""
    if isinstance(shape, str):
        if found := shape_in(shape):
            return found
    elif isinstance(shape, Iterable) and len(sizes := tuple(shape)) == 3:
        return sizes[0], sizes[1], sizes[2]
    raise InputError(f"The shape is {shape!r}, expected three whole numbers m,n,k such as 1024,1536,7168.")
