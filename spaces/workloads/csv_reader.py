"""Reads the rows of a CSV table of shapes or results, as people and spreadsheets write them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from blocktune.kernels.errors import InputError
from blocktune.spaces.values import name_of
from blocktune.spaces.workloads.shapes import NAMES, SIZES, Row, Shape, shape_in

# The space is last, since a title may well have the words m, n and k.
DELIMITERS = ",;\t| "
LAST_HEADER_LINE = 200
MAX_LINES = 2**20

_TOTAL = re.compile(r"(grand |sub-?)?totals?:?", re.IGNORECASE)
_THREE_NUMBERS = re.compile(r"\d[,;|x×\s]+\d+[,;|x×\s]+\d")
_NOTE = re.compile(r"(note|comment|remark|description)s?")


def csv_rows(text: str, every_column: bool = False) -> Iterator[Row]:
    """Yields each row's cells by column. `every_column` is for a table of results, all of whose columns count."""
    lines = _lines(text)
    start, delimiter = _find_header(lines)
    for number, line in enumerate(lines[: max(start, 0)], 1):
        numbers = sum(cell.strip(' "\n').isdigit() for cell in re.split(r"[,;\t|]", line))
        if not line.lstrip().startswith("#") and (numbers >= len(SIZES) or _bare_shape(line)):
            raise InputError(f"line {number} has a shape above the header, expected the header first.")
    return _table_rows(lines, start, delimiter, every_column) if delimiter else _bare_rows(lines, start + 1)


def last_header(text: str) -> tuple[list[str], str]:
    """Returns the columns and the delimiter that a row at the end of the text would be read with."""
    lines = _lines(text)
    start, delimiter = _find_header(lines)
    if not delimiter:
        return list(SIZES), ","
    headers = [cells for at, cells in _records(lines, start, delimiter) if at == start + 1 or _is_header(cells)]
    return [name_of(cell) for cell in headers[-1]], delimiter


def _lines(text: str) -> list[str]:
    lines = list(islice(io.StringIO(text, newline=None), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise InputError(f"there are over {MAX_LINES:,} lines, expected at most that many.")
    return lines


def _find_header(lines: list[str]) -> tuple[int, str]:
    """Returns the header's index, or -1, and its delimiter, or "" where each line is one shape."""
    # A column of whole shapes is the weaker sign of a header: a title may be the one word "Shape".
    for wanted in (set(SIZES), {"shape"}):
        for delimiter in DELIMITERS:
            for at, line in enumerate(lines[:LAST_HEADER_LINE]):
                cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
                if wanted <= set(map(name_of, cells)) and (len(cells) > 1 or delimiter == " "):
                    return at, delimiter if len(cells) > 1 else ""
    return -1, ""


def _is_header(cells: list[str]) -> bool:
    """Tells whether a row is a further header, as in files that were concatenated."""
    return {"m", "n", "k"} <= {cell.lower().lstrip("\ufeff") for cell in cells}


def _table_rows(lines: list[str], start: int, delimiter: str, every_column: bool) -> Iterator[Row]:
    header: list[str] = []
    for line, cells in _records(lines, start, delimiter):
        if not header or _is_header(cells):
            header = [name_of(cell) for cell in cells]
            for name, count in Counter(header).items():
                if count > 1 and name and (every_column or name in NAMES):
                    raise InputError(f"line {line} has {count} columns named {name}, expected one.")
            continue
        row = dict(zip(header, cells + [""] * len(header), strict=False))
        if _is_remark(line, cells, row):
            continue
        if any(cells[len(header) :]):
            raise InputError(
                f"line {line} has {len(cells)} values, expected the header's {len(header)}: "
                f"{delimiter.join(cells)[:80]!r}."
            )
        if delimiter == "," and not every_column:
            _refuse_split_number(line, row)
        yield line, {name: cell for name, cell in row.items() if name and (cell or every_column or name in NAMES)}


def _records(lines: list[str], start: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or a quote that is never closed would swallow the rows below it.
    stripped = (_tidy(line, delimiter) for line in lines[start:])
    reader = csv.reader(stripped, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line} is not CSV: {error}.") from error


def _tidy(line: str, delimiter: str) -> str:
    """Drops the padding after a closing quote, which strict CSV forbids."""
    line = line.expandtabs(1).strip() if delimiter == " " else line.rstrip(" \n\x1a")
    return re.sub(f'" +(?={re.escape(delimiter)})', '"', line) + "\n"


def _is_remark(line: int, cells: list[str], row: dict[str, str]) -> bool:
    """Tells whether a row holds no data: it is empty, a comment, a spreadsheet's totals, a rule or only words."""
    if not (filled := [cell for cell in cells if cell]):
        return True
    if cells[0].startswith("#"):
        first, *others = row
        is_comment = re.match(r"#(\s|$|\d[\dx]*$)" if first in (*SIZES, "shape", "b") else r"#(\s|$)", cells[0])
        if not is_comment and any(row[name][:1].isdigit() for name in others if name in (*SIZES, "shape")):
            raise InputError(
                f"line {line} starts with {cells[0][:80]!r}, which may be a comment or a value, "
                "expected a space after a comment's # or an apostrophe before a name's."
            )
        return True
    if _TOTAL.fullmatch(filled[0]) or all(re.fullmatch(r":?[-=]+:?|```\w*", cell) for cell in filled):
        return True
    return "m" in row and len(filled) == 1 and filled[0][0].isalpha() and not _THREE_NUMBERS.search(filled[0])


def _refuse_split_number(line: int, row: dict[str, str]) -> None:
    """Raises where an unquoted 7,168 has left a leading zero, or has pushed a size into a column of notes."""
    for name, after in pairwise(row):
        if name in SIZES and re.fullmatch(r"[1-9]\d{0,2},\d{3}", joined := f"{row[name]},{row[after]}"):
            spilled = any(
                size in SIZES and (not note or _NOTE.fullmatch(note)) and row[note].isdigit()
                for size, note in pairwise(row)
            )
            if spilled or row[after].startswith("0"):
                raise InputError(f"line {line} has {joined}, which may be one number, expected it without a comma.")


def _bare_shape(line: str) -> Shape | None:
    text = line.partition("#")[0].strip(',;" \t\n')
    return None if len(text) > 200 else shape_in(text) or shape_in(",".join(text.replace(";", " ").split()))


def _bare_rows(lines: list[str], start: int) -> Iterator[Row]:
    """Reads a file with no header, where each line is one shape."""
    for number, line in enumerate(lines[start:], start + 1):
        if text := line.partition("#")[0].strip(',;" \t\n'):
            if (shape := _bare_shape(text)) is None:
                raise InputError(
                    f"no header names the columns m, n and k, and line {number} is {text[:80]!r}, "
                    "expected such a header or one m,n,k on each line."
                )
            yield number, dict(zip(SIZES, map(str, shape), strict=True))
