"""A linear layer for inference that holds its weight in a block-scaled format."""

from typing import Any, Self

import torch

from blocktune._gemm.functional import tuned_layout
from blocktune._gemm.linear import settings_text
from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.gemm.arguments import checked_weight, require_clear_groups
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.tensors import as_bytes, require_matrix, require_shape, row_major
from blocktune.nn.checkpoints.wrapping import wrap_save_pretrained
from blocktune.nn.scaled_layer import ScaledLayer
from blocktune.nn.weights import SCALE_NAME, PlainWeight, fp32_scales, is_linear, plain_weight


class Linear(ScaledLayer):
    """`torch.nn.Linear` for inference, with a block-scaled weight. `dtype` is one of `gemm`'s.

    It multiplies in bf16: an input of another type is rounded to that, and the result is given the input's type,
    or autocast's.
    """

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

    @classmethod
    def _with_weight(cls, linear: torch.nn.Module, dtype: str, weight: PlainWeight) -> Self:
        """Takes this weight as it is, and the layer's bias."""
        layer = cls.__new__(cls)
        layer._init_from(linear, dtype, weight)
        return layer

    def _init_from(self, linear: torch.nn.Module, dtype: str, weight: PlainWeight | None = None) -> None:
        super().__init__()
        values, scale, tensor_scale = weight or plain_weight(linear, dtype)
        self.dtype, self.training = dtype, linear.training
        self._set_weight(PreparedWeight.from_plain(values, scale, dtype, tuned_layout(values, scale, dtype)))
        self.register_buffer("weight_tensor_scale", tensor_scale)
        bias = getattr(linear, "bias", None)
        self.register_parameter("bias", None if bias is None else torch.nn.Parameter(bias.detach().clone(), False))
        wrap_save_pretrained()

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "_form" in state:  # as release 0.1.0 stored the settings
            (values, scale), form = vars(self).pop("_types"), vars(self).pop("_form")
            self._set_weight(PreparedWeight(self._values.view(values), self._scale.view(scale), self.dtype, *form))
        wrap_save_pretrained()

    @property
    def _fuses_bias(self) -> bool:
        """A wider bias is added after the result has got the input's type, so that it loses nothing."""
        return self.bias is not None and self.bias.dtype == torch.bfloat16

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        if self._partly_loaded:
            raise InputError(f"the layer has loaded only {', '.join(self._partly_loaded)}, expected the rest as well.")
        parameters = self._parameters
        # An attribute is slow to read, but pruning and parametrizations compute the bias.
        bias = parameters["bias"] if "bias" in parameters else self.bias  # noqa: SIM401
        if bias is None or self._fuses_bias:
            return self._multiply(input, bias)
        out = self._multiply(input, None)
        return out + bias.to(out.dtype)

    def extra_repr(self) -> str:
        sizes = f"in_features={self.in_features}, out_features={self.out_features}"
        return f"{sizes}, bias={self.bias is not None}, dtype={self.dtype}"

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
        require_shape("b", values, self.weight.shape)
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
        if assign:
            self._set_weight(new)
            return
        # Where they fit, the new bytes go into the old memory, which a captured graph goes on reading.
        if settings_text(new, self.in_features, None) == self._settings:
            self._values.copy_(as_bytes(new.values))
            self._scale.copy_(as_bytes(new.scale))
        else:
            self._set_weight(new)
            self._values, self._scale = self._values.clone(), self._scale.clone()
