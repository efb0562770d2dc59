"""Parses names, numbers and booleans as people and spreadsheets write them, and escapes text for CSV cells."""

import contextlib
import json
import re
import unicodedata
from decimal import Decimal

from blocktune.kernels.errors import InputError

UNSET = ("", "-", "~", "null", "none", "nan", "na", "n/a")
_BOOLS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_NUMBER = re.compile(
    r"(?P<whole>[-+]?\d{1,20}|[1-9]\d{0,2}(?P<mark>[,.'’_ ])\d{3}(?:(?P=mark)\d{3}){0,5}|(?=\.\d))"
    r"(?:(?!(?P=mark))[.,](?P<fraction>\d{0,30}))?(?P<exponent>e[-+]?\d{1,2})?",
    re.ASCII,
)
# Text such as 7,125 is a decimal in one country, and thousands in another.
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")

# A spreadsheet runs a formula, and rounds a hash that reads as a number. To us, "#" starts a comment.
_NEEDS_APOSTROPHE = re.compile(r"'*(?:[-=+@\t\r#]|(?=.{12}\Z)[0-9]+(e[0-9]+)?\Z)")
# Matches control characters, what CSV readers trim, a formula after a semicolon or newline, and our own prefix.
_NEEDS_JSON = re.compile(r"""[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff]|\A\s|\s\Z| \n|" +[,;|]|[;\n][\s"]*[-=+@]|\A'\"""")


def plain(text: str) -> str:
    """Returns the text in lower case, without padding or invisible characters."""
    visible = re.sub("[\ufeff\u200b-\u200f]", "", unicodedata.normalize("NFKC", text))
    return visible.strip().lower()


def name_of(heading: str) -> str:
    """Normalizes a heading by dropping case, a comment sign and a remark in brackets: "# M (tokens)" gives "m"."""
    words = re.split(r"[(\[]", plain(heading), maxsplit=1)[0].strip("#'\" ")
    return re.sub(r"[\s-]+", "_", words)


def parse_like(name: str, cell: str, example: object) -> object:
    """Parses the cell as a value of the example's type: a boolean, a whole number or a name."""
    if isinstance(example, bool):
        if plain(cell) not in _BOOLS:
            raise InputError(f"{name} is {cell[:80]!r}, expected true or false.")
        return _BOOLS[plain(cell)]
    return whole_number(name, cell) if isinstance(example, int) else plain(cell)


def number(cell: str) -> Decimal | None:
    """Parses a number in any usual notation. A lone point or comma is taken for the decimal mark."""
    if not (match := _NUMBER.fullmatch(_digits(cell))):
        return None
    whole = match["whole"].replace(match["mark"] or " ", "")
    return Decimal(f"{whole}.{match['fraction'] or ''}{match['exponent'] or ''}")


def whole_number(name: str, cell: str) -> int:
    if not (text := _digits(cell)):
        raise InputError(f"{name} is missing, expected a whole number.")
    if _AMBIGUOUS.fullmatch(text):
        if "." in text or text.endswith("000"):
            raise InputError(f"{name} is {text!r}, which may be a decimal or thousands, expected digits alone.")
        text = text.replace(",", "")
    value = number(text)
    # NumPy's 1.024000e+03 has every digit; a spreadsheet's 1.02E+03 has lost one.
    if value is None or value != int(value) or len(value.as_tuple().digits) <= value.adjusted():
        raise InputError(f"{name} is {cell.strip()[:80]!r}, expected a whole number.")
    return int(value)


def positive_number(name: str, cell: str) -> float:
    if "," in cell and _AMBIGUOUS.fullmatch(_digits(cell)):
        raise InputError(f"{name} is {cell!r}, which may be a decimal or thousands, expected a decimal point.")
    if (value := number(cell)) is None or value <= 0:
        raise InputError(f"{name} is {cell[:80]!r}, expected a positive number.")
    return float(value)


def _digits(cell: str) -> str:
    return plain(cell).strip("'\"")


def escaped(text: str) -> str:
    """Returns a CSV cell that neither a spreadsheet nor a terminal acts on, and that `unescaped` gives back exactly."""
    cell = f"'{text}" if _NEEDS_APOSTROPHE.match(text) else text
    if _NEEDS_JSON.search(cell):
        return "'" + json.dumps(text).replace('" ', r'"\u0020').replace(";", r"\u003b")
    return cell


def unescaped(cell: str) -> str:
    if cell.startswith("'\""):
        with contextlib.suppress(ValueError):
            return json.loads(cell[1:])
    return cell.removeprefix("'") if _NEEDS_APOSTROPHE.match(cell) else cell
