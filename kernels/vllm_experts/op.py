"""The engines' expert kernel as an operation. A trial launches the installed vLLM's kernel for both GEMMs."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from blocktune.kernels.base_types import checked_fields
from blocktune.kernels.cost_model import CostModel
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.cost_model import floor_us
from blocktune.kernels.gemm.op import require_memory, size_classes
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Inputs, Versions
from blocktune.kernels.runtime.compat import triton_version
from blocktune.kernels.vllm_experts.problem import ExpertsProblem
from blocktune.kernels.vllm_gemm.base import PointerModel, VllmOperation, installed_kernels, takes_fnuz, why_redundant
from blocktune.kernels.vllm_gemm.config import BLOCK, VllmConfig
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM

if TYPE_CHECKING:
    from blocktune.kernels.checking import Checker
    from blocktune.kernels.runtime.call import Call


class _LayerModel(PointerModel):
    def row_tiles(self, problem: Any) -> np.ndarray:
        return problem.mean_row_tiles(self.axes["tile_m"])

    def microseconds(self, problem: Any) -> np.ndarray:
        return np.add(*map(super().microseconds, problem.gemms))


class VllmExperts(VllmOperation):
    kernel_version = "none"  # where there is no usable vLLM

    def require_installed(self) -> None:
        if fault := installed_kernels()[self.name].fault:
            raise InputError(f"{fault}, and blocktune has no copy of its expert kernel.")

    def versions(self) -> Versions:
        return Versions(triton_version(), installed_kernels()[self.name].version or self.kernel_version)

    def kernel_name(self, versions: Versions) -> str:
        return "vLLM's own expert kernel"

    def parse_problem(self, fields: Mapping[str, Any]) -> ExpertsProblem:
        return ExpertsProblem.create(**checked_fields("problem", fields))

    def problem_like(self, problem: ExpertsProblem, gpu: Gpu) -> ExpertsProblem:
        fnuz = takes_fnuz(gpu)
        if problem.fnuz and not fnuz:
            raise InputError(f"fnuz is True in {problem}, expected False for the target vllm.")
        return replace(problem, fnuz=fnuz)

    def require_tunable(self, problem: ExpertsProblem, gpu: Gpu) -> None:
        self.require_installed()
        require_memory(problem, sum(gemm.bytes_to_check for gemm in problem.gemms), gpu)

    def untuned_config(self, problem: ExpertsProblem, gpu: Gpu) -> VllmConfig:
        """Returns what vLLM 0.26 and 0.36 run where they have no file."""
        m = problem.m
        width, stages = (BLOCK, 2) if gpu.chip.backend == "hip" else (64 if m <= 8 else BLOCK, 4 if m <= 4 else 3)
        return VllmConfig(16 if m <= 64 else 64, width, BLOCK, 1 if m <= 16 else 32, 4, stages)

    def why_not_tried(self, problem: ExpertsProblem, config: VllmConfig, gpu: Gpu) -> str | None:
        height = config.BLOCK_SIZE_M
        # Each group is another binary, and all that it changes is which tiles share a weight in L2.
        if config.GROUP_SIZE_M > 1 and problem.m <= height:
            return "no expert has two tiles of rows to group"
        rows = ceil_div(problem.rows, problem.all_experts)
        return why_redundant(config, rows, ceil_div(problem.padded_rows(height), height))

    def specialization(self, problem: ExpertsProblem) -> Hashable:
        """Triton specializes on the rows and the padded rows. Any tile of a multiple of 16 rows pads them alike."""
        return problem.weight, problem.is_sorted, size_classes([problem.rows, problem.padded_rows(16)])

    def cost_model(self, configs: Sequence[VllmConfig], kind: ExpertsProblem, gpu: Gpu) -> CostModel:
        return _LayerModel(configs, kind.dense.kind, gpu)

    def flops(self, problem: ExpertsProblem) -> int:
        return sum(gemm.flops for gemm in problem.gemms)

    def bytes_moved(self, problem: ExpertsProblem) -> int:
        return sum(gemm.bytes_moved for gemm in problem.gemms)

    def floor_us(self, problem: ExpertsProblem, gpu: Gpu) -> float:
        return sum(floor_us(gemm, gpu) for gemm in problem.gemms)

    def interpreter_case(self, problem: ExpertsProblem, config: VllmConfig) -> tuple[ExpertsProblem, VllmConfig]:
        """Shrinks the layer. It keeps what decides the kernel's path: the sort, and which tiles divide the sizes."""
        hidden, intermediate = ((size - 1) % 256 + 1 for size in (problem.hidden, problem.intermediate))
        m, experts = (config.BLOCK_SIZE_M + 3, 3) if problem.is_sorted else (1, 8)
        small = ExpertsProblem(m, experts, 2, hidden, intermediate, min(problem.ep, 2), problem.gated, problem.bias)
        return small, VllmConfig(*config.tile, config.GROUP_SIZE_M)

    def make_inputs(self, problem: ExpertsProblem, device: str) -> Inputs:
        from blocktune.kernels.vllm_experts.inputs import trial_inputs
        from blocktune.kernels.vllm_experts.installed import experts_module

        experts_module()  # Imported here, since that can take longer than a trial may.
        return trial_inputs(problem, device)

    def input_sets(self, inputs: Inputs, count: int) -> list[Inputs]:
        from blocktune.kernels.vllm_experts.inputs import input_sets

        return input_sets(inputs, count)

    def checker(self, inputs: Inputs) -> "Checker":
        from blocktune.kernels.vllm_experts.inputs import ExpertsChecker

        return ExpertsChecker(inputs)

    def calls(self, inputs: Inputs, config: VllmConfig, gpu: Gpu) -> Sequence["Call"]:
        from blocktune.kernels.vllm_experts.installed import expert_calls

        return expert_calls(inputs, config, gpu)


VLLM_EXPERTS = VllmExperts("vllm_experts")
ENGINE_OPERATIONS = VLLM_GEMM, VLLM_EXPERTS  # what the target vllm tunes
