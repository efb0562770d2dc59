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
    experts: flags.Experts = None,
    ep: flags.ExpertParallel = None,
    m: flags.Tokens = None,
    max_m: Annotated[int | None, Option(help="Also cover every m up to this one, for each weight.")] = None,
    form: flags.Form = None,
    dtype: flags.DtypeOfShapes = None,
    gpu: flags.GpuName = None,
    **settings: Any,
) -> None:
    """Compile the kernels that these shapes will launch, into Triton's cache. It needs no GPU.

    Example: blocktune warmup --shapes best.csv --gpu h100
    """
    from triton import knobs

    sources = [*(shapes or ()), *(files or ())]
    request = {"model": model, "tp": tp, "experts": experts, "ep": ep, "form": form, **settings}
    count = blocktune.warmup(sources, dtype, m=m, max_m=max_m, gpu=gpu, **request)
    print(f"Binaries in {knobs.cache.dir}: {count}.")
