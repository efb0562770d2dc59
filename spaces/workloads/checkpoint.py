"""Works out a Hugging Face model's weights, and the format of each, from its config alone."""

import importlib.util
import logging
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.formats import DTYPES
from blocktune.spaces.text_file import errors_in
from blocktune.spaces.workloads.architectures import formula_weights
from blocktune.spaces.workloads.engine_layers import fused_name, may_be_quantized
from blocktune.spaces.workloads.model_config import ModelSource, read_model_config, section
from blocktune.spaces.workloads.quant_config import Quantization, Scheme
from blocktune.spaces.workloads.weights import Experts, Weight

if TYPE_CHECKING:
    from torch.nn import Module

log = logging.getLogger("blocktune")

Settings = tuple[tuple[str, Any], ...]  # fields of a problem
MAX_BLOCKS = 1024
# Where checkpoints keep their blocks.
_ROOTS = ("", "model.", "model.language_model.", "language_model.model.", "backbone.", "transformer.")


class Checkpoint:
    """A model's weights. The settings in `given` replace those that its quantization_config states."""

    def __init__(self, model: ModelSource, **given: Any) -> None:
        config = read_model_config(model)
        self.origin = f"the model {model}"
        self.module: Module | None = None  # transformers' model on the meta device
        with errors_in(self.origin):
            self._text = section(config, "text_config") or config
            quantization = Quantization(config)
            weights = [each for each in self._weights(config) if isinstance(each, Experts) or may_be_quantized(each)]
            schemes = {each: quantization.scheme(_names(each), isinstance(each, Experts)) for each in weights}
            given = {name: value for name, value in given.items() if value is not None}
            if "dtype" not in given:
                _report_other_formats(schemes)
        # None for a weight that blocktune will not run.
        self.settings = {weight: _settings(scheme, given) for weight, scheme in schemes.items()}

    def _weights(self, config: Mapping[str, Any]) -> list[Weight]:
        for key in ("num_hidden_layers", "num_layers", "n_layer", "n_layers"):
            if self._text.get(key) is not None and checked_size(key, self._text[key], least=1) > MAX_BLOCKS:
                raise InputError(f"{key} is {self._text[key]}, expected at most {MAX_BLOCKS}.")
        if has_transformers := _has_transformers():
            from blocktune.spaces.workloads import meta_model  # Imported late, since it takes seconds.

            try:
                self.module = meta_model.build_model(config)
            except InputError:  # It may have failed over a key that has no bearing on the sizes.
                if found := formula_weights(config):
                    return found
                raise
            if self.module is not None:
                if weights := meta_model.model_weights(self.module):
                    return weights
                raise InputError("the model has no block with a linear layer, expected a language model.")
        if found := formula_weights(config):
            return found
        classes = config.get("architectures")
        named = f" ({classes[0]})" if isinstance(classes, list) and classes else ""
        raise InputError(
            f"model_type is {config.get('model_type')!r}{named}, expected one that transformers knows; "
            f"{'upgrade transformers' if has_transformers else 'install transformers 5 or later'}, or list the "
            "shapes in a shape file. blocktune never runs a checkpoint's own code."
        )

    def require_whole_heads(self, tp: int) -> None:
        heads = self._text.get("num_attention_heads")
        if type(heads) is int and heads % tp:
            raise InputError(f"num_attention_heads is {heads}, expected a multiple of tp, which is {tp}.")


def _has_transformers() -> bool:
    """Versions before 5 do not say how they rename a checkpoint's weights."""
    from importlib.metadata import version

    return importlib.util.find_spec("transformers") is not None and int(version("transformers").split(".")[0]) >= 5


def _names(weight: Weight) -> list[str]:
    """Returns every name by which a quantization_config may mean the weight."""
    names = set(weight.names)
    if isinstance(weight, Experts):
        # Some checkpoints keep all experts in one tensor, and others number them.
        parts = "0.gate_proj", "0.up_proj", "gate_up_proj"
        names |= {f"{weight.names[0]}.{part}" for part in parts}
    elif fused := fused_name(weight):
        names |= {f"{name.rpartition('.')[0]}.{fused}" for name in names}
    return [root + name for name in names for root in _ROOTS]


def _report_other_formats(schemes: Mapping[Weight, Scheme | None]) -> None:
    quantized = {weight: scheme for weight, scheme in schemes.items() if scheme}
    others = {weight: scheme for weight, scheme in quantized.items() if scheme.settings is None}
    methods = " and ".join(dict.fromkeys(repr(scheme.name) for scheme in others.values()))
    if others and len(others) == len(quantized):
        raise InputError(
            f"the weights are quantized by {methods} and not in a block-scaled format that blocktune has, "
            f"expected a dtype to be given, one of {', '.join(DTYPES)}."
        )
    if others:
        paths = ", ".join(dict.fromkeys(weight.path for weight in others))
        log.warning("These layers are left out, since blocktune lacks their format, %s: %s.", methods, paths)


def _settings(scheme: Scheme | None, given: dict[str, Any]) -> Settings | None:
    if scheme is None or (scheme.settings is None and "dtype" not in given):
        return None
    stored = dict(scheme.settings or ())
    # The checkpoint's block size belongs to its own dtype.
    is_own_dtype = given.get("dtype", stored.get("dtype")) == stored.get("dtype")
    return tuple((stored | given if is_own_dtype else given).items())
