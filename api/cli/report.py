"""`blocktune report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from blocktune.cli.display import note
from blocktune.cli.output import write_output
from blocktune.configs.home import home
from blocktune.spaces.knobs import Knobs


def report(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The page to write.")] = Path("report.html"),
) -> None:
    """Write one HTML page of all stored results, with plots. It opens without a network.

    Example: blocktune report -o report.html
    """
    from blocktune.configs.tables import table_paths
    from blocktune.results import load
    from blocktune.results.contests import every_contest
    from blocktune.results.export import best_records
    from blocktune.results.report.page import page_html
    from blocktune.results.report.views import views_of

    views = views_of(load(), best_records(), every_contest())
    write_output(page_html(views), output)
    print(output)
    if table_paths("*", Knobs):
        note("The results of --target vllm are left out; blocktune export --format vllm writes those.")
    elif not views:
        note(f"There are no results in {home()} yet; blocktune search makes them.")
