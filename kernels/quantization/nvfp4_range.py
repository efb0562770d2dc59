"""Refuses a tensor that NVFP4's e4m3 scales cannot cover with the tensor scale at hand."""

import torch
import torch.nn.functional as F

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import E2M1, E4M3, FORMATS

# In units of the tensor scale: a group whose amax is above the first is clipped, and up to the second it becomes zeros.
MAX_AMAX = E2M1.largest * E4M3.largest
MIN_AMAX = E2M1.largest * 2.0**-10
# The share of the norm that may be lost. By default it is of each row, and about what rounding to FP4 loses. A given
# scale may come from calibration, which clips on purpose, so there it is larger and of the whole tensor.
MAX_DEFAULT_LOSS = 1 / 8
MAX_GIVEN_LOSS = 1 / 4
# torch's assertion on a GPU takes fewer than 255 characters.
_MESSAGE = (
    "x is out of NVFP4's range with {}, and would be zeroed or clipped; "
    "pass tensor_scale=x.abs().max().float() / (448 * 6), and multiply gemm's alpha by it."
)


def require_nvfp4_range(x: torch.Tensor, tensor_scale: torch.Tensor | None) -> None:
    """Waits for the GPU. A CUDA graph can neither wait nor raise, so there the check is a device-side assertion."""
    if x.numel() == 0:
        return
    group_k, whole = FORMATS["nvfp4"].group_k, 1.0 if tensor_scale is None else tensor_scale
    groups = F.pad(x.detach().abs(), (0, -x.shape[-1] % group_k)).unflatten(-1, (-1, group_k))
    amax = groups.amax(-1).float().nan_to_num(0.0, 0.0)
    largest = amax.amax()
    # What the best tensor scale would zero too is past the format's reach, and no fault of this one.
    zeroed = (amax <= MIN_AMAX * whole) & (amax > largest * (MIN_AMAX / MAX_AMAX))
    lost = torch.where(zeroed, amax, (amax - MAX_AMAX * whole).clamp(min=0))
    axis, share = (-1, MAX_DEFAULT_LOSS) if tensor_scale is None else (None, MAX_GIVEN_LOSS)
    # Sizes are relative to the largest, so that their squares stay finite.
    lost_norm, norm = (torch.linalg.vector_norm(sizes / largest, dim=axis) for sizes in (lost, amax))
    harmed = (lost_norm > share * norm).any()
    message = _MESSAGE.format("no tensor_scale" if tensor_scale is None else "this tensor_scale")
    if x.is_cuda and torch.cuda.is_current_stream_capturing():
        torch._assert_async(~harmed, message)
    elif harmed:
        raise InputError(message)
