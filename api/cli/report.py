"""`blocktune report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from blocktune.cli.display import note
from blocktune.cli.output import check_output, write_output
from blocktune.kernels.vllm_gemm.config import VllmConfig


def report(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The page to write.")] = Path("report.html"),
) -> None:
    """Write one HTML page of all stored results, with plots. It opens without a network.

    Example: blocktune report -o report.html
    """
    import pandas as pd

    from blocktune.configs.table_file import table_paths
    from blocktune.results.exchange.writer import COLUMNS, best_records, flat_values
    from blocktune.results.report.page import page_html
    from blocktune.results.report.views import views_of
    from blocktune.results.store.benchmarks import every_benchmark
    from blocktune.results.store.trials import every_trial

    check_output(output, "html")
    unread: list[Path] = []
    trials = pd.DataFrame(flat_values(every_trial(unread)), columns=COLUMNS)
    views = views_of(trials, best_records(unread=unread), every_benchmark(unread))
    if table_paths("*", VllmConfig):
        note("The results of --target vllm are left out; blocktune export --format vllm writes those.")
    write_output(page_html(views), output, not views, unread)
    print(output)
