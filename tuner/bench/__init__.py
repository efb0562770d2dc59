"""Times `gemm` and `moe` beside other libraries, for `blocktune bench`. This module alone does not load torch."""

from dataclasses import dataclass, field

from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.grouped.problem import ExpertLayer

OURS = "blocktune"
# Qwen3-30B-A3B; DeepSeek-V3 over 8 GPUs by tensors, and over 32 by experts; gpt-oss-120b.
EXPERT_LAYERS = (
    ExpertLayer(128, 8, 2048, 768),
    ExpertLayer(256, 8, 7168, 256),
    ExpertLayer(8, 1, 7168, 2048),
    ExpertLayer(128, 4, 2880, 2880, "bf16xmxfp4", "gpt_oss", bias=True),
)
EXPERT_TOKENS = (1, 16, 128, 1024, 8192)


@dataclass(frozen=True)
class Comparison:
    """The benchmark's result for one problem. Each dict is keyed by the name of an implementation."""

    problem: Problem
    us: dict[str, float]
    left_out: dict[str, str] = field(default_factory=dict)  # why a baseline was not timed
    imprecise: dict[str, str] = field(default_factory=dict)  # how a timed baseline fails our check
    outside: int = 0  # the number of elements beyond a task's tolerance
    sustained_us: dict[str, float] = field(default_factory=dict)  # with no rests, for a large m


@dataclass(frozen=True)
class LayerComparison:
    """The benchmark's result for an expert layer at one token count."""

    layer: ExpertLayer
    tokens: int
    us: dict[str, float]  # of whole layers
    gemms_us: dict[str, float]  # of gate_up and down alone
    limit_us: float  # of the memory or of the tensor cores
    left_out: dict[str, str]
