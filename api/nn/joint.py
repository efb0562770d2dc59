"""Holds the weights of several layers as one, so that a single GEMM computes them all. Each stays a `Linear`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from torch.utils.dlpack import from_dlpack, to_dlpack

from blocktune._gemm.functional import tuned_layout
from blocktune._gemm.linear import settings_text
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.tensors import as_bytes
from blocktune.nn.linear import Linear
from blocktune.nn.scaled_layer import ScaledLayer
from blocktune.nn.weights import SCALE_NAME


class SharedResult:
    """What the parts of a joint layer pass to each other, while a module that calls them on one input is running."""

    def __init__(self) -> None:
        self.callers = 0
        self.takes_slices = False  # Otherwise the caller may view a result in any way, or give it to any kernel.
        self.biases: list[torch.Tensor] | None = None
        self.pending: tuple[torch.Tensor, dict[int, torch.Tensor]] | None = None  # the input, and results by part


class JointLayer(ScaledLayer):
    """The rows of its parts, one after the other. They keep the biases, and all the keys of the `state_dict`."""

    def __init__(self, parts: Sequence[Linear], activation: str | None) -> None:
        super().__init__()
        self.dtype, self.activation, self.training = parts[0].dtype, activation, parts[0].training
        self.sizes, self.shared = tuple(part.out_features for part in parts), SharedResult()
        plain: Any = zip(*(part.weight.plain() for part in parts), strict=True)
        values, scale = (torch.cat(list(map(as_bytes, each))).view(each[0].dtype) for each in plain)
        self._set_weight(PreparedWeight.from_plain(values, scale, self.dtype, tuned_layout(values, scale, self.dtype)))
        self.register_buffer("weight_tensor_scale", None)

    def _set_weight(self, weight: PreparedWeight) -> None:
        super()._set_weight(weight)
        assert weight.scale is not None
        scales = weight.scale.split([ceil_div(size, self._problem.group_n) for size in self.sizes], -2)
        self.part_settings = tuple(
            settings_text(replace(weight, shape=(size, weight.shape[1]), scale=scale), self.in_features, None)
            for size, scale in zip(self.sizes, scales, strict=True)
        )

    def multiply(self, input: torch.Tensor, biases: list[torch.Tensor] | None) -> torch.Tensor:
        return self._multiply(input, None if biases is None else torch.cat(biases))

    def result_of(self, index: int, input: torch.Tensor) -> torch.Tensor:
        """Returns one part's result. The first part to be called computes them all."""
        shared = self.shared
        pending = shared.pending
        result = pending[1].pop(index, None) if pending is not None and pending[0] is input else None
        if result is None:
            results = dict(enumerate(self.multiply(input, shared.biases).split_with_sizes(self.sizes, -1)))
            result = results.pop(index)
            shared.pending = input, results
        return result if shared.takes_slices else result.contiguous()

    def extra_repr(self) -> str:
        return f"in_features={self.in_features}, out_features={self.sizes}, activation={self.activation}"


class LinearPart(Linear):
    """A `Linear` whose weight is some rows of a joint layer's."""

    _joint: JointLayer
    _index: int

    @property
    def _values(self) -> torch.Tensor:  # type: ignore[override]
        return self._joint._values.narrow(-2, sum(self._joint.sizes[: self._index]), self.out_features)

    @property
    def _scale(self) -> torch.Tensor:  # type: ignore[override]
        first, group = sum(self._joint.sizes[: self._index]), self._joint._problem.group_n
        return self._joint._scale.narrow(-2, first // group, ceil_div(self.out_features, group))

    @property
    def _settings(self) -> str:  # type: ignore[override]
        return self._joint.part_settings[self._index]

    def _tensors(self) -> tuple[torch.Tensor, torch.Tensor, None]:
        return self._values.contiguous(), self._scale.contiguous(), None  # In panels, its rows are not adjacent.

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        joint: Any = self._modules["_joint"]
        return joint.result_of(self._index, input) if joint.shared.callers else super().forward(input)

    def _set_weight(self, weight: PreparedWeight) -> None:
        """Leaves the joint layer, which cannot hold a weight with other blocks or in another layout."""
        del self._joint, self._index
        self.__class__ = Linear  # type: ignore[assignment]
        self._set_weight(weight)

    def _save_to_state_dict(self, destination: dict[str, Any], prefix: str, keep_vars: bool) -> None:
        super()._save_to_state_dict(destination, prefix, keep_vars)
        # Savers take tensors of one storage for tied weights, and keep only one. This gives each a storage, not a copy.
        for key in () if self._values.is_meta else (prefix + "weight", prefix + SCALE_NAME):
            destination[key] = from_dlpack(to_dlpack(as_bytes(destination[key]))).view(destination[key].dtype)


def can_join(layers: Sequence[Linear]) -> bool:
    """Tells whether the weights have one format and device, and no block of scales would span two of them."""
    forms = {(replace(layer._problem, n=0), layer._values.device) for layer in layers}
    whole_blocks = all(layer.out_features % layer._problem.group_n == 0 for layer in layers[:-1])
    return len(forms) == 1 and whole_blocks and all(layer.weight_tensor_scale is None for layer in layers)


def join(layers: Sequence[Linear], activation: str | None) -> None:
    """Makes the layers into the parts of a new joint layer, in place."""
    joint = JointLayer(layers, activation)
    for index, layer in enumerate(layers):
        if not isinstance(layer, LinearPart):
            del layer._values, layer._scale, layer._settings
            layer.__class__ = LinearPart
        assert isinstance(layer, LinearPart)
        layer._joint, layer._index = joint, index
