"""The text of a user's file."""

import gzip
import zlib
from pathlib import Path

from blocktune.kernels.errors import InputError

LARGEST_FILE_MIB = 16


def read_text(path: Path, kind: str, largest_mib: int = LARGEST_FILE_MIB) -> str:
    """The file may be gzipped. The limit is on what it holds."""
    import charset_normalizer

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
    # Tables of digits and punctuation look like noise to the library, so no amount of it rules an encoding out.
    readings = charset_normalizer.from_bytes(content, threshold=10, cp_isolation=["utf_8", "utf_16", "cp1252"])
    # Its own ranking may prefer Windows-1252, but text in that is almost never valid UTF-8 by chance.
    text = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if text is None:
        raise InputError(f"The {kind} {path} is not text, expected UTF-8, UTF-16 or Windows-1252.")
    return str(text)
