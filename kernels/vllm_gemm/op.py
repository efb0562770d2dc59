"""The engines' dense kernel as an operation: vLLM's own where it is installed, or else our copy of its design."""

import logging
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from blocktune.kernels.cost_model import CostModel
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.op import ScaledMatmul, size_classes
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Inputs, Operation, Versions
from blocktune.kernels.runtime.compat import triton_version
from blocktune.kernels.vllm_gemm.base import PointerModel, VllmOperation, installed_kernels, takes_fnuz, why_redundant
from blocktune.kernels.vllm_gemm.config import BLOCK, PARAMS, VllmConfig, has_vllm

if TYPE_CHECKING:
    from blocktune.kernels.runtime.call import Call

log = logging.getLogger("blocktune")

KERNELS = {"vllm": "vLLM's own dense kernel", "design": "blocktune's kernel of vLLM's design"}
MAX_MATRIX = 2**31  # The kernel's offsets are 32-bit.


class VllmProblem(Problem):
    @property
    def op(self) -> Operation:
        return VLLM_GEMM

    @property
    def equivalents(self) -> tuple[Self, ...]:
        return ()


class VllmGemm(VllmOperation, ScaledMatmul):
    kernel_version = "design-7a65d8403427"  # of our copy
    folder = "vllm"
    # What vLLM runs where it has no file. Its group is 32, and a smaller one does the same at a small m.
    default_axes = MappingProxyType(dict(zip(PARAMS, [(64,), (128,), (128,), (32, 16, 1), (4,), (2,)], strict=True)))

    def versions(self) -> Versions:
        return Versions(triton_version(), (has_vllm() and _installed_version()) or self.kernel_version)

    def parse_problem(self, fields: Mapping[str, Any]) -> Problem:
        return VllmProblem.create(**fields)

    def kernel_name(self, versions: Versions) -> str:
        return KERNELS.get(versions.kernel.partition("-")[0], versions.kernel)

    def problem_like(self, problem: Any, gpu: Gpu) -> Problem:
        m, n, k = problem.shape
        theirs = VllmProblem.create(m, n, k, "fp8", out_dtype=problem.out_dtype, fnuz=takes_fnuz(gpu))
        for name, value in problem.as_dict().items():
            if value != (expected := getattr(theirs, name)) and (name, value) != ("fnuz", False):
                raise InputError(f"{name} is {value!r} in {problem}, expected {expected!r} for the target vllm.")
        if max(m * n, m * k, n * k) >= MAX_MATRIX:
            raise InputError(f"{problem} is too large for the target vllm, expected matrices under 2³¹ elements.")
        return theirs

    def why_not_tried(self, problem: Problem, config: VllmConfig, gpu: Gpu) -> str | None:
        return why_redundant(config, problem.m, problem.row_tiles(config.BLOCK_SIZE_M))

    def why_unverifiable(self, versions: Versions) -> str | None:
        theirs, ours = self.kernel_name(versions), self.kernel_name(self.versions())
        return None if theirs == ours else f"It is for {theirs}, and {ours} is the one here."

    def specialization(self, problem: Problem) -> Hashable:
        """vLLM's own kernel is also specialized on m, and on the strides of the scales."""
        further = [problem.m, ceil_div(problem.k, BLOCK)] if has_vllm() else []
        return super().specialization(problem), size_classes(further)

    def cost_model(self, configs: Sequence[VllmConfig], kind: Problem, gpu: Gpu) -> CostModel:
        return PointerModel(configs, kind, gpu)

    def interpreter_case(self, problem: Problem, config: VllmConfig) -> tuple[Problem, VllmConfig]:
        """Shrinks the shape, and avoids what the interpreter gets wrong: fnuz types, and rounding to bf16."""
        m, n, k = config.tile
        return replace(problem, m=m + 3, n=n + 5, k=k + 32, fnuz=False, out_dtype="fp16"), VllmConfig(m, n, k)

    def make_inputs(self, problem: Problem, device: str) -> Inputs:
        from blocktune.kernels.vllm_gemm.installed import usable_kernel

        # Found here, since importing vLLM can take longer than a trial may. The interpreter runs our copy.
        return super().make_inputs(problem, device) | {"kernel": None if device == "cpu" else usable_kernel()}

    def reference(self, inputs: Inputs) -> Mapping[str, Any]:
        return super().reference({name: value for name, value in inputs.items() if name != "kernel"})

    def calls(self, inputs: Inputs, config: VllmConfig, gpu: Gpu) -> Sequence["Call"]:
        from blocktune.kernels.gemm.inputs import Operands
        from blocktune.kernels.vllm_gemm.installed import installed_call
        from blocktune.kernels.vllm_gemm.kernel import design_call

        kernel = (tensors := dict(inputs)).pop("kernel")
        operands = Operands(**tensors)
        return [installed_call(kernel, operands, config) if kernel else design_call(operands, config)]


@cache
def _installed_version() -> str | None:
    version, fault = installed_kernels()[VLLM_GEMM.name]
    if fault:
        log.warning("%s; using %s instead.", fault, KERNELS["design"])
    return version


VLLM_GEMM = VllmGemm("vllm_gemm")
