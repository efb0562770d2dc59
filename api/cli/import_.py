"""`blocktune import`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from blocktune.cli.display import note, print_table
from blocktune.configs.paths import home

if TYPE_CHECKING:
    from blocktune.results.exchange.merge import Merged


def import_(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH...", help="An export, a store or a part of one, or an engine's config file or folder."),
    ],
) -> None:
    """Merge another machine's results, or take vLLM's or SGLang's config files as starting points.

    Example: blocktune import trials.csv
    """
    from blocktune.results.engines.importer import imports_folder
    from blocktune.results.exchange.importer import import_paths

    files, merged, benchmark_times = import_paths(paths)
    if merged:
        _print_merged(merged)
    if benchmark_times is not None:
        print(f"New results of blocktune bench: {benchmark_times}.")
    if files:
        rows = ([f.device, f.engine, str(f.n), str(f.k), str(len(entries))] for f, entries in files.items())
        print_table(("device", "engine", "n", "k", "configs"), rows, left=(0, 1))
        note(f"Stored in {imports_folder()}. A search with --target vllm starts from them.")


def _print_merged(merged: "Merged") -> None:
    if merged.losses:
        rows = (
            [
                str(loser.problem),
                loser.gpu.name,
                "yours" if was_ours else "imported",
                f"{loser.outcome.us:g}" if loser.outcome.us else "-",
                loser.source,
                str(loser.config),
                f"It lost because {reason}.",
            ]
            for loser, was_ours, reason in merged.losses
        )
        print("These winners lost to another result, and are kept as trials:")
        print_table(("problem and config", "gpu", "whose", "µs", "source"), rows, left=(0, 1, 2, 4))
    print(f"New trials: {merged.trials}. New winners: {len(merged.winners)}.")
    if merged.winners:
        note(f"Stored in {home()}. blocktune verify checks the winners on this machine.")
    elif merged.trials:
        note(f"Stored in {home()}. A search resumes from these trials.")
