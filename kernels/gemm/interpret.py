"""The jobs that run inside the interpreter's process."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import torch
from triton.runtime import interpreter

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import Operands, random_operands
from blocktune.kernels.gemm.launch import can_address, launch
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.reference import Reference
from blocktune.kernels.gpus import INTERPRETER


def multiply(operands: Operands, config: Config) -> torch.Tensor:
    """The config is one from `for_interpreter`."""
    if not can_address(operands, config, INTERPRETER):
        config = replace(config, pipeline="pointer")
    with warnings.catch_warnings(action="ignore"):  # numpy's, about NaN and overflow, which a GPU does not give.
        launch(operands, config, INTERPRETER)
    return operands.out


def mismatch(problem: Problem, config: Config) -> str | None:
    """What a portable config gets wrong on random operands, or None."""
    return mismatch_of(problem, lambda operands: multiply(operands.with_weight_layout(config.weight_layout), config))


def mismatch_of(problem: Problem, run: Callable[[Operands], object]) -> str | None:
    operands = random_operands(problem, "cpu")
    operands.out.fill_(torch.nan)
    run(operands)
    return Reference.from_operands(operands).mismatch(operands.out)


def allow_new_numpy() -> None:
    """Triton 3.6 takes a loop bound with int() of a one-element array, which numpy 2.4 refuses."""
    patch_tensor = interpreter._patch_lang_tensor

    def patch_tensor_and_index(tensor: Any, scope: Any) -> None:
        patch_tensor(tensor, scope)
        scope.set_attr(tensor, "__index__", lambda self: int(self.handle.data.item()))

    interpreter._patch_lang_tensor = patch_tensor_and_index
