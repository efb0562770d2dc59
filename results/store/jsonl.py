"""Reads and appends to files of JSON lines, whose last line a crash or a full disk may have cut short."""

import json
import logging
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from blocktune.configs.paths import replace_bytes, writing
from blocktune.configs.records import FORMAT_VERSION, require_format
from blocktune.kernels.errors import InputError, StoreError

T = TypeVar("T")
log = logging.getLogger("blocktune")


def json_line(fields: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT_VERSION, **fields}).encode() + b"\n"


def fields_of(line: bytes, path: Path) -> dict[str, Any]:
    """Parses one line. A line of another format version is not damaged, so it raises and is not skipped."""
    stored = json.loads(line)
    if not isinstance(stored, dict) or "format" not in stored:
        raise InputError("it has no format.")
    try:
        require_format(stored["format"])
    except InputError as error:
        raise StoreError(f"Cannot read {path}: {error}") from error
    return stored


def append_line(path: Path, line: bytes) -> None:
    with writing(path):
        with path.open("a+b") as stream:
            size = stream.seek(0, os.SEEK_END)
            torn = size > 0 and os.pread(stream.fileno(), 1, size - 1) != b"\n"
        try:
            with path.open("ab") as stream:
                stream.write(b"\n" * torn + line)
        except OSError:  # A full disk may have taken a part of the line.
            os.truncate(path, size)
            raise


def surround(path: Path, content: bytes, before: Iterable[bytes], after: Iterable[bytes] = ()) -> None:
    """Rewrites a file that holds `content`, with further lines before and after it. Call it while `writing`."""
    torn = bool(content) and not content.endswith(b"\n")
    replace_bytes(path, b"".join([*before, content, b"\n" * torn, *after]))


def content_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from error


def parsed_lines(content: bytes, path: Path, parse: Callable[[bytes], T], unread: list[Path] | None = None) -> list[T]:
    """Parses the valid lines, and names the others in one warning.

    The path is added to `unread` if a result is lost. A line that a crash cut short does not count as one.
    """
    valid, damaged = [], {}
    for number, line in enumerate(content.splitlines(), 1):
        try:
            if line.strip():
                valid.append(parse(line))
        except (ValueError, KeyError, TypeError, RecursionError):
            damaged[number] = line
    if damaged:
        log.warning("Skipped line %s of %s: cut short or damaged.", ", ".join(map(str, list(damaged)[:10])), path)
    cut_short = (line.startswith(b"{") and line.count(b"{") > line.count(b"}") for line in damaged.values())
    if unread is not None and not all(cut_short):
        unread.append(path)
    return valid
