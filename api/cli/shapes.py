"""`blocktune shapes`."""

import csv
import io
from typing import Annotated, Any

from typer import Option, echo

from blocktune.cli.options import DTYPE_HELP, Model, ShapeFiles, Shapes, TensorParallel, Tokens, with_problem_flags
from blocktune.kernels.gemm.problem import PROBLEM_FIELDS
from blocktune.spaces.values import escaped
from blocktune.spaces.workloads.request import requested_workloads


@with_problem_flags
def shapes(
    shapes: Shapes = None,
    files: ShapeFiles = None,
    model: Model = None,
    tp: TensorParallel = None,
    m: Tokens = None,
    dtype: Annotated[str | None, Option(help=f"{DTYPE_HELP} Default: the file's or the model's.")] = None,
    **settings: Any,
) -> None:
    """List the shapes of a file or a model, as CSV that --shapes reads.

    Example: blocktune shapes --model deepseek-ai/DeepSeek-V3 --tp 8 --m 1,16,128
    """
    sources = [*(shapes or ()), *(files or ())]
    workloads = requested_workloads(sources, dtype, None, model=model, tp=tp, m=m, **settings)
    # A setting that nobody stated gets no column, so that a flag can still set it when the list is read back.
    stated = [name for name in PROBLEM_FIELDS if any(name in workload.settings for workload in workloads)]
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(["layer", "m", "n", "k", *stated])
    for workload in workloads:
        writer.writerow([escaped(workload.layer), *workload.shape, *map(workload.settings.get, stated)])
    # UTF-8 in any locale, since this is a file's content.
    echo(table.getvalue().encode(errors="replace"), nl=False)
