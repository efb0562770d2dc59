"""`blocktune lookup`."""

import json
from dataclasses import asdict
from typing import Any

from blocktune.cli.options import Dtype, GpuName, Json, Shape, with_problem_flags
from blocktune.configs.lookup import choose
from blocktune.configs.tables import gpu_named
from blocktune.kernels.gemm.problem import Problem
from blocktune.spaces.workloads.shapes import parse_shape


@with_problem_flags
def lookup(shape: Shape, dtype: Dtype = "fp8", gpu: GpuName = None, as_json: Json = False, **settings: Any) -> None:
    """Show the config that gemm would use, and why.

    Example: blocktune lookup --shape 1024,1536,7168 --dtype fp8 --json
    """
    problem, card = Problem.create(*parse_shape(shape), dtype, **settings), gpu_named(gpu)
    choice = choose(problem, card)
    if as_json:
        print(json.dumps(asdict(choice) | {"problem": problem.as_dict(), "gpu": card.name}, indent=2))
    else:
        print(f"{problem} on {card.name}\n{choice.config}\n{choice.source}{', stale' * choice.stale}: {choice.reason}")
