"""`blocktune report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from blocktune.cli.output import check_output, write_output
from blocktune.configs.paths import stored_operations
from blocktune.configs.table_file import best_records


def report(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The page to write.")] = Path("report.html"),
) -> None:
    """Write one HTML page of all stored results, with plots. It opens without a network.

    Example: blocktune report -o report.html
    """
    from blocktune.results.report.page import page_html
    from blocktune.results.report.views import views_of
    from blocktune.results.store.benchmarks import every_benchmark
    from blocktune.results.store.trials import every_trial

    check_output(output, "html")
    unread: list[Path] = []
    trials = [trial for op in stored_operations() for trial in every_trial(op, unread)]
    winners = [winner for op in stored_operations() for winner in best_records(op, unread)]
    views = views_of(trials, winners, every_benchmark(unread))
    write_output(page_html(views), output, not views, unread)
    print(output)
