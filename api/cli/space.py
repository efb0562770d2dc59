"""`blocktune space`."""

import json
from typing import Any

from blocktune.cli.display import print_table
from blocktune.cli.options import Dtype, GpuName, Json, Shape, SpaceFile, with_problem_flags
from blocktune.configs.lookup import gpu_named
from blocktune.kernels.config import AXES
from blocktune.kernels.problem import Problem
from blocktune.spaces.normalize import normalized
from blocktune.spaces.points import axes_without_effect, legal_points
from blocktune.spaces.space import Space
from blocktune.spaces.workloads import parse_shape


@with_problem_flags
def space(
    shape: Shape,
    dtype: Dtype = "fp8",
    file: SpaceFile = None,
    gpu: GpuName = None,
    as_json: Json = False,
    **settings: Any,
) -> None:
    """Show the axes, how many points are legal, and why the others are not.

    Example: blocktune space --shape 16,7168,2048 --dtype fp8
    """
    problem, card, chosen = Problem.of(*parse_shape(shape), dtype, **settings), gpu_named(gpu), Space.of(file)
    points, idle = legal_points(chosen, problem, card), axes_without_effect(chosen, problem, card)
    values = points.values()
    coordinates = {axis: normalized(values[axis]).tolist() for axis in AXES}
    rejected = dict(points.rejected.most_common())
    if as_json:
        axes = {axis: {"values": values[axis], "normalized": coordinates[axis]} for axis in AXES}
        summary = {"legal": len(points.legal), "rejected": rejected, "axes": axes, "no_effect": idle}
        print(json.dumps(summary | {"problem": problem.as_dict(), "gpu": card.name}, indent=2))
        return

    def cells(axis: str) -> list[str]:
        if axis in idle:
            return [axis, "no effect here", ""]
        return [axis, ", ".join(map(str, values[axis])), ", ".join(f"{at:.2g}" for at in coordinates[axis])]

    print(f"{problem} on {card.name}: {len(points.legal)} legal points, {points.rejected.total()} rejected\n")
    if points.legal:
        print_table(("axis", "legal values", "normalized"), map(cells, AXES), left=(0, 1, 2))
        print()
    if rejected:
        print_table(("rejected", "because"), ([str(count), reason] for reason, count in rejected.items()), left=(1,))
