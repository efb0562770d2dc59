"""The base of the modules that hold a block-scaled weight and multiply by it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

import torch
from torch import Tensor, bfloat16
from torch._C import _is_any_autocast_enabled
from torch.compiler import is_compiling

from blocktune._gemm.functional import tuned_layout
from blocktune._gemm.linear import eager_linear, linear_op, prepared_weight, settings_text
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.arguments import checked_weight, require_no_gradient
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.tensors import as_bytes


class ScaledLayer(torch.nn.Module):
    dtype: str
    activation: str | None = None
    # The prepared weight's tensors. As buffers, they are known to CUDA graphs to stay where they are.
    _values: Tensor
    _scale: Tensor
    weight_tensor_scale: Tensor | None

    def _set_weight(self, weight: PreparedWeight) -> None:
        checked = checked_weight(weight, None, self.dtype)
        assert weight.scale is not None
        self.out_features, self.in_features = checked.rows, checked.k
        self._problem = Problem.create(
            1, checked.rows, checked.k, self.dtype,
            group_n=checked.group_rows, group_k=checked.group_k, fnuz=checked.fnuz, out_dtype="bf16", prepared=True,
        )  # fmt: skip
        self._settings = settings_text(weight, checked.k, self.activation)
        # Bytes, since plain pickle cannot bring torch's float8 tensors back.
        self.register_buffer("_values", as_bytes(weight.values), persistent=False)
        self.register_buffer("_scale", as_bytes(weight.scale), persistent=False)

    def _tensors(self) -> tuple[Tensor, Tensor, Tensor | None]:
        """Returns the values and both scales as the kernels take them. A module's attributes are slow to read."""
        buffers: Any = self._buffers
        return buffers["_values"], buffers["_scale"], buffers["weight_tensor_scale"]

    @property
    def weight(self) -> PreparedWeight:
        return prepared_weight(*self._tensors()[:2], self._settings)

    def _call_problem(self, bias: bool) -> Problem:
        """Returns the problem of a call on one row. `_problem` describes the weight alone."""
        float_input = self._problem.a.scale is not None
        return replace(self._problem, float_input=float_input, bias=bias, activation=self.activation or "none")

    def _multiply(self, input: Tensor, bias: Tensor | None) -> Tensor:
        """Reads as little as it can, since `torch.compile` checks all that again in each step, for each layer."""
        x, kind = input, input.dtype if isinstance(input, Tensor) else None
        if kind is not bfloat16:
            if kind is None or not kind.is_floating_point:
                raise InputError(f"input is {kind or type(input).__name__}, expected a floating-point tensor.")
            x = input.to(bfloat16)
        if input.requires_grad:
            require_no_gradient(input=input)
        if bias is not None and bias.requires_grad:
            bias = bias.detach()
        values, scale, tensor_scale = self._tensors()
        out = (linear_op if is_compiling() else eager_linear)(x, values, scale, tensor_scale, bias, self._settings)
        # The first test is the quick one.
        if _is_any_autocast_enabled() and torch.is_autocast_enabled(x.device.type) and kind != torch.float64:
            kind = torch.get_autocast_dtype(x.device.type)
        return out if kind is bfloat16 else out.to(kind)

    def _follow_tables(self) -> None:
        """Lays the weight out anew if a search has chosen another layout for it."""
        held = self.weight
        if (layout := tuned_layout(held, None, self.dtype)) != held.layout:
            weight = PreparedWeight.from_plain(*held.plain(), self.dtype, layout)
            if weight.layout != held.layout:
                self._set_weight(weight)

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> Self:
        """Handles `.to()`, `.half()` and their like. Every tensor may move, but only a bias may change type."""

        def keeping_type(tensor: Tensor) -> Tensor:
            wanted, is_bias = fn(tensor.new_empty(0)), tensor is getattr(self, "bias", None)
            return fn(tensor) if is_bias or wanted.dtype == tensor.dtype else tensor.to(wanted.device)

        return super()._apply(keeping_type, recurse)
