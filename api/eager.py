"""`gemm` on real tensors, whether a caller or the operator runs it."""

from collections.abc import Mapping
from typing import Any

from torch import Tensor

from blocktune.configs.dispatch import multiply
from blocktune.kernels.arguments import checked_operands
from blocktune.kernels.config import Config, WeightLayout
from blocktune.kernels.prepared import PreparedWeight


def eager_gemm(
    a: Tensor, b: Tensor | PreparedWeight, a_scale: Tensor | None, b_scale: Tensor | None,
    dtype: str, out: Tensor | None, out_dtype: object, alpha: object, config: Config | Mapping[str, Any] | None,
    exact: bool,
) -> Tensor:  # fmt: skip
    operands = checked_operands(
        a, b, a_scale, b_scale, dtype=dtype, out=out, out_dtype=out_dtype, alpha=alpha, exact=exact
    )
    layout = b.layout if isinstance(b, PreparedWeight) else WeightLayout()
    multiply(operands, layout, None if config is None else Config.of(config))
    result = operands.out if a.dim() == 3 else operands.out[0]
    if out is None:
        return result
    return out if result.data_ptr() == out.data_ptr() else out.copy_(result)
