"""`blocktune lookup`."""

import json
from typing import Annotated, Any

from typer import Option

from blocktune._problems import find_operation, typed_problems
from blocktune.cli.options import Dtype, GpuName, Json, Op, with_problem_flags
from blocktune.configs.lookup import choose
from blocktune.configs.tables import gpu_named
from blocktune.kernels.errors import InputError
from blocktune.spaces.workloads.shapes import parse_shape


@with_problem_flags
def lookup(
    shape: Annotated[str | None, Option(metavar="M,N,K", help="out[m,n] = A[m,k] · B[n,k]ᵀ.")] = None,
    dtype: Dtype = "fp8",
    gpu: GpuName = None,
    as_json: Json = False,
    op: Op = None,
    fields: Annotated[str | None, Option("--problem", metavar="NAME=VALUE,...", help="A problem of that --op.")] = None,
    **settings: Any,
) -> None:
    """Show the config that gemm would use, and why.

    Example: blocktune lookup --shape 1024,1536,7168 --dtype fp8 --json
    """
    if (shape is None) == (fields is None):
        raise InputError("Expected either --shape, or --problem beside an --op of your own.")
    asked = fields or dict(zip("mnk", parse_shape(shape or ""), strict=True), dtype=dtype, **settings)
    [problem], card = typed_problems(find_operation(op), asked), gpu_named(gpu)
    choice = choose(problem, card)
    if as_json:
        found = {"config": choice.config.as_dict(), "problem": problem.as_dict(), "gpu": card.name}
        print(json.dumps(vars(choice) | found, indent=2))
    else:
        print(f"{problem} on {card.name}\n{choice.config}\n{choice.source}{', stale' * choice.stale}: {choice.reason}")
