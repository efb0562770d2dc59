"""The rows of an export as text, be it CSV or YAML."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from blocktune.configs.records import FORMAT_VERSION, require_format
from blocktune.kernels.errors import InputError
from blocktune.results.cells import unescaped
from blocktune.spaces.shape_csv import csv_rows
from blocktune.spaces.shape_rows import Row, whole_number

# What a spreadsheet makes of a version or a hash: a number or a date. Twelve digits are a hash still.
_MANGLED = re.compile(
    r"(?![0-9]{12}\Z)[0-9][0-9,' ]*|[0-9]+[.,][0-9]+|[0-9][0-9.,]*e[-+][0-9]+|inf|#.*"
    r"|[0-9]+([-/])\w+\1[0-9].*|0[0-9]\.[0-9]+\.[0-9]+|[0-9]+\.[0-9]+\.(00|[0-9]{4})",
    re.IGNORECASE,
)
# One such cell shows that the file's commas are decimal ones, in 7,125 too.
_DECIMAL_COMMA = re.compile(r'[;\t"][0-9]+,(?:[0-9]{1,2}|[0-9]{4,})[;\t"]')


def csv_export_rows(text: str) -> Iterator[Row]:
    decimal_commas = _DECIMAL_COMMA.search(text)
    for line, cells in csv_rows(text, every_column=True):
        if "format" in cells:
            if not cells["format"]:
                raise InputError(f"line {line} has no format, its last value, and may have been cut short.")
            if cells["format"] != str(FORMAT_VERSION):
                require_format(whole_number("format", cells["format"]))
            del cells["format"]
        for name in filter(cells.__contains__, ("triton", "kernel")):
            if _MANGLED.fullmatch(cells[name]):
                raise InputError(
                    f"line {line} has {cells[name][:80]!r} for {name}, which a spreadsheet has made a number or a date "
                    "of, expected the export as it was written."
                )
        for name in filter(cells.__contains__, ("gpu", "triton", "kernel", "detail")):
            cells[name] = unescaped(cells[name])
        for name in filter(cells.__contains__, ("us", "best_us") if decimal_commas else ()):
            cells[name] = cells[name] if "." in cells[name] else cells[name].replace(",", ".")
        yield line, cells


def yaml_export_rows(text: str) -> Iterator[Row]:
    """From the parser's events: the document of a large export would take gigabytes."""
    events = iter(yaml.CSafeLoader(text).get_event, None)
    formats = 0
    try:
        for start in events:
            if isinstance(start, yaml.DocumentStartEvent):
                _expect(next(events), yaml.MappingStartEvent, "the keys format and results")
                for key, value in _pairs(events):
                    if key == "format":
                        require_format(whole_number(key, _text(value)))
                        formats += 1
                    elif key == "results":
                        _expect(value, yaml.SequenceStartEvent, "a list of rows")
                        yield from _items(events)
                    else:
                        raise InputError(f"there is the key {key[:80]!r}, expected an export's format and results.")
    except yaml.YAMLError as error:
        raise InputError(f"the text is not YAML: {' '.join(str(error).split())}.") from error
    if not formats:
        raise InputError("there is no format, expected an export of blocktune's.")


def _items(events: Iterator[Any]) -> Iterator[Row]:
    while not isinstance(start := next(events), yaml.SequenceEndEvent):
        _expect(start, yaml.MappingStartEvent, "a row's columns and values")
        pairs = [(key, _text(value)) for key, value in _pairs(events)]
        line, cells = start.start_mark.line + 1, dict(pairs)
        if len(cells) < len(pairs):
            raise InputError(f"the row at line {line} repeats a key, expected each once.")
        yield line, cells


def _pairs(events: Iterator[Any]) -> Iterator[tuple[str, Any]]:
    while not isinstance(key := next(events), yaml.MappingEndEvent):
        yield _text(key), next(events)


def _text(event: Any) -> str:
    if not isinstance(event, yaml.ScalarEvent):
        _expect(event, yaml.ScalarEvent, "one plain value")
    return "" if event.value in ("null", "~") and not event.style else event.value


def _expect(event: Any, kind: type, expected: str) -> None:
    if not isinstance(event, kind):
        raise InputError(f"line {event.start_mark.line + 1} is not as an export has it, expected {expected}.")
