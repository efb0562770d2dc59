"""Parses a shape as users type it, and turns one row of a shape file, CSV or YAML, into a workload."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import out_dtype_name
from blocktune.kernels.gemm.problem import PROBLEM_FIELDS, Problem
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.spaces.text_file import errors_in, parse_json
from blocktune.spaces.values import UNSET, parse_like, plain, unescaped, whole_number

Shape = tuple[int, int, int]
ShapeSource = str | Sequence[int]
# In an export, a row with these is the result of another operation, and has no shape.
OTHER_OPERATION = frozenset(("op", "problem", "config"))
MAX_SHAPES = 50_000
Row = tuple[int, dict[str, str]]  # a line number, and the text in each column
SIZES = ("m", "n", "k")
SETTINGS = tuple(name for name in PROBLEM_FIELDS if name not in SIZES)
NAMES = (*SIZES, *SETTINGS, "b", "shape", "layer", "name")
# A row with this in its column "op" is a grouped problem, and has these settings too.
GROUPED = "grouped_gemm"
_EXAMPLE = GroupedProblem.create(2, 2, 2)
GROUPED_SETTINGS = tuple(name for name in _EXAMPLE.as_dict() if name not in PROBLEM_FIELDS)
_SEPARATOR = r"\s*[,x×]\s*"
_SHAPE = re.compile(_SEPARATOR.join([r"([-+]?\d{1,20})"] * 3), re.IGNORECASE)


@dataclass(frozen=True)
class Workload:
    """A shape to tune, with the name of its layer and the settings that its source states."""

    layer: str
    shape: Shape
    settings: Mapping[str, Any] = field(default_factory=dict)  # fields of a problem, `dtype` among them
    origin: str = field(default="", compare=False)  # for errors, such as "the shape file a.csv, line 3"
    is_grouped: bool = False

    def problem(self) -> Problem:
        with errors_in(self.origin):
            return (GroupedProblem if self.is_grouped else Problem).create(*self.shape, **self.settings)


def grouped_workload(layer: str, problem: GroupedProblem, origin: str = "") -> Workload:
    return Workload(layer, problem.shape, {"dtype": problem.dtype, **problem.unusual_settings()}, origin, True)


def shape_in(text: str) -> Shape | None:
    match = _SHAPE.fullmatch(unicodedata.normalize("NFKC", text).strip("()[] \t\r\n"))
    return (int(match[1]), int(match[2]), int(match[3])) if match else None


def parse_shape(shape: ShapeSource) -> Shape:
    """Parses three sizes, or text such as "1,2,3" or "1x2x3". `Problem` checks the sizes themselves."""
    if isinstance(shape, str):
        if found := shape_in(shape):
            return found
    elif isinstance(shape, Iterable) and len(sizes := tuple(shape)) == 3:
        return sizes[0], sizes[1], sizes[2]
    raise InputError(f"The shape is {shape!r}, expected three whole numbers m,n,k such as 1024,1536,7168.")


def workload_of(cells: dict[str, str], origin: str) -> Workload:
    layer = unescaped((cells.get("layer") or cells.get("name", "")).strip())
    with errors_in(origin):
        if is_grouped(cells):
            return grouped_workload(layer, _grouped_problem(cells), origin)
        workload = Workload(layer, _shape(cells), _settings(cells), origin)
    # With no dtype in the row, what is valid depends on the one that the caller gives.
    (workload if "dtype" in workload.settings else Workload(layer, workload.shape, {}, origin)).problem()
    return workload


def is_grouped(cells: Mapping[str, str]) -> bool:
    return plain(cells.get("op", "")) == GROUPED


def _grouped_problem(cells: dict[str, str]) -> GroupedProblem:
    if cells.get("problem"):  # as an export has it
        fields = parse_json(unescaped(cells["problem"]), "problem")
        if not isinstance(fields, dict) or not fields.keys() >= set(SIZES):
            raise InputError(f"problem is {cells['problem'][:80]!r}, expected it as blocktune export wrote it.")
        return GroupedProblem.create(**fields)
    own = {name: setting_of(name, cells.get(name, "")) for name in GROUPED_SETTINGS}
    if own["experts"] is None:
        raise InputError(f"experts is missing, expected their number in a row of {GROUPED}.")
    m, n, k = _shape(cells)
    return GroupedProblem.create(m, n, k, **_settings(cells), **own)


def setting_of(name: str, cell: str) -> Any:
    """Parses a setting's value, and returns None where the cell leaves it open."""
    text = plain(cell)
    # AITER's dtype column holds the torch type of an unquantized tensor, and says nothing about scales.
    if text in UNSET or (name == "dtype" and text in ("torch.bfloat16", "torch.float16", "torch.float32")):
        return None
    return out_dtype_name(text) if name == "out_dtype" else parse_like(name, cell, getattr(_EXAMPLE, name))


def _shape(cells: dict[str, str]) -> Shape:
    whole = shape_in(cells.get("shape", ""))
    if "shape" in cells and not any(cells.get(size) for size in SIZES):
        if whole is None:
            raise InputError(f"the shape is {cells['shape'][:80]!r}, expected m,n,k such as 1024,1536,7168.")
        return whole
    m, n, k = (whole_number(size, cells.get(size, "")) for size in SIZES)
    if whole not in (None, (m, n, k)):
        raise InputError(f"the shape is {cells['shape']!r} and m,n,k are {m},{n},{k}, expected them to agree.")
    return m, n, k


def _settings(cells: dict[str, str]) -> dict[str, Any]:
    settings = {name: setting_of(name, cells[name]) for name in SETTINGS if name in cells}
    # AITER calls the batch B.
    if plain(cells.get("b", "")) not in UNSET:
        batch = whole_number("B, the batch,", cells["b"])
        if settings.get("batch") not in (None, batch):
            raise InputError(f"B is {batch} and batch is {settings['batch']}, expected them to agree.")
        settings["batch"] = batch
    return {name: value for name, value in settings.items() if value is not None}
