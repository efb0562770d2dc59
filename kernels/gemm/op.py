"""The block-scaled GEMM as an operation. Its methods for workers import torch only when they run."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from blocktune.kernels.cost_model import Columns, CostModel
from blocktune.kernels.errors import InputError, TooLargeError
from blocktune.kernels.gemm import constraints
from blocktune.kernels.gemm.aliases import AXIS_MODELS
from blocktune.kernels.gemm.config import DEFAULTS, Config, WeightLayout
from blocktune.kernels.gemm.cost_model import TILING, GemmCostModel, floor_us
from blocktune.kernels.gemm.plan import FEW_ROWS
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.space import buildable_configs, builtin_axes
from blocktune.kernels.gpus import GIB, Gpu
from blocktune.kernels.operation import Axes, Inputs, Operation, Points

if TYPE_CHECKING:
    from blocktune.kernels.checking import Checker
    from blocktune.kernels.runtime.call import Call


class ScaledMatmul(Operation):
    """What our GEMM and vLLM's have in common: the problem, its inputs and its reference."""

    table_fields = ("dtype",)

    def flops(self, problem: Problem) -> int:
        return problem.flops

    def bytes_moved(self, problem: Problem) -> int:
        return problem.bytes_moved

    def floor_us(self, problem: Problem, gpu: Gpu) -> float:
        return floor_us(problem, gpu)

    def require_tunable(self, problem: Problem, gpu: Gpu) -> None:
        if problem.is_empty:
            raise InputError(f"{problem} has nothing to multiply, expected sizes from 1 up.")
        require_memory(problem, problem.bytes_to_check, gpu)

    def specialization(self, problem: Problem) -> Hashable:
        """Returns what Triton specializes on: which sizes and strides are 1, and which are multiples of 16."""
        sizes = [
            problem.n,
            problem.k,
            problem.k // 2,
            problem.out_n,
            *[problem.m] * (problem.layout[0] == "c" or problem.batch > 1),
        ]
        return problem.kind, problem.batch > 1, size_classes(sizes), problem.float_input and problem.m <= FEW_ROWS

    def make_inputs(self, problem: Problem, device: str) -> Inputs:
        from blocktune.kernels.gemm.inputs import Operands, random_operands

        return vars(Operands.placeholder(problem) if device == "meta" else random_operands(problem, device))

    def reference(self, inputs: Inputs) -> Mapping[str, Any]:
        from blocktune.kernels.gemm.inputs import Operands
        from blocktune.kernels.gemm.reference import gemm_reference

        return {"out": gemm_reference(Operands(**inputs))}


class Gemm(ScaledMatmul):
    # Change it whenever a config would run other code or another grid than before. A test of digests detects that.
    kernel_version = "gemm-2"
    folder = ""
    axis_models = AXIS_MODELS
    example_problem, example_config = Problem.create(2, 2, 2).as_dict(), DEFAULTS
    default_axes = builtin_axes("untuned")
    family_axes, tiling_axes = ("pipeline",), TILING
    worker_modules = ("blocktune.kernels.gemm.launch", "blocktune.kernels.gemm.reference")

    def parse_problem(self, fields: Mapping[str, Any]) -> Problem:
        return Problem.create(**fields)

    def parse_config(self, fields: Mapping[str, Any]) -> Config:
        return Config.from_dict(fields)

    def configs(self, kind: Problem, gpu: Gpu, overrides: Sequence[Axes]) -> Points:
        return buildable_configs(kind, gpu, overrides)

    def why_illegal(self, problem: Problem, config: Config, gpu: Gpu) -> str | None:
        return constraints.why_illegal(problem, config, gpu)

    def why_not_tried(self, problem: Problem, config: Config, gpu: Gpu) -> str | None:
        return constraints.why_unfit(problem, config, gpu) or constraints.why_redundant(problem, config, gpu)

    def weight_layout(self, problem: Problem, gpu: Gpu, chosen: Config | None = None) -> WeightLayout:
        if chosen is None:
            return WeightLayout(fragments=problem.prepared and problem.b.element.bits == 4 and gpu.chip.wgmma)
        # A weight with no scales has none to reorder.
        return chosen.weight_layout._replace(b_preshuffle_quant=chosen.b_preshuffle_quant and bool(problem.b.scale))

    def features(self, columns: Columns) -> Columns:
        """Merges warp_m and warp_n into `warps`, since only their product matters."""
        others = {axis: column for axis, column in columns.items() if axis not in ("warp_m", "warp_n")}
        return others | {"warps": columns["warp_m"] * columns["warp_n"]}

    def cost_model(self, configs: Sequence[Config], kind: Problem, gpu: Gpu) -> CostModel:
        return GemmCostModel(configs, kind, gpu)

    def interpreter_case(self, problem: Problem, config: Config) -> tuple[Problem, Config] | None:
        """Shrinks the shape to just over a tile each way, with a step for each split of k and any legal tail."""
        if config.pipeline == "specialized":  # Gluon does not run there.
            return None
        k = config.tile_k * config.split_k + (32 if config.pad_k else config.tile_k)
        small = replace(
            problem, m=config.tile_m + 3, n=config.tile_n + 5 + problem.is_gated, k=k, batch=min(problem.batch, 2)
        )
        return small, replace(config, dependent_launch=False)

    def checker(self, inputs: Inputs) -> "Checker":
        from blocktune.kernels.gemm.reference import QuantizedChecker

        if inputs["out_scale"] is None:
            return super().checker(inputs)
        return QuantizedChecker(self.reference(inputs)["out"], inputs["problem"].out_format)

    def prepare(self, inputs: Inputs, config: Config) -> Inputs:
        from blocktune.kernels.gemm.inputs import Operands

        return vars(Operands(**inputs).with_weight_layout(config.weight_layout))

    def calls(self, inputs: Inputs, config: Config, gpu: Gpu) -> Sequence["Call"]:
        from blocktune.kernels.gemm.inputs import Operands
        from blocktune.kernels.gemm.launch import calls

        return calls(Operands(**inputs), config, gpu)


def require_memory(problem: object, needed_bytes: int, gpu: Gpu) -> None:
    if (needed := needed_bytes / GIB) > gpu.memory_gib:
        raise TooLargeError(
            f"{problem} is too large: tuning it needs {needed:,.0f} GiB, and {gpu.name} has {gpu.memory_gib} GiB."
        )


def size_classes(sizes: Iterable[int]) -> Hashable:
    return tuple((size == 1, size % 16 == 0) for size in sizes)


GEMM = Gemm("gemm")
