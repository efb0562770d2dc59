"""Times `gemm` beside other libraries, for `blocktune bench`. Importing this module alone does not load torch."""

from dataclasses import dataclass, field

from blocktune.kernels.gemm.problem import Problem

OURS = "blocktune"


@dataclass(frozen=True)
class Comparison:
    """The benchmark's result for one problem. Each dict is keyed by the name of an implementation."""

    problem: Problem
    us: dict[str, float]
    left_out: dict[str, str] = field(default_factory=dict)  # why a baseline was not timed
    imprecise: dict[str, str] = field(default_factory=dict)  # how a timed baseline fails our check
    outside: int = 0  # the number of elements beyond a task's tolerance
