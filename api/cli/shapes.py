"""`blocktune shapes`."""

import csv
import sys
from typing import Annotated, Any

from typer import Option

from blocktune.cli.options import DTYPE_HELP, Model, ShapeFiles, Shapes, TensorParallel, Tokens, with_problem_flags
from blocktune.kernels.problem import PROBLEM_FIELDS
from blocktune.spaces.shapes import FORMULA_STARTS
from blocktune.spaces.workloads import requested_workloads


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
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["layer", "m", "n", "k", *stated])
    for workload in workloads:
        writer.writerow([_inert(workload.layer), *workload.shape, *map(workload.settings.get, stated)])


def _inert(text: str) -> str:
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text
