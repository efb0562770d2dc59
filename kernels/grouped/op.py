"""The grouped GEMM as an operation. It has the dense GEMM's configs, less those that its kernels lack."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from blocktune.kernels.cost_model import CostModel
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.gemm.op import Gemm
from blocktune.kernels.gemm.plan import PANEL_BYTES, repacked_operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import MIB, Gpu
from blocktune.kernels.grouped.cost_model import GroupedCostModel
from blocktune.kernels.grouped.problem import SKEWS, GroupedProblem
from blocktune.kernels.operation import Axes, Inputs, Points

if TYPE_CHECKING:
    from blocktune.kernels.checking import Checker
    from blocktune.kernels.runtime.call import Call

# Weights up to this size are copied for each set of inputs, or a timing would find them in L2.
SMALL_WEIGHTS = 256 * MIB
# The axes that the grouped kernels do not read, or whose other values they lack.
_FIXED_AXES = {
    "stream_k": (0,), "group_m": (8,), "preshuffle": (False,), "a_preshuffle_quant": (False,),
    "b_preshuffle_quant": (False,), "prefetch": (0,), "expand_in_loop": (False,),
}  # fmt: skip


class GroupedGemm(Gemm):
    kernel_version = "grouped-2"
    folder = "ops/grouped_gemm"
    # The prior was fitted to searches of experts, and can rank more values than the dense model can.
    default_axes = {axis: Gemm.default_axes[axis] for axis in ("warp_tile_m", "unroll", "reduction_strategy")} | {
        "tile_m": (16, 32, 48, 64, 80, 96, 128, 144, 192, 256),
        "split_k": (1, 2, 3, 4, 8),
    }
    example_problem = GroupedProblem.create(2, 2, 2).as_dict()
    worker_modules = ("blocktune.kernels.grouped.launch", "blocktune.kernels.grouped.reference")

    def parse_problem(self, fields: Mapping[str, Any]) -> GroupedProblem:
        return GroupedProblem.create(**fields)

    def configs(self, kind: Any, gpu: Gpu, overrides: Sequence[Axes]) -> Points:
        own: dict[str, tuple[Any, ...]] = {**_FIXED_AXES, "fragments": (self.weight_layout(kind, gpu).fragments,)}
        one_row = [] if kind.is_sorted else [{"tile_m": (16,)}]
        points = super().configs(kind, gpu, [own, *overrides, *one_row])
        reasons = [_why_unbuildable(kind, config, gpu) for config in points.legal]
        points.rejected.update(filter(None, reasons))
        return replace(points, legal=tuple(c for c, reason in zip(points.legal, reasons, strict=True) if not reason))

    def why_illegal(self, problem: Any, config: Config, gpu: Gpu) -> str | None:
        return _why_unbuildable(problem, config, gpu) or super().why_illegal(problem, config, gpu)

    def weight_layout(self, problem: Problem, gpu: Gpu, chosen: Config | None = None) -> WeightLayout:
        return super().weight_layout(problem, gpu)

    def cost_model(self, configs: Sequence[Config], kind: Problem, gpu: Gpu) -> CostModel:
        return GroupedCostModel(configs, kind, gpu)

    def interpreter_case(self, problem: Any, config: Config) -> tuple[Problem, Config] | None:
        if not (case := super().interpreter_case(problem, config)):
            return None
        rows = 2 * config.tile_m + 4 if problem.is_sorted else 4
        return replace(problem, m=rows, n=case[0].n, k=case[0].k, experts=3, top_k=2, ep=1), case[1]

    def make_inputs(self, problem: Any, device: str) -> Inputs:
        from blocktune.kernels.grouped.inputs import trial_operands

        return vars(trial_operands(problem, device))

    def input_sets(self, inputs: Inputs, count: int) -> list[Inputs]:
        """Gives each set a routing of its own: as many uniform ones as skewed ones."""
        from blocktune.kernels.grouped.inputs import GroupedOperands, random_ids, routed

        shared = {} if inputs["b"].nbytes <= SMALL_WEIGHTS else {name: inputs[name] for name in ("b", "b_scale")}
        own = {name: value for name, value in inputs.items() if name not in shared}
        routings = (random_ids(own["problem"], at, own["a"].device) for at in range(1, count + -count % len(SKEWS)))
        return [inputs, *(vars(routed(GroupedOperands(**self.copy_inputs(own) | shared), ids)) for ids in routings)]

    def reference(self, inputs: Inputs) -> Mapping[str, Any]:
        from blocktune.kernels.grouped.inputs import GroupedOperands
        from blocktune.kernels.grouped.reference import grouped_reference

        return {"out": grouped_reference(GroupedOperands(**inputs))}

    def checker(self, inputs: Inputs) -> "Checker":
        from blocktune.kernels.grouped.inputs import GroupedOperands
        from blocktune.kernels.grouped.reference import GroupedChecker

        return GroupedChecker(GroupedOperands(**inputs))

    def prepare(self, inputs: Inputs, config: Config) -> Inputs:
        from blocktune.kernels.grouped.inputs import laid_out

        if not inputs["problem"].prepared:
            return inputs
        b, b_scale = laid_out(inputs["b"], inputs["b_scale"], inputs["problem"].dtype, config.weight_layout)
        return inputs | {"b": b, "b_scale": b_scale}

    def calls(self, inputs: Inputs, config: Config, gpu: Gpu) -> Sequence["Call"]:
        from blocktune.kernels.grouped.inputs import GroupedOperands
        from blocktune.kernels.grouped.launch import calls

        return calls(GroupedOperands(**inputs), config, gpu)


def _why_unbuildable(problem: GroupedProblem, config: Any, gpu: Gpu) -> str | None:
    if config.pipeline == "tma":
        return "the portable grouped kernel loads by pointers"
    if config.stream_k or config.a_preshuffle_quant or config.reduction_strategy == "atomic":
        return "a grouped GEMM has no stream-K, no a_preshuffle_quant and no atomic reduction"
    if config.pipeline == "specialized":
        if any(repacked_operands(problem, config, gpu)):
            return "the specialized grouped kernel takes FP8, or with swap bf16 times FP4"
        if problem.order == "indexed" and config.tile_k * problem.a.element.bits < 8 * PANEL_BYTES:
            return "rows are gathered 128 bytes at a time"
    return None


GROUPED_GEMM = GroupedGemm("grouped_gemm")
