"""Writes what a command has made to the file that `-o` names."""

import os
from pathlib import Path

from typer import echo

from blocktune.configs.home import replace_text
from blocktune.kernels.errors import StoreError


def write_output(text: str, output: Path | None) -> None:
    """With no path, to standard output. A write that fails leaves an earlier file as it was."""
    try:
        if output is None:
            echo(text.encode(), nl=False)  # UTF-8 in any locale
        elif output.exists() and not (output.is_file() and os.access(output, os.W_OK)):
            # A device, a pipe or a protected file must not be replaced.
            output.write_text(text, encoding="utf-8")
        else:
            output.parent.mkdir(parents=True, exist_ok=True)
            replace_text(output.resolve(), text)
    except BrokenPipeError:  # A reader such as head has had enough, which Typer takes quietly.
        raise
    except OSError as error:
        raise StoreError(f"Cannot write {output or 'the export'}: {error.strerror}.") from error
