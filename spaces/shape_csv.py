"""Finds the header and the rows of a table of shapes."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from blocktune.kernels.errors import InputError
from blocktune.spaces.shape_rows import NAMES, SIZES, Row, name_of
from blocktune.spaces.shapes import shape_in

# The space is last, since a title may well have the words m, n and k.
DELIMITERS = ",;\t| "
LAST_HEADER_LINE = 200
MOST_LINES = 2**20

_TOTAL = re.compile(r"(grand |sub-?)?totals?:?", re.IGNORECASE)
_THREE_NUMBERS = re.compile(r"\d[,;|x×\s]+\d+[,;|x×\s]+\d")


def csv_rows(text: str, every_column: bool = False) -> Iterator[Row]:
    """Without `every_column`, a row has only the cells that say something about a problem."""
    lines = list(islice(io.StringIO(text, newline=None), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise InputError(f"there are over {MOST_LINES:,} lines, expected at most that many.")
    # A column of whole shapes is the weaker sign of a header: a title may be the one word "Shape".
    for wanted in (set(SIZES), {"shape"}):
        for delimiter in DELIMITERS:
            for at, line in enumerate(lines[:LAST_HEADER_LINE]):
                cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
                if wanted <= set(map(name_of, cells)) and (len(cells) > 1 or delimiter == " "):
                    table = len(cells) > 1
                    return _table_rows(lines, at, delimiter, every_column) if table else _bare_rows(lines, at + 1)
    return _bare_rows(lines, 0)


def _table_rows(lines: list[str], start: int, delimiter: str, every_column: bool) -> Iterator[Row]:
    header: list[str] = []
    for line, cells in _records(lines, start, delimiter):
        filled = [cell for cell in cells if cell]
        # Files that were joined have a header each.
        if not header or ({"m", "n", "k"} <= {cell.lower().lstrip("\ufeff") for cell in filled}):
            header = [name_of(cell) for cell in cells]
            wanted = dict.fromkeys(filter(None, header) if every_column else NAMES)
            _require_once(wanted, header, line)
        elif not filled or cells[0].startswith("#") or _is_remark(filled, header):
            continue
        elif any(cells[len(header) :]):
            raise InputError(
                f"line {line} has {len(cells)} values, expected the header's {len(header)}: "
                f"{delimiter.join(cells)[:80]!r}."
            )
        else:
            padded = cells + [""] * len(header)
            yield line, {name: cell for name, cell in zip(header, padded, strict=False) if name in wanted}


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
    """Without the padding after a closing quote, which strict CSV forbids."""
    line = line.expandtabs(1).strip() if delimiter == " " else line.rstrip(" \n\x1a")
    return re.sub(f'" +(?={re.escape(delimiter)})', '"', line) + "\n"


def _require_once(names: Iterable[str], header: list[str], line: int) -> None:
    for name in names:
        if header.count(name) > 1:
            raise InputError(f"line {line} has {header.count(name)} columns named {name}, expected one.")


def _is_remark(filled: list[str], header: list[str]) -> bool:
    """A spreadsheet's sums, a rule, or words alone in their row: a section's name, a footnote."""
    if _TOTAL.fullmatch(filled[0]) or all(re.fullmatch(r":?[-=]+:?|```\w*", cell) for cell in filled):
        return True
    return "m" in header and len(filled) == 1 and filled[0][0].isalpha() and not _THREE_NUMBERS.search(filled[0])


def _bare_rows(lines: list[str], start: int) -> Iterator[Row]:
    """With no header, each line is a shape as it would be typed."""
    for number, line in enumerate(lines[start:], start + 1):
        if text := line.partition("#")[0].strip(',;" \t\n'):
            shape = shape_in(text[:200]) or shape_in(",".join(text[:200].replace(";", " ").split()))
            if shape is None or len(text) > 200:
                raise InputError(
                    f"no header names the columns m, n and k, and line {number} is {text[:80]!r}, "
                    "expected such a header or one m,n,k on each line."
                )
            yield number, dict(zip(SIZES, map(str, shape), strict=True))
