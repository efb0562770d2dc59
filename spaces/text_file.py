"""The text of a user's file."""

import gzip
import zlib
from pathlib import Path

from blocktune.kernels.errors import InputError

MAX_FILE_MIB = 16


def read_text(path: Path, kind: str, largest_mib: int = MAX_FILE_MIB) -> str:
    """The file may be gzipped. The limit is on what it holds."""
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
