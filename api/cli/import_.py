"""The `import` command, which merges results from elsewhere and prints what changed."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from blocktune.cli.display import note, print_table
from blocktune.configs.paths import home
from blocktune.results.engines.importer import imports_folder
from blocktune.results.exchange.importer import import_paths
from blocktune.results.exchange.merge import Loss, Merged


def import_(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH...", help="An export, a store or a part of one, or an engine's config file or folder."),
    ],
) -> None:
    """Merge another machine's results, or take vLLM's or SGLang's config files as starting points.

    Example: blocktune import trials.csv
    """
    files, merged, benchmarks = import_paths(paths)
    if merged:
        _print_merged(merged)
    if benchmarks is not None:
        print(f"New results of blocktune bench: {benchmarks}.")
    for has_experts, sizes in ((False, ("n", "k")), (True, ("experts", "intermediate"))):
        if alike := [file for file in files if file.has_experts == has_experts]:
            rows = ([file.device, file.engine, *map(str, file.sizes), str(len(files[file]))] for file in alike)
            print_table(("device", "engine", *sizes, "configs"), rows, left=(0, 1))
    if files:
        note(f"Stored in {imports_folder()}. A search with --target vllm starts from them.")


def _cells(loss: Loss) -> list[str]:
    loser, whose = loss.loser, "yours" if loss.was_ours else "imported"
    us = f"{loser.outcome.us:g}" if loser.outcome.us else "-"
    why = f"It lost because {loss.reason}."
    return [str(loser.problem), loser.gpu.name, whose, us, loser.source, str(loser.config), why]


def _print_merged(merged: Merged) -> None:
    if merged.losses:
        print("These winners lost to another result, and are kept as trials:")
        print_table(("problem and config", "gpu", "whose", "µs", "source"), map(_cells, merged.losses), (0, 1, 2, 4))
    print(f"New trials: {merged.trials}. New winners: {len(merged.winners)}.")
    if merged.winners:
        note(f"Stored in {home()}. blocktune verify checks the winners on this machine.")
    elif merged.trials:
        note(f"Stored in {home()}. A search resumes from these trials.")
