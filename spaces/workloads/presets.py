"""Lists the benchmark's sets of shapes, and the leaderboard tasks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from blocktune.spaces.workloads.shapes import Shape, parse_shape


def _shapes(text: str) -> tuple[Shape, ...]:
    return tuple(map(parse_shape, text.split()))


def _crossed(ms: Iterable[int], weights: str) -> tuple[Shape, ...]:
    return tuple(parse_shape(f"{m},{weight}") for m in ms for weight in weights.split())


# Layers of DeepSeek-V3.
_PREFILL_WEIGHTS = "1536,7168 576,7168 3072,1536 4096,512 7168,2048 4608,7168 7168,2304 512,7168 7168,256"
_DECODE_WEIGHTS = "2112,7168 7168,2048 24576,1536"
SHAPE_SETS = {
    "prefill": _crossed((1024, 6144), _PREFILL_WEIGHTS),
    "mid": _crossed((256, 512, 2048), _DECODE_WEIGHTS),
    "decode": _crossed((16, 32, 64, 128), _DECODE_WEIGHTS),
}


@dataclass(frozen=True)
class Task:
    """A GPU MODE leaderboard task: the dtype and settings of its inputs, its shapes, and its tolerance."""

    dtype: str
    settings: dict[str, Any]
    test_shapes: tuple[Shape, ...]
    timed_shapes: tuple[Shape, ...]
    rtol: float
    atol: float


TASKS = {
    "fp8_mm": Task(
        "fp8",
        {"fnuz": True, "layout": "cc", "exact": True},
        _shapes(
            "64,64,128 64,1536,7168 64,3072,1536 64,576,7168 96,7168,256 96,7168,2048 96,4608,7168 128,7168,2304 "
            "128,512,7168 512,4096,512 512,1536,7168"
        ),
        SHAPE_SETS["prefill"],
        rtol=2e-2,
        atol=1e-3,
    ),
    "nvfp4_gemm": Task(
        "nvfp4",
        {},
        _shapes(
            "128,256,256 128,1536,7168 128,3072,1536 256,7168,256 256,7168,2048 2304,4608,7168 384,7168,2304 "
            "512,512,7168 512,4096,512 512,1536,7168"
        ),
        _shapes("128,7168,16384 128,4096,7168 128,7168,2048"),
        rtol=1e-3,
        atol=1e-3,
    ),
    "mxfp4_mm": Task(
        "mxfp4",
        {},
        _shapes("8,2112,7168 16,3072,1536 64,3072,1536 256,2880,512"),
        _shapes("4,2880,512 16,2112,7168 32,4096,512 32,2880,512 64,7168,2048 256,3072,1536"),
        rtol=1e-2,
        atol=1e-2,
    ),
}


FP4_DTYPES = ("bf16xmxfp4", "bf16xnvfp4", "mxfp4", "nvfp4")
_FP4_SHAPES = (
    _shapes("16,7168,16384 4096,4096,7168") + TASKS["nvfp4_gemm"].timed_shapes + TASKS["mxfp4_mm"].timed_shapes
)
# The benchmark runs these only when they are named.
OTHER_SHAPE_SETS = {
    "qwen": _crossed((1, 48, 384, 3000), "10240,5120 5120,8192 51200,5120 5120,25600"),
    "fp4": tuple(sorted(_FP4_SHAPES)),
}
