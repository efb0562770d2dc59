"""Reads a user's file as text or JSON, and adds the place of a fault to error messages."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from blocktune.kernels.errors import InputError

MAX_FILE_MIB = 16


def read_text(path: Path, kind: str, largest_mib: int = MAX_FILE_MIB) -> str:
    """Reads a file in any common encoding, gzipped or not. `kind` names it in errors; the limit is on its content."""
    from bs4 import UnicodeDammit

    try:
        with path.expanduser().open("rb") as stream:
            unpacked = gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(b"\x1f\x8b") else stream
            content = unpacked.read(largest_mib * 2**20 + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"Cannot unpack the {kind} {path}: {error}.") from error
    except OSError as error:
        raise InputError(f"Cannot read the {kind} {path}: {error.strerror}.") from error
    if len(content) > largest_mib * 2**20:
        raise InputError(f"The {kind} {path} is larger than {largest_mib} MiB, expected at most that.")
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text[:1024]:
        raise InputError(f"The {kind} {path} is not text, expected UTF-8, Windows-1252, or UTF-16 with its mark.")
    return text


def parse_json(text: str, name: str = "the text", **options: Any) -> Any:
    try:
        return json.loads(text, **options)
    except InputError:  # A hook among the options may raise this, which is a ValueError too.
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not JSON: {error}.") from error


@contextmanager
def errors_in(place: str, kind: type[InputError] = InputError) -> Iterator[None]:
    """Starts the message of any `InputError` with "In <place>, ", unless the place is empty."""
    try:
        yield
    except InputError as error:
        raise kind(f"In {place}, {error}" if place else str(error)) from error
