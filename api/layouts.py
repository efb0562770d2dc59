"""Converts weights and scales to and from the layouts of cuBLAS and AITER."""

from blocktune.kernels.layouts import (
    from_aiter_scales,
    from_aiter_weights,
    from_blocked_scales,
    to_aiter_scales,
    to_aiter_weights,
    to_blocked_scales,
)

__all__ = [
    "from_aiter_scales", "from_aiter_weights", "from_blocked_scales",
    "to_aiter_scales", "to_aiter_weights", "to_blocked_scales",
]  # fmt: skip
