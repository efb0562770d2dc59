"""The quantizer through which transformers loads a model for blocktune.

transformers finds the files, builds the model, places it, and loads all that stays in floats. A quantized checkpoint's
other layers wait with a buffer of their size, and are then read one by one. A float checkpoint's weights are quantized
as transformers loads each.
"""

import copy
import logging
import math
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers.core_model_loading import ConversionOps
from transformers.integrations.accelerate import get_device
from transformers.quantizers import HfQuantizer, register_quantization_config, register_quantizer
from transformers.utils.quantization_config import QuantizationConfigMixin

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import DTYPES
from blocktune.nn.checkpoints.names import Names, summary_of
from blocktune.nn.checkpoints.plan import StoredLayer, StoredWeight, checked_quantization, stored_layers
from blocktune.nn.checkpoints.saving import STORED_TENSORS
from blocktune.nn.checkpoints.tensors import is_calibration, keys_of, read_weight
from blocktune.nn.conversion import convert, finish_layers
from blocktune.nn.device_hooks import hooks_set_aside
from blocktune.nn.expert_modules import ExpertForm
from blocktune.nn.experts import Experts
from blocktune.nn.linear import Linear
from blocktune.nn.weights import PlainWeight, dequantized, quantized
from blocktune.spaces.text_file import errors_in

log = logging.getLogger("blocktune")

_NAME = "blocktune"
_ROOM = "_room"  # the buffer that stands for a weight until it is read


@register_quantization_config(_NAME)
class Request(QuantizationConfigMixin):
    """`stated` is the checkpoint's own quantization_config. The rest are arguments of `from_pretrained`."""

    def __init__(
        self, stated: dict[str, Any], dtype: str | None, skip: Any, fuse: bool, key_mapping: dict[str, str] | None
    ) -> None:
        self.quant_method: Any = _NAME
        self.stated, self.dtype, self.skip, self.fuse, self.key_mapping = stated, dtype, skip, fuse, key_mapping


@register_quantizer(_NAME)
class Quantizer(HfQuantizer):
    quantization_config: Any

    def __init__(self, quantization_config: Request, **options: Any) -> None:
        super().__init__(quantization_config, **options)
        self._tensors: dict[str, Tensor] = {}  # mapped from the files, and so not yet read
        self._stored: dict[str, StoredLayer] = {}
        # For a float checkpoint: each layer's dtype and form, and its weights as they arrive.
        self._wanted: dict[str, tuple[str, ExpertForm | None]] = {}
        self._arrived: dict[str, PlainWeight] = {}

    def _process_model_before_weight_loading(
        self, model: Any, checkpoint_files: list[str] | None = None, device_map: Any = None, **_: Any
    ) -> None:
        request = self.quantization_config
        with torch.device("cpu"):
            for path in checkpoint_files or ():
                self._tensors |= load_file(path) if str(path).endswith(".safetensors") else {}
            self._names = Names(model, model.state_dict(), request.key_mapping)
            quantization = checked_quantization(request.stated) if request.stated else None
            self._stored = stored_layers(model, self._tensors, self._names, quantization, request.dtype)
            if request.stated:
                self._check_stored()
                self._make_room(model)
                self._ignore_stored_keys(model)
            else:
                self._choose_layers(model)
        self.validate_environment(device_map=device_map)

    def _check_stored(self) -> None:
        chosen, weights = self.quantization_config.dtype, list(self._stored_weights())
        if not weights:
            raise InputError("no safetensors file has a weight with scales, expected some, as the config says.")
        if chosen is not None and all(DTYPES[chosen].b != DTYPES[weight.format.dtype].b for weight in weights):
            raise InputError(f"dtype is {chosen!r}, expected none, since the weights are {weights[0].format.dtype}.")
        if as_floats := [name for name, layer in self._stored.items() if layer.needs_floats]:
            log.warning("The model's code needs float weights in %s, which are dequantized.", summary_of(as_floats))

    def _make_room(self, model: Any) -> None:
        for name, layer in self._stored.items():
            module = model.get_submodule(name)
            for own, weight in layer.weights.items():
                floats = module._parameters.pop(own).detach()
                setattr(module, own, floats)  # The model's code for initializing looks for it.
                floats._is_hf_initialized = True
                each = floats.itemsize if layer.needs_floats else _bytes_each(weight.format.dtype)
                room = floats.new_empty(math.ceil(floats.numel() * each), dtype=torch.uint8)
                module.register_buffer(own + _ROOM, room, persistent=False)

    def _ignore_stored_keys(self, model: Any) -> None:
        """transformers would report them as unexpected, under the names that its rules give them."""
        owners = "|".join(re.escape(name.removeprefix(f"{model.base_model_prefix}.")) for name in self._stored)
        ours = rf"(^|\.)({owners})\.|\.[qkv]_scale$"
        known = model._keys_to_ignore_on_load_unexpected or ()
        model._keys_to_ignore_on_load_unexpected = type(known or set())([*known, ours])

    def _choose_layers(self, model: Any) -> None:
        """Takes the layers that `convert` takes in a copy, which is on the meta device and has no tied weights yet."""
        request, trial, tied = self.quantization_config, copy.deepcopy(model), model.all_tied_weights_keys
        shared = {key.rpartition(".")[0] for key in (*tied, *tied.values())}
        del trial.config.quantization_config
        for name in convert(trial, request.dtype, skip=request.skip, fuse=False).converted:
            if name not in shared:
                layer = trial.get_submodule(name)
                self._wanted[name] = layer.dtype, layer.form if isinstance(layer, Experts) else None
        if not self._wanted:
            raise InputError("convert would leave every layer alone, expected one to quantize.")

    def _stored_weights(self) -> Iterator[StoredWeight]:
        return (weight for layer in self._stored.values() for weight in layer.weights.values())

    def update_weight_conversions(self, *_: Any, **__: Any) -> list[Any]:
        """Gives transformers the rules that have matched our weights, since saving undoes only those that have."""
        return self._names.steps

    def validate_environment(self, *_: Any, device_map: Any = None, **__: Any) -> None:
        """Runs again once transformers has worked out a device map."""
        if isinstance(device_map, dict):
            has_gpu = not set(map(str, device_map.values())) <= {"cpu", "disk"}
            for name in (*self._stored, *self._wanted):
                if (device := str(get_device(device_map, f"{name}.weight"))) == "disk" or (has_gpu and device == "cpu"):
                    raise InputError(f"device_map offloads {name} to the {device}, expected it to stay where it runs.")

    def param_needs_quantization(self, model: Any, param_name: str, **_: Any) -> bool:
        module, _dot, name = param_name.rpartition(".")
        return module in self._wanted and name in _weight_names(self._wanted[module][1])

    def param_element_size(self, model: Any, param_name: str, param: Tensor) -> float:
        if self.param_needs_quantization(model, param_name):
            return _bytes_each(self._wanted[param_name.rpartition(".")[0]][0])
        return param.element_size()

    def get_quantize_ops(self) -> ConversionOps:
        return _Quantize(self)

    def take(self, name: str, floats: Tensor) -> Tensor:
        """Keeps a weight that has arrived, quantized, and returns an empty one for the model to hold meanwhile."""
        if not self.param_needs_quantization(None, name):
            return floats
        dtype, form = self._wanted[name.rpartition(".")[0]]
        self._arrived[name] = quantized(floats.mT if form and form.transposed else floats, dtype)
        return floats.new_empty((0,) * floats.dim())

    def _process_model_after_weight_loading(self, model: Any, **_: Any) -> Any:
        request = self.quantization_config
        with hooks_set_aside(model):
            for name, layer in self._stored.items():
                with errors_in(name):
                    self._read(model, name, layer)
            for name, (dtype, form) in self._wanted.items():
                keys = [f"{name}.{own}" for own in _weight_names(form)]
                if any(key in self._arrived for key in keys):  # A new head, say, is not in the checkpoint.
                    if missing := [key for key in keys if key not in self._arrived]:
                        raise InputError(f"the checkpoint lacks {missing[0]}, expected all of a layer's weights.")
                    _install(model, name, [self._arrived.pop(key) for key in keys], dtype, form)
            finish_layers(model, [*self._stored, *self._wanted], request.fuse)
        # The model is now one that `convert` could have made, and `generate` compiles it.
        del model.hf_quantizer, model.quantization_method, model.config.quantization_config
        if request.stated:
            model.config.quantization_config = request.stated
            setattr(model, STORED_TENSORS, self._description())
        return model

    def _read(self, model: nn.Module, name: str, layer: StoredLayer) -> None:
        module, weights = model.get_submodule(name), []
        for own, (source, shape, format) in layer.weights.items():
            device = getattr(module, own + _ROOM).device
            delattr(module, own + _ROOM)
            if layer.form:  # A padded layout would not fit in the freed block, and torch would keep both.
                torch.cuda.empty_cache()
            weights.append(read_weight(self._tensors, source, shape, format, device))
        if layer.needs_floats:
            floats = dequantized(weights[0], format.dtype, vars(module).pop("weight").dtype)
            module.weight = nn.Parameter(floats, requires_grad=False)
        else:
            _install(model, name, weights, format.dtype, layer.form)

    def _description(self) -> dict[str, Tensor]:
        """Returns what saving needs: the types and shapes of values and block scales, and the smaller scales whole."""
        kept = {key: tensor.clone() for key, tensor in self._tensors.items() if is_calibration(key)}
        for weight in self._stored_weights():
            for keys in filter(None, (keys_of(name, self._tensors) for name in weight.source.names)):
                kept |= {key: _meta(self._tensors[key].dtype, self._tensors[key].shape) for key in keys[:2]}
                kept |= {key: self._tensors[key].clone() for key in [keys.tensor_scale] if key}
        return kept

    def is_serializable(self) -> bool:
        return True

    @property
    def is_trainable(self) -> bool:
        return False


class _Quantize(ConversionOps):
    def __init__(self, quantizer: Quantizer) -> None:
        self._quantizer = quantizer

    def convert(self, input_dict: dict[str, Any], *_: Any, **__: Any) -> dict[str, Any]:
        tensors = {name: value[0] if isinstance(value, list) else value for name, value in input_dict.items()}
        return {name: self._quantizer.take(name, tensor) for name, tensor in tensors.items()}


@cache
def _meta(kind: torch.dtype, shape: torch.Size) -> Tensor:
    """One for all the experts, since a model is copied and pickled with its description."""
    return torch.empty(shape, dtype=kind, device="meta")


def _weight_names(form: ExpertForm | None) -> tuple[str, ...]:
    return form.names if form else ("weight",)


def _bytes_each(dtype: str) -> float:
    """Returns the bytes that an element takes, with its part of a scale."""
    pair = DTYPES[dtype]
    assert pair.b.scale is not None
    return (pair.b.element.bits + pair.b.scale.bits / (pair.group_n * pair.b.group_k)) / 8


def _install(model: nn.Module, name: str, weights: list[PlainWeight], dtype: str, form: ExpertForm | None) -> None:
    old = model.get_submodule(name)
    new = Experts.from_module(old, form, dtype, weights) if form else Linear._with_weight(old, dtype, weights[0])
    model.set_submodule(name, new)
