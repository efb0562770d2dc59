"""Text, times, axes and cards as the cells of an export or a landscape hold them."""

import contextlib
import json
import math
import re
from functools import lru_cache
from typing import Any

from blocktune.configs.records import stored_gpu
from blocktune.configs.user_tables import gpu_named
from blocktune.kernels.config import DEFAULTS, check_axis_value
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.shape_rows import UNSET, plain, truth, whole_number
from blocktune.spaces.shapes import from_inert, inert

CARD_COLUMNS = ("arch", "sms", "memory_gib", "l2_mib")
_TIME = re.compile(r"(?P<whole>\d+|[1-9]\d{0,2}(?P<mark>[,.' ])\d{3}(?:(?P=mark)\d{3})*)(?:[.,](?P<part>\d*))?")
# About one hash in 150 reads as a number, which a spreadsheet would round.
_NUMERIC_HASH = re.compile(r"(?=.{12}\Z)[0-9]+(e[0-9]+)?")
# What readers of CSV trim or refuse, and text that starts as such text does once it is escaped.
_FRAGILE = re.compile(r"""\A\s|\s\Z|[\r\0\x1a\ud800-\udfff]| \n|" +[,;|]|\A'\"""")


def escaped(text: str) -> str:
    """A cell that a spreadsheet neither runs nor rounds, and that `unescaped` gives back exactly."""
    cell = f"'{text}" if _reads_as_a_number(text) else str(inert(text))
    return "'" + json.dumps(text).replace(" ", r"\u0020") if _FRAGILE.search(cell) else cell


def unescaped(cell: str) -> str:
    if cell.startswith("'\""):
        with contextlib.suppress(ValueError):
            return json.loads(cell[1:])
    return cell.removeprefix("'") if _reads_as_a_number(cell) else from_inert(cell)


def _reads_as_a_number(text: str) -> bool:
    return bool(_NUMERIC_HASH.fullmatch(text.lstrip("'")))


def microseconds(name: str, cell: str) -> float | None:
    text = plain(cell).lstrip("'")
    if text in (*UNSET, "inf"):
        return None
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise InputError(f"{name} is {text!r}, which may be a decimal or thousands, expected a decimal point.")
    if match := _TIME.fullmatch(text):
        text = f"{match['whole'].replace(match['mark'] or ' ', '')}.{match['part'] or 0}"
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?", text) or not 0 < float(text) < math.inf:
        raise InputError(f"{name} is {cell[:80]!r}, expected a positive number.")
    return float(text)


@lru_cache(maxsize=4096)
def axis_value(axis: str, cell: str) -> Any:
    default = DEFAULTS[axis]
    if not cell:
        return default
    value = (
        plain(cell) if isinstance(default, str) else (truth if isinstance(default, bool) else whole_number)(axis, cell)
    )
    check_axis_value(axis, value)
    return value


def card_of(name: str, *figures: str) -> Gpu:
    """`figures` are the cells of `CARD_COLUMNS`. Without them, the card must be one that is known here."""
    if not figures or not all(figures):
        return gpu_named(name)
    sizes = {column: whole_number(column, cell) for column, cell in zip(CARD_COLUMNS[1:], figures[1:], strict=True)}
    return stored_gpu({"name": name, "arch": plain(figures[0]), **sizes})
