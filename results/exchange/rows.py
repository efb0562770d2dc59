"""The rows of an export as text, be it CSV or YAML."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from blocktune.configs.records import FORMAT_VERSION, require_format
from blocktune.kernels.errors import InputError
from blocktune.spaces.values import has_decimal_commas, unescaped, whole_number
from blocktune.spaces.workloads.columns import Row
from blocktune.spaces.workloads.csv_reader import csv_rows
from blocktune.spaces.yaml_file import events as yaml_events
from blocktune.spaces.yaml_file import line_of

# What a spreadsheet makes of a version or a hash: a number or a date. Twelve digits are a hash still.
_MANGLED = re.compile(
    r"(?![0-9]{12}\Z)[0-9][0-9,' ]*|[0-9]+[.,][0-9]+|[0-9][0-9.,]*e[-+][0-9]+|inf|#.*"
    r"|[0-9]+([-/])\w+\1[0-9].*|0[0-9]\.[0-9]+\.[0-9]+|[0-9]+\.[0-9]+\.(00|[0-9]{4})",
    re.IGNORECASE,
)


def csv_export_rows(text: str) -> Iterator[Row]:
    decimal_commas = has_decimal_commas(text)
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
        for name in filter(cells.__contains__, ("gpu", "triton", "kernel", "detail", "op", "problem", "config")):
            cells[name] = unescaped(cells[name])
        for name in filter(cells.__contains__, ("us", "best_us") if decimal_commas else ()):
            cells[name] = cells[name] if "." in cells[name] else cells[name].replace(",", ".")
        yield line, cells


def yaml_export_rows(text: str) -> Iterator[Row]:
    """Yields rows from the parser's events, since the document of a large export would take gigabytes."""
    events, formats = yaml_events(text), 0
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
    if not formats:
        raise InputError("there is no format, expected an export of blocktune's.")


def _items(events: Iterator[Any]) -> Iterator[Row]:
    while not isinstance(start := next(events), yaml.SequenceEndEvent):
        _expect(start, yaml.MappingStartEvent, "a row's columns and values")
        yield line_of(start), {key: _text(value) for key, value in _pairs(events)}


def _pairs(events: Iterator[Any]) -> Iterator[tuple[str, Any]]:
    while not isinstance(key := next(events), yaml.MappingEndEvent):
        yield _text(key), next(events)


def _text(event: Any) -> str:
    if not isinstance(event, yaml.ScalarEvent):
        _expect(event, yaml.ScalarEvent, "one plain value")
    return "" if event.value in ("null", "~") and not event.style else event.value


def _expect(event: Any, kind: type, expected: str) -> None:
    if not isinstance(event, kind):
        raise InputError(f"line {line_of(event)} is not as an export has it, expected {expected}.")
