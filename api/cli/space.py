"""`blocktune space`."""

import json
from collections import Counter
from typing import Any

from blocktune.cli.display import print_table, print_wrapped
from blocktune.cli.options import Dtype, GpuName, Json, Shape, SpaceFile, with_problem_flags
from blocktune.configs.tables import gpu_named
from blocktune.kernels.gemm.aliases import problems_in
from blocktune.kernels.gemm.config import AXES
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.space import axes_without_effect
from blocktune.kernels.operation import Points
from blocktune.spaces.encoding import normalized
from blocktune.spaces.space import Space
from blocktune.spaces.workloads.shapes import parse_shape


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
    card, chosen = gpu_named(gpu), Space.create(file)
    problems = problems_in(chosen.given, [Problem.create(*parse_shape(shape), dtype, **settings)])
    each = [chosen.points(problem, card) for problem in problems]
    legal = tuple(config for points in each for config in points.legal)
    points = Points(legal, sum((points.rejected for points in each), Counter()))
    idle = axes_without_effect(chosen.buildable(problems[0].kind, card).legal, chosen.given, problems[0], card)
    values = {axis: sorted({getattr(config, axis) for config in legal}) for axis in AXES}
    coordinates = {axis: normalized(values[axis]).tolist() for axis in AXES}
    rejected = dict(points.rejected.most_common())
    advice = [chosen.why_empty(problem, card) for problem, own in zip(problems, each, strict=True) if not own.legal]
    if as_json:
        summary = {
            "legal": len(legal),
            "rejected": rejected,
            "axes": {axis: {"values": values[axis], "normalized": coordinates[axis]} for axis in AXES},
            "no_effect": idle,
            "advice": advice,
            "problems": [problem.as_dict() for problem in problems],
            "gpu": card.name,
        }
        print(json.dumps(summary, indent=2))
        return

    def cells(axis: str) -> list[str]:
        if axis in idle:
            return [axis, "no effect here", ""]
        return [axis, ", ".join(map(str, values[axis])), ", ".join(f"{at:.2g}" for at in coordinates[axis])]

    named = " and ".join(map(str, problems))
    print_wrapped(f"{named} on {card.name}: {len(legal)} legal points, {points.rejected.total()} rejected")
    print()
    if legal:
        print_table(("axis", "legal values", "normalized"), map(cells, dict.fromkeys([*AXES, *idle])), left=(0, 1, 2))
        print()
    if rejected:
        print_table(("rejected", "because"), ([str(count), reason] for reason, count in rejected.items()), left=(1,))
    for sentence in advice:
        print_wrapped(sentence)
