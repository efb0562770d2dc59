"""`blocktune import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from blocktune.cli.display import note, print_table


def import_(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="A config file, or a folder that holds some.")],
) -> None:
    """Take vLLM's or SGLang's config files as starting points for search --target vllm.

    Example: blocktune import ./configs
    """
    from blocktune.results.imports import import_files, imports_folder

    files = import_files(paths)
    rows = ([file.device, file.engine, str(file.n), str(file.k), str(len(entries))] for file, entries in files.items())
    print_table(("device", "engine", "n", "k", "configs"), rows, left=(0, 1))
    note(f"Stored in {imports_folder()}. A search with --target vllm starts from them.")
