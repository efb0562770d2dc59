"""The command that compiles kernels into Triton's cache, as when an image is built."""

from typing import Annotated, Any

from typer import Option

import blocktune
from blocktune.cli import flags


@flags.with_problem_flags
def warmup(
    shapes: flags.Shapes = None,
    files: flags.ShapeFiles = None,
    model: flags.Model = None,
    tp: flags.TensorParallel = None,
    m: flags.Tokens = None,
    dtype: Annotated[str | None, Option(help=f"{flags.DTYPE_HELP} Default: the file's or model's, or fp8.")] = None,
    gpu: flags.GpuName = None,
    **settings: Any,
) -> None:
    """Compile the kernels that these shapes will launch, into Triton's cache. It needs no GPU.

    Example: blocktune warmup --shapes best.csv --gpu h100
    """
    from triton import knobs

    count = blocktune.warmup([*(shapes or ()), *(files or ())], dtype, model=model, tp=tp, m=m, gpu=gpu, **settings)
    print(f"Binaries in {knobs.cache.dir}: {count}.")
