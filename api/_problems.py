"""What `search` and `warmup` are asked to work on: shapes, or the layers of a converted model."""

from typing import TYPE_CHECKING, Any

import blocktune
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.problem import Problem
from blocktune.spaces.workloads.request import requested_problems

if TYPE_CHECKING:
    from torch.nn import Module


def module_among(*sources: Any) -> "Module | None":
    """Known by a method, since a search for shapes starts without torch."""
    return next((source for source in sources if hasattr(source, "named_modules")), None)


def asked_problems(
    shapes: Any, dtype: str | None, task: str | None, *, model: Any = None, tp: int | None = None, m: Any = None,
    **settings: Any,
) -> list[Problem]:  # fmt: skip
    """As `requested_problems`, but `shapes` or `model` may be a torch module, whose layers then say all but `m`."""
    module = module_among(shapes, model)
    if module is None:
        return requested_problems(shapes, dtype, task, model=model, tp=tp, m=m, **settings)
    others = {"model": model} if module is shapes else {"shapes": shapes or None}
    for name, value in (others | {"task": task, "tp": tp} | settings).items():
        if value is not None:
            raise InputError(f"{name} is given beside a torch module, expected only m, since its layers say the rest.")
    problems = blocktune.nn.workloads.held_problems(module, m)
    if wrong := {problem.dtype for problem in problems if dtype not in (None, problem.dtype)}:
        raise InputError(f"dtype is {dtype!r}, expected none, since the model has layers of {min(wrong)}.")
    return problems


def follow_tables(*sources: Any) -> None:
    """A search may choose another layout for a weight, and its configs serve only a weight that has it."""
    if (module := module_among(*sources)) is not None:
        for layer in blocktune.nn.workloads.converted_layers(module):
            layer._follow_tables()
