"""What the names and values in one row of a shape file mean, be it CSV or YAML."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import out_dtype_name
from blocktune.kernels.problem import PROBLEM_FIELDS
from blocktune.spaces.shapes import Shape, Workload, error_in, from_inert, shape_in

# A line number, and the text under each known name.
Row = tuple[int, dict[str, str]]
SIZES = ("m", "n", "k")
SETTINGS = tuple(name for name in PROBLEM_FIELDS if name not in SIZES)
NAMES = (*SIZES, *SETTINGS, "shape", "layer", "name")

_TRUTHS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
UNSET = ("", "-", "~", "null", "none", "nan", "na", "n/a")
_PLAIN = re.compile(r"([-+]?[0-9]{1,20})(?:[.,]0+)?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,.'’_ ])[0-9]{3}(?:\2[0-9]{3}){0,3})(?:(?!\2)[.,]0+)?")
_SCIENTIFIC = re.compile(r"[0-9]\.[0-9]{1,30}e\+?[0-9]{1,2}")
# A decimal in one country, and thousands in another.
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3}|,000)")


def name_of(heading: str) -> str:
    """Letter case, a comment sign and a remark in brackets are no part of a name: "# M (tokens)" is "m"."""
    words = re.split(r"[(\[]", plain(heading), maxsplit=1)[0].strip("#'\" ")
    return re.sub(r"[\s-]+", "_", words)


def workload_of(cells: dict[str, str], origin: str) -> Workload:
    layer = from_inert(cells.get("layer", cells.get("name", "")).strip())
    try:
        workload = Workload(layer, _shape(cells), _settings(cells), origin)
    except InputError as error:
        raise error_in(origin, error) from error
    # With no dtype in the row, what is valid depends on the one that the caller gives.
    (workload if "dtype" in workload.settings else Workload(layer, workload.shape, {}, origin)).problem()
    return workload


def plain(text: str) -> str:
    visible = re.sub("[\ufeff\u200b-\u200f]", "", unicodedata.normalize("NFKC", text))
    return visible.strip().lower()


def _shape(cells: dict[str, str]) -> Shape:
    if "shape" in cells and not all(size in cells for size in SIZES):
        if (shape := shape_in(cells["shape"])) and not any(size in cells for size in SIZES):
            return shape
        raise InputError(f"the shape is {cells['shape'][:80]!r}, expected m,n,k such as 1024,1536,7168 and no more.")
    m, n, k = (whole_number(size, cells.get(size, "")) for size in SIZES)
    return m, n, k


def _settings(cells: dict[str, str]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for name in filter(cells.__contains__, SETTINGS):
        text = plain(cells[name])
        # AITER's dtype column holds the torch type of an unquantized tensor, and says nothing about scales.
        if text in UNSET or (name == "dtype" and text in ("torch.bfloat16", "torch.float16", "torch.float32")):
            continue
        if name in ("batch", "group_n", "group_k"):
            settings[name] = whole_number(name, cells[name])
        elif name in ("fnuz", "prepared", "exact"):
            settings[name] = truth(name, cells[name])
        else:
            settings[name] = out_dtype_name(text) if name == "out_dtype" else text
    return settings


def truth(name: str, cell: str) -> bool:
    if plain(cell) not in _TRUTHS:
        raise InputError(f"{name} is {cell[:80]!r}, expected true or false.")
    return _TRUTHS[plain(cell)]


def whole_number(name: str, cell: str) -> int:
    text = plain(cell).strip("'\"")
    if not text:
        raise InputError(f"{name} is missing, expected a whole number.")
    if _AMBIGUOUS.fullmatch(text):
        raise InputError(f"{name} is {text!r}, which may be a decimal or thousands, expected digits alone.")
    if match := _PLAIN.fullmatch(text):
        return int(match[1])
    if match := _GROUPED.fullmatch(text):
        return int(match[1].replace(match[2], ""))
    if _SCIENTIFIC.fullmatch(text):
        number = Decimal(text)
        # NumPy's 1.024000e+03 has every digit; a spreadsheet's 1.02E+03 has lost one.
        if number == int(number) and len(number.as_tuple().digits) > number.adjusted():
            return int(number)
    raise InputError(f"{name} is {cell.strip()[:80]!r}, expected a whole number.")
