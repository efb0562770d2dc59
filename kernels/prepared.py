"""Holds a weight that has been converted once to the memory layout that the kernel reads."""

from dataclasses import dataclass, replace
from typing import Any

import torch

from blocktune.kernels.formats import DTYPES, E2M1, ceil_div
from blocktune.kernels.gemm.config import WeightLayout
from blocktune.kernels.gemm.plan import FRAGMENT_PANEL_K
from blocktune.kernels.layouts import from_fragments, from_panels, to_fragments, to_panels
from blocktune.kernels.tensors import as_bytes, column_major, row_major

LAYOUT_VERSION = 1


@dataclass(frozen=True, eq=False)
class PreparedWeight:
    """A weight and its scales in a kernel's layout, as `prepare` returns them. `shape` is the plain weight's."""

    values: torch.Tensor
    scale: torch.Tensor | None
    dtype: str
    shape: tuple[int, ...]
    layout: WeightLayout
    layout_version: int = LAYOUT_VERSION

    @classmethod
    def from_plain(
        cls, b: torch.Tensor, b_scale: torch.Tensor | None, dtype: str, layout: WeightLayout
    ) -> "PreparedWeight":
        format = DTYPES[dtype].b
        if layout.fragments and format.element == E2M1 and b_scale is not None:
            scale = to_panels(b_scale, FRAGMENT_PANEL_K // format.group_k)
            return cls(to_fragments(to_panels(b)), scale, dtype, tuple(b.shape), WeightLayout(fragments=True))
        values = to_panels(b) if layout.preshuffle else row_major(b)
        if b_scale is not None:
            b_scale = column_major(b_scale) if layout.b_preshuffle_quant else row_major(b_scale)
        return cls(values, b_scale, dtype, tuple(b.shape), layout._replace(fragments=False))

    def __getstate__(self) -> dict[str, Any]:
        """Stores one-byte types as uint8, since plain pickle cannot restore torch's float8 tensors."""
        tensors = {name: value for name, value in vars(self).items() if isinstance(value, torch.Tensor)}
        stored = {name: (as_bytes(value), str(value.dtype).removeprefix("torch.")) for name, value in tensors.items()}
        return vars(self) | dict.fromkeys(tensors) | {"layout": tuple(self.layout), "tensors": stored}

    def __setstate__(self, state: dict[str, Any]) -> None:
        tensors = {name: stored.view(getattr(torch, kind)) for name, (stored, kind) in state.pop("tensors").items()}
        vars(self).update(state | tensors | {"layout": WeightLayout(*state["layout"])})

    def plain(self) -> tuple[torch.Tensor, torch.Tensor | None]:
        """Returns the weight and the scales that this was prepared from."""
        row_bytes = self.shape[-1]
        if self.layout.fragments and self.scale is not None:
            groups = ceil_div(2 * row_bytes, DTYPES[self.dtype].b.group_k)
            return from_panels(from_fragments(self.values), row_bytes), from_panels(self.scale, groups)
        return from_panels(self.values, row_bytes) if self.layout.preshuffle else self.values, self.scale

    def to(self, device: torch.device | str) -> "PreparedWeight":
        return replace(self, values=self.values.to(device), scale=None if self.scale is None else self.scale.to(device))


torch.serialization.add_safe_globals([PreparedWeight])
