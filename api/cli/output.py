"""Writes what a command has made to the file that `-o` names."""

import gzip
import os
import re
from collections.abc import Sequence
from pathlib import Path

from typer import echo

from blocktune.cli.display import note
from blocktune.configs.paths import home, replace_bytes
from blocktune.kernels.errors import InputError, StoreError

# With some that we do not write, so that no file gets a name that misleads its reader.
_FORMATS = "csv yaml html json tsv xls xlsx parquet pdf png db sqlite zip xz bz2 zst"
_SUFFIX_FORMATS = {f".{name}": name for name in _FORMATS.split()} | {".yml": "yaml", ".htm": "html", ".jsonl": "optuna"}
_STORE_FOLDERS = ("configs", "trials", "contests", "vllm", "ops")
_TABLE_OR_TRIALS = re.compile(rb"""^["']?entries["']?\s*:|^{"format": ?\d""", re.MULTILINE)


def format_named_by(output: Path | None) -> str | None:
    return _SUFFIX_FORMATS.get(Path(output.name.lower().removesuffix(".gz")).suffix) if output else None


def check_output(output: Path | None, format: str) -> None:
    """Refuses a name that says another format, and a file that holds a home's results or would be read as such."""
    if output is None:
        return
    if format_named_by(output) not in (None, format):
        raise InputError(f"The format is {format}, and the name {output} says another, expected a name that agrees.")
    target = Path(os.path.realpath(output.expanduser()))
    in_home = any(target.is_relative_to(os.path.realpath(home() / folder)) for folder in _STORE_FOLDERS)
    if (in_home and target.suffix in (".yaml", ".jsonl")) or _TABLE_OR_TRIALS.search(_start_of(target)):
        raise InputError(f"{output} is a place of stored tables or trials, expected another file for the output.")


def write_output(text: str, output: Path | None, empty: bool, unread: Sequence[Path]) -> None:
    """Writes to standard output if there is no path. A write that fails leaves an earlier file as it was.

    So does an `empty` text, or one that lacks the results in `unread`.
    """
    content = text.encode()  # UTF-8 in any locale
    lack = _lack(unread) if unread else f"There are no results to write in {home()}" if empty else ""
    try:
        if output is None:
            echo(content, nl=False)
        else:
            output = output.expanduser()
            content = gzip.compress(content, 6, mtime=0) if output.suffix.lower() == ".gz" else content
            if lack and output.is_file() and output.read_bytes() not in (b"", content):
                raise StoreError(f"{lack}, so {output} is left as it was.")
            _write(content, output)
    except BrokenPipeError:  # A reader such as head has had enough, which Typer takes quietly.
        raise
    except OSError as error:
        raise StoreError(f"Cannot write {output or 'the export'}: {error.strerror}.") from error
    require_all_read(unread)
    if empty:
        note(f"{lack}; blocktune search makes them.")


def require_all_read(unread: Sequence[Path]) -> None:
    if unread:
        raise StoreError(f"{_lack(unread)}, so the output lacks them; mend or delete what is damaged.")


def _lack(unread: Sequence[Path]) -> str:
    return f"Results in {unread[0]}{f' and {len(unread) - 1} more places' if unread[1:] else ''} cannot be read"


def _write(content: bytes, output: Path) -> None:
    if output.exists() and not (output.is_file() and os.access(output, os.W_OK)):
        output.write_bytes(content)  # A device, a pipe or a protected file must not be replaced.
    else:
        output.parent.mkdir(parents=True, exist_ok=True)
        replace_bytes(output.resolve(), content)


def _start_of(path: Path) -> bytes:
    # Unlike Path's methods, these do not raise for a name that is too long or a folder that is closed to us.
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113
        return b""
    with path.open("rb") as stream:
        return stream.read(2**16)
