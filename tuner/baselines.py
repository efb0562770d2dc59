"""The Triton kernels that the benchmark tunes and times beside the peers."""

from collections.abc import Callable
from typing import Any, NamedTuple

from blocktune.kernels.calls import Call
from blocktune.kernels.config import Config
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operands import Operands
from blocktune.spaces.knobs import Knobs
from blocktune.tuner.scaled_dot import scaled_dot_call
from blocktune.tuner.serving_design import serving_call


class Baseline(NamedTuple):
    name: str
    build_job: str
    arranged: Callable[[Operands], Operands]  # once, and untimed
    call: Callable[[Operands, Any, Gpu], Call]


_VLLM_DESIGN = Baseline(
    "vllm_design",
    "blocktune.tuner.serving_design:build",
    Operands.with_a_scale_by_column,
    lambda operands, knobs, gpu: serving_call(operands, knobs),
)
_DOT_SCALED = Baseline("dot_scaled", "blocktune.tuner.scaled_dot:build", lambda operands: operands, scaled_dot_call)


def baseline_of(config: Config) -> Baseline:
    return _VLLM_DESIGN if isinstance(config, Knobs) else _DOT_SCALED
