"""A weight and its scales, laid out once for the kernel."""

from dataclasses import dataclass, replace
from typing import Any

import torch

from blocktune.kernels.config import WeightLayout
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.layouts import FRAGMENT_BYTES, from_fragments, from_panels, to_fragments, to_panels
from blocktune.kernels.plan import FRAGMENT_PANEL_K
from blocktune.kernels.problem import ceil_div
from blocktune.kernels.tensors import as_bytes, column_major

LAYOUT_VERSION = 1


@dataclass(frozen=True, eq=False)
class PreparedWeight:
    """What `prepare` returns. `shape` is the plain weight's."""

    values: torch.Tensor
    scale: torch.Tensor | None
    dtype: str
    shape: tuple[int, ...]
    layout: WeightLayout
    layout_version: int = LAYOUT_VERSION

    @classmethod
    def of(cls, b: torch.Tensor, b_scale: torch.Tensor | None, dtype: str, layout: WeightLayout) -> "PreparedWeight":
        values = as_bytes(b).contiguous().view(b.dtype)
        values = to_fragments(values) if layout.fragments else values
        values = to_panels(values) if layout.preshuffle else values
        if b_scale is not None and layout.fragments:
            b_scale = to_panels(b_scale, FRAGMENT_PANEL_K // _group_k(dtype))
        elif b_scale is not None:
            b_scale = (
                column_major(b_scale)
                if layout.b_preshuffle_quant
                else as_bytes(b_scale).contiguous().view(b_scale.dtype)
            )
        return cls(values, b_scale, dtype, tuple(b.shape), layout)

    def __getstate__(self) -> dict[str, Any]:
        """One-byte types go as bytes, since plain pickle cannot bring torch's float8 tensors back."""
        tensors = {name: value for name, value in vars(self).items() if isinstance(value, torch.Tensor)}
        stored = {
            name: (as_bytes(tensor), str(tensor.dtype).removeprefix("torch.")) for name, tensor in tensors.items()
        }
        return vars(self) | dict.fromkeys(tensors) | {"layout": tuple(self.layout), "tensors": stored}

    def __setstate__(self, state: dict[str, Any]) -> None:
        tensors = {name: stored.view(getattr(torch, kind)) for name, (stored, kind) in state.pop("tensors").items()}
        vars(self).update(state | tensors | {"layout": WeightLayout(*state["layout"])})

    def plain(self) -> tuple[torch.Tensor, torch.Tensor | None]:
        """The weight and scales that this was prepared from."""
        values, scale, row_bytes = self.values, self.scale, self.shape[-1]
        if self.layout.preshuffle:
            values = from_panels(values, row_bytes + -row_bytes % FRAGMENT_BYTES * self.layout.fragments)
        if self.layout.fragments and scale is not None:
            return from_fragments(values, row_bytes), from_panels(scale, ceil_div(2 * row_bytes, _group_k(self.dtype)))
        return values, scale

    def to(self, device: torch.device | str) -> "PreparedWeight":
        return replace(self, values=self.values.to(device), scale=None if self.scale is None else self.scale.to(device))


def _group_k(dtype: str) -> int:
    return DTYPES[dtype].b.group_k


torch.serialization.add_safe_globals([PreparedWeight])
