"""The text of a user's file."""

from pathlib import Path

from blocktune.kernels.errors import InputError

LARGEST_FILE_MIB = 16


def read_text(path: Path, kind: str) -> str:
    import charset_normalizer

    try:
        with path.expanduser().open("rb") as stream:
            content = stream.read(LARGEST_FILE_MIB * 2**20 + 1)
    except OSError as error:
        raise InputError(f"Cannot read the {kind} {path}: {error.strerror}.") from error
    if len(content) > LARGEST_FILE_MIB * 2**20:
        raise InputError(f"The {kind} {path} is larger than {LARGEST_FILE_MIB} MiB, expected at most that.")
    # Tables of digits and punctuation look like noise to the library, so no amount of it rules an encoding out.
    text = charset_normalizer.from_bytes(content, threshold=10, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise InputError(f"The {kind} {path} is not text, expected UTF-8, UTF-16 or Windows-1252.")
    return str(text)
