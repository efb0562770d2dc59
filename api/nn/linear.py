"""A linear layer for inference that holds its weight in a block-scaled format."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

import torch

from blocktune._gemm.eager import eager_gemm, launch_cache
from blocktune._gemm.functional import gemm, tuned_layout
from blocktune._gemm.recording import RECORD_VARIABLE
from blocktune.configs.paths import HOME_VARIABLE
from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.gemm.arguments import checked_weight, require_clear_groups, require_no_gradient
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.runtime.launch_cache import CachedLaunch, add_to_cache, signature_of
from blocktune.kernels.tensors import as_bytes, require_matrix, require_shape, row_major
from blocktune.nn.checkpoints import wrap_save_pretrained
from blocktune.nn.weights import SCALE_NAME, fp32_scales, is_linear, plain_weight


class Linear(torch.nn.Module):
    """`torch.nn.Linear` for inference, with a block-scaled weight. `dtype` is one of `gemm`'s.

    It multiplies in bf16: an input of another type is rounded to that, and the result is given the input's type,
    or autocast's.
    """

    # The prepared weight's tensors. As buffers, they are known to CUDA graphs to stay where they are.
    _values: torch.Tensor
    _scale: torch.Tensor
    weight_tensor_scale: torch.Tensor | None
    bias: torch.nn.Parameter | None
    # The weight or its scales, by key, from a shard that did not have both.
    _partly_loaded: dict[str, torch.Tensor] | None = None

    def __init__(
        self, in_features: int, out_features: int, bias: bool = True,
        *, dtype: str = "fp8", device: torch.device | str | None = None,
    ) -> None:  # fmt: skip
        """Makes a layer with a random weight, as torch does, for `load_state_dict` to replace."""
        n, k = checked_size("out_features", out_features, least=1), checked_size("in_features", in_features, least=1)
        self._init_from(torch.nn.Linear(k, n, bias, device, torch.bfloat16), dtype)

    @classmethod
    def from_linear(cls, linear: torch.nn.Module, dtype: str = "fp8") -> Self:
        """Quantizes a layer's weight. One that is block-FP8 of this dtype already is taken as it is."""
        if not is_linear(linear):
            raise InputError(f"linear is {type(linear).__name__}, expected a torch.nn.Linear or a block-FP8 layer.")
        layer = cls.__new__(cls)
        layer._init_from(linear, dtype)
        return layer

    def _init_from(self, linear: torch.nn.Module, dtype: str) -> None:
        super().__init__()
        values, scale, tensor_scale = plain_weight(linear, dtype)
        self.dtype, self.training = dtype, linear.training
        self._set_weight(PreparedWeight.from_plain(values, scale, dtype, tuned_layout(values, scale, dtype)))
        self.register_buffer("weight_tensor_scale", tensor_scale)
        bias = getattr(linear, "bias", None)
        self.register_parameter("bias", None if bias is None else torch.nn.Parameter(bias.detach().clone(), False))
        wrap_save_pretrained()

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        wrap_save_pretrained()

    def _set_weight(self, weight: PreparedWeight) -> None:
        checked = checked_weight(weight, None, self.dtype)
        assert weight.scale is not None
        self.out_features, self.in_features = checked.rows, checked.k
        self._problem = Problem.create(
            1, checked.rows, checked.k, self.dtype,
            group_n=checked.group_rows, group_k=checked.group_k, fnuz=checked.fnuz, out_dtype="bf16", prepared=True,
        )  # fmt: skip
        self._form = weight.shape, weight.layout, weight.layout_version
        # Bytes, since plain pickle cannot bring torch's float8 tensors back.
        self._types = weight.values.dtype, weight.scale.dtype
        self.register_buffer("_values", as_bytes(weight.values), persistent=False)
        self.register_buffer("_scale", as_bytes(weight.scale), persistent=False)

    @property
    def weight(self) -> PreparedWeight:
        values, scale = self._values.view(self._types[0]), self._scale.view(self._types[1])
        return PreparedWeight(values, scale, self.dtype, *self._form)

    @property
    def _fuses_bias(self) -> bool:
        """A wider bias is added after the result has got the input's type, so that it loses nothing."""
        return self.bias is not None and self.bias.dtype == torch.bfloat16

    def _problem_at(self, m: int) -> Problem:
        """Returns the problem of a call on m rows. `_problem` describes the weight alone."""
        return replace(self._problem, m=m, float_input=self._problem.a.scale is not None, bias=self._fuses_bias)

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        if torch.compiler.is_compiling() or not self._may_repeat(input):
            return self._forward(input, None)
        # A call like an earlier one skips the checks and the views, which cost the host more than the launches do.
        buffers = self._buffers
        tensors = input, buffers["_values"], buffers["_scale"], buffers["weight_tensor_scale"], self._parameters["bias"]
        signature, addresses = signature_of(*tensors)
        env = os.environ.get(HOME_VARIABLE), os.environ.get(RECORD_VARIABLE)
        key = (*signature, self.dtype, self._form, self._types, env)
        if hit := launch_cache.get(key):
            out = input.new_empty(hit[1])
            hit[0].run([*addresses, out.data_ptr()])
            return out
        out = self._forward(input, repeatable := list[CachedLaunch]())
        if repeatable and input.is_contiguous() and (self.bias is None or self._fuses_bias):
            add_to_cache(launch_cache, key, (repeatable[0], out.shape))
        return out

    def _may_repeat(self, input: torch.Tensor) -> bool:
        """Tells whether the layer's result is exactly that of `gemm` on this input."""
        if type(input) is not torch.Tensor or input.dtype is not torch.bfloat16 or not input.is_cuda:
            return False
        is_plain = not (input.requires_grad or self._partly_loaded or torch.is_autocast_enabled("cuda"))
        return is_plain and "bias" in self._parameters  # Pruning and parametrizations compute it instead.

    def _forward(self, input: torch.Tensor, repeatable: list[CachedLaunch] | None) -> torch.Tensor:
        if not (isinstance(input, torch.Tensor) and input.is_floating_point()):
            found = input.dtype if isinstance(input, torch.Tensor) else type(input).__name__
            raise InputError(f"input is {found}, expected a floating-point tensor.")
        require_shape("input", input, (*input.shape[:-1], self.in_features))
        require_no_gradient(input=input)
        if self._partly_loaded:
            raise InputError(f"the layer has loaded only {', '.join(self._partly_loaded)}, expected the rest as well.")
        a, alpha = input.reshape(-1, self.in_features).to(torch.bfloat16).contiguous(), self.weight_tensor_scale
        bias = self.bias.detach() if self.bias is not None and self._fuses_bias else None
        if repeatable is None:
            out = gemm(a, self.weight, None, None, dtype=self.dtype, out_dtype="bf16", alpha=alpha, bias=bias)
        else:
            out = eager_gemm(
                a, self.weight, None, None, self.dtype, None, "bf16", alpha, None, False, bias, None, repeatable
            )
        device = input.device.type
        autocast = torch.is_autocast_enabled(device) and input.dtype != torch.float64
        out = out.to(torch.get_autocast_dtype(device) if autocast else input.dtype)
        if self.bias is not None and bias is None:
            out = out + self.bias.to(out.dtype)
        return out.view(*input.shape[:-1], self.out_features)

    def extra_repr(self) -> str:
        sizes = f"in_features={self.in_features}, out_features={self.out_features}"
        return f"{sizes}, bias={self.bias is not None}, dtype={self.dtype}"

    def _follow_tables(self) -> None:
        """Lays the weight out anew if a search has chosen another layout for it."""
        values, scale = self.weight.plain()
        weight = PreparedWeight.from_plain(values, scale, self.dtype, tuned_layout(values, scale, self.dtype))
        if weight.layout != self.weight.layout:
            self._set_weight(weight)

    def _apply(self, fn: Callable[[torch.Tensor], torch.Tensor], recurse: bool = True) -> Self:
        """Handles `.to()`, `.half()` and their like. Every tensor may move, but only the bias may change type."""

        def keeping_type(tensor: torch.Tensor) -> torch.Tensor:
            wanted = fn(tensor.new_empty(0))
            return fn(tensor) if tensor is self.bias or wanted.dtype == tensor.dtype else tensor.to(wanted.device)

        return super()._apply(keeping_type, recurse)

    def _save_to_state_dict(self, destination: dict[str, Any], prefix: str, keep_vars: bool) -> None:
        for name, tensor in zip(("weight", SCALE_NAME), self.weight.plain(), strict=True):
            assert tensor is not None
            destination[prefix + name] = row_major(tensor)
        super()._save_to_state_dict(destination, prefix, keep_vars)

    def _load_from_state_dict(
        self, state_dict: dict[str, Any], prefix: str, local_metadata: dict[str, Any], strict: bool,
        missing_keys: list[str], unexpected_keys: list[str], error_msgs: list[str],
    ) -> None:  # fmt: skip
        keys, others = (prefix + "weight", prefix + SCALE_NAME), dict(state_dict)
        missing_keys += [key for key in keys if key not in others]
        given = {key.removeprefix(prefix): others.pop(key) for key in keys if key in others}
        # A tensor that was made in inference mode can be written only in that mode.
        with torch.inference_mode(self._values.is_inference()), torch.no_grad():
            try:
                if given:
                    self._load(given, local_metadata.get("assign_to_params_buffers"))
            except InputError as error:
                error_msgs.append(f"In {keys[0]} (b) and {keys[1]} (b_scale), {error}")
                return
            super()._load_from_state_dict(
                others, prefix, local_metadata, strict, missing_keys, unexpected_keys, error_msgs
            )

    def _checked_scale(self, values: Any, scale: Any) -> torch.Tensor:
        """Returns the scales in the type that the kernels take."""
        scale, held = require_matrix("b_scale", scale).detach(), self._scale.shape
        scale = fp32_scales(scale) if self._problem.b.free_groups else scale
        checked = checked_weight(values, scale, self.dtype)
        require_shape("b", values, self._form[0])
        if self._problem.b.free_groups and scale.shape != held:
            if scale.shape == held[::-1]:
                require_shape("b_scale", scale, held, ", of which it is the transpose")
            require_clear_groups("b_scale", checked, may_be_transposed=True)
        return scale

    def _load(self, given: dict[str, Any], assign: bool | None) -> None:
        """Loads a weight and its scales. They may come from two shards, and take effect together."""
        old, parts = self.weight, (self._partly_loaded or {}) | given
        if len(parts) == 1:
            [(key, part)] = parts.items()
            self._checked_scale(*(dict(zip(("weight", SCALE_NAME), old.plain(), strict=True)) | parts).values())
            self._partly_loaded = {key: part if assign else as_bytes(part).clone().view(part.dtype)}
            return
        values, scale = parts["weight"], self._checked_scale(parts["weight"], parts[SCALE_NAME])
        values, self._partly_loaded = values.detach(), None
        if not assign:
            values, scale = values.to(self._values.device), scale.to(self._values.device)
        new = PreparedWeight.from_plain(values, scale, self.dtype, old.layout)
        assert new.scale is not None
        held = self._values, self._scale
        self._set_weight(new)
        if not assign:
            # Where they fit, the new bytes go into the old memory, which a captured graph goes on reading.
            for name, buffer in zip(("_values", "_scale"), held, strict=True):
                loaded = getattr(self, name)
                setattr(self, name, buffer.copy_(loaded) if buffer.shape == loaded.shape else loaded.clone())
