"""Gives a converted model's tensors the names and forms that a checkpoint has.

A model that `from_pretrained` has read gets its checkpoint's own back. Any other gets its dtype's standard format.
"""

import logging
import math
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers.core_model_loading import revert_weight_conversion
from transformers.modeling_utils import remove_tied_weights_from_state_dict

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import DTYPES, E8M0
from blocktune.kernels.tensors import as_bytes, torch_dtype
from blocktune.nn.checkpoints.configs import Standard, common_block, divides, earlier_config, standard_for
from blocktune.nn.checkpoints.names import Names, Source, summary_of
from blocktune.nn.checkpoints.tensors import RECIPROCAL, Keys, is_calibration, keys_of, piece_shape
from blocktune.nn.checkpoints.wrapping import REMEDY
from blocktune.nn.expert_modules import ExpertForm
from blocktune.nn.experts import Experts
from blocktune.nn.linear import Linear
from blocktune.nn.weights import (
    SCALE_SUFFIX,
    TENSOR_SCALE_SUFFIX,
    PlainWeight,
    block_of,
    dequantized,
    fp32_scales,
    regrouped,
)
from blocktune.spaces.workloads.quant_config import Quantization

log = logging.getLogger("blocktune")

# The attribute in which a model that `from_pretrained` has read describes its checkpoint's quantized tensors.
STORED_TENSORS = "_blocktune_stored_tensors"
Tensors = dict[str, Tensor]


@dataclass(frozen=True)
class Weight:
    """One weight of a converted layer."""

    layer: str
    plain: PlainWeight
    dtype: str
    form: ExpertForm | None

    @property
    def shape(self) -> tuple[int, ...]:
        return *self.plain.values.shape[:-1], self.plain.values.shape[-1] * DTYPES[self.dtype].b.packing

    @property
    def is_like_gpt_oss(self) -> bool:
        return self.form is not None and self.form.interleaved and self.form.transposed

    def floats(self, kind: torch.dtype, device: str = "cpu") -> Tensor:
        """Returns the parameter that the unconverted model has."""
        if device == "meta":
            floats = torch.empty(self.shape, dtype=kind, device=device)
        else:
            floats = dequantized(self.plain, self.dtype, kind, self.form is not None and self.form.interleaved)
        return floats.mT.contiguous() if self.form and self.form.transposed else floats

    def pieces(self, source: Source, block: tuple[int, int]) -> dict[str, PlainWeight] | None:
        """Returns the stored weights with scales for this block, or None if there are no such scales."""
        (values, scale, tensor_scale), own = self.plain, block_of(self.plain, self.dtype)
        *_, rows, k = piece_shape(source, self.shape)
        if DTYPES[self.dtype].b.free_groups:
            apart = math.gcd(own[0], rows) if len(source.parts) > 1 else own[0], own[1]
            scale = regrouped(scale, self.shape[-2:], own, apart)  # type: ignore[assignment]
            found = regrouped(scale.unflatten(-2, (len(source.parts), -1)), (rows, k), apart, block)
            if found is None:
                return None
            scale = found.flatten(-3, -2)
        if not source.by_expert:
            return {source.names[0]: PlainWeight(values, scale, tensor_scale)}
        count, pieces = len(source.parts), {}
        for part, names in enumerate(source.parts):
            for expert, name in enumerate(names):
                own_scale = None if tensor_scale is None else tensor_scale[expert, part]
                pieces[name] = PlainWeight(
                    values[expert].chunk(count)[part], scale[expert].chunk(count)[part], own_scale
                )
        return pieces


def checkpoint_of(
    model: Any, layers: Mapping[str, Linear | Experts], given: Mapping[str, Any] | None
) -> tuple[Tensors, dict[str, Any]]:
    """Returns the tensors under their stored names, and the quantization_config."""
    state = _state_on_cpu(model, layers) if given is None else dict(given)
    weights = dict(_take_weights(layers, state))
    if not weights:
        raise InputError("state_dict has no converted layer's weight with its scales, expected the model's state.")
    placeholders = {name: weight.floats(model.dtype, "meta") for name, weight in weights.items()}
    placeholders |= {name: value.to("meta") for name, value in state.items() if torch.is_tensor(value)}
    names = Names(model, [*placeholders, *(name + SCALE_SUFFIX for name in weights)])
    sources = names.sources(revert_weight_conversion(model, placeholders))
    stored, config = _as_loaded(model, weights, sources) or _in_standard_format(model, weights, sources, names, state)
    return revert_weight_conversion(model, remove_tied_weights_from_state_dict(state, model)) | stored, config


def _state_on_cpu(model: Any, layers: Mapping[str, Linear | Experts]) -> dict[str, Any]:
    """Moves each layer's state as it is made, since it may be a copy, and a GPU has no room for all of those."""

    def move(layer: torch.nn.Module, state: Tensors, prefix: str, _: object) -> None:
        state.update({key: tensor.cpu() for key, tensor in state.items() if key.startswith(prefix)})

    with ExitStack() as hooks:
        for layer in set(layers.values()):
            hooks.enter_context(layer.register_state_dict_post_hook(move))
        return dict(model.state_dict())


def _take_weights(layers: Mapping[str, Linear | Experts], state: Tensors) -> Iterator[tuple[str, Weight]]:
    """Removes the quantized weights from the state, and yields each with the name of its parameter."""
    for layer_name, layer in layers.items():
        form = layer.form if isinstance(layer, Experts) else None
        for name in (f"{layer_name}.{own}" for own in (form.names if form else ["weight"])):
            if name in state and name + SCALE_SUFFIX in state:
                tensors = (state.pop(name + suffix, None) for suffix in ("", SCALE_SUFFIX, TENSOR_SCALE_SUFFIX))
                plain = PlainWeight(*(tensor.cpu() for tensor in tensors if tensor is not None))
                yield name, Weight(layer_name, plain, layer.dtype, form)


def _as_loaded(
    model: Any, weights: Mapping[str, Weight], sources: Mapping[str, Source]
) -> tuple[Tensors, dict[str, Any]] | None:
    """Returns None if the model has no checkpoint, or has changed in a way that its config does not describe."""
    loaded: Tensors = getattr(model, STORED_TENSORS, {})
    if not loaded or not (config := getattr(model.config, "quantization_config", None)):
        return None
    quantization = Quantization({"quantization_config": config})
    stored = {key: tensor for key, tensor in loaded.items() if is_calibration(key)}
    for name, weight in weights.items():
        if (source := sources.get(name)) is None or source.steps:
            return None
        scheme = quantization.stored_scheme([weight.layer, source.names[0].removesuffix(".weight")], bool(weight.form))
        settings = dict(scheme.settings or ()) if scheme else {}
        if not settings or (pair := DTYPES[settings["dtype"]]).b != DTYPES[weight.dtype].b:
            return None
        pieces = weight.pieces(source, (settings.get("group_n", pair.group_n), settings.get("group_k", pair.b.group_k)))
        for piece_name, piece in (pieces or {}).items():
            if (keys := keys_of(piece_name, loaded)) is None:
                return None
            stored |= {key: _like(key, tensor, loaded[key]) for key, tensor in _by_key(keys, piece)}
    return (stored, config) if stored.keys() == loaded.keys() else None


def _like(key: str, tensor: Tensor, loaded: Tensor) -> Tensor:
    """Gives a copy of a tensor the shape that it was loaded from, and the type too unless that would round it."""
    if key.endswith(RECIPROCAL):
        is_unchanged = torch.equal(loaded.float().reciprocal().flatten(), tensor.flatten())
        return loaded.clone() if is_unchanged else tensor.reciprocal().reshape(loaded.shape)
    if tensor.itemsize == 1:
        return as_bytes(tensor).clone().view(loaded.dtype).reshape(loaded.shape)
    narrow = tensor.to(torch_dtype(E8M0) if loaded.itemsize == 1 else loaded.dtype, copy=True).view(loaded.dtype)
    return (narrow if torch.equal(fp32_scales(narrow), tensor) else tensor.clone()).reshape(loaded.shape)


def _by_key(keys: Keys, piece: PlainWeight) -> Iterator[tuple[str, Tensor]]:
    return ((key, tensor) for key, tensor in zip(keys, piece, strict=True) if key and tensor is not None)


def _in_standard_format(
    model: Any, weights: Mapping[str, Weight], sources: Mapping[str, Source], names: Names, state: Tensors
) -> tuple[Tensors, dict[str, Any]]:
    """A layer that the format cannot hold, or that transformers would misread in it, goes into `state` as floats."""
    ours = {weight.layer for weight in weights.values()}
    others = {name for name, module in model.named_modules() if name not in ours and _is_quantized(module)}
    standard = _standard(model, weights, sources, bool(others))
    # transformers takes each of these for quantized unless it is listed.
    as_floats = {
        name
        for name, module in model.named_modules(remove_duplicate=False)
        if (isinstance(module, torch.nn.Linear) or name.endswith(".experts")) and name not in others | ours
    }
    listed = (*as_floats, *(model._keep_in_fp32_modules or ()))
    parents = tuple(f"{name}." for name in listed)
    pieces = {name: _pieces(standard, name, weight, sources.get(name), names) for name, weight in weights.items()}
    for name, weight in weights.items():
        # transformers matches the list by prefix and suffix, and pairs a weight with its scales by the word "weight".
        misread = weight.layer.endswith(listed) or weight.layer.startswith(parents) or "weight" in weight.layer
        if pieces[name] is None or (misread and standard.method == "fp8"):
            as_floats.add(weight.layer)
    if widened := as_floats & ours:
        log.warning("These layers are saved as floats, since the format cannot hold them: %s.", summary_of(widened))
    stored: Tensors = {}
    for name, weight in weights.items():
        if weight.layer in as_floats:
            state[name] = weight.floats(model.dtype)
            continue
        for piece_name, piece in (pieces[name] or {}).items():
            keys = Keys(*(piece_name + suffix for suffix in standard.suffixes if suffix is not None))
            stored |= {key: as_bytes(tensor).clone().view(tensor.dtype) for key, tensor in _by_key(keys, piece)}
            if standard.method == "mxfp4":
                stored[keys.values] = stored[keys.values].unflatten(-1, (-1, 16))
    # Serving engines know a layer by the name that it has in the file.
    experts = {name for name in as_floats if name.endswith(".experts")}
    linears, renamed = as_floats - experts, (sources.get(f"{name}.weight") for name in as_floats)
    linears |= {source.names[0].removesuffix(".weight") for source in renamed if source and not source.steps}
    return stored, standard.leaving(linears, experts)


def _standard(model: Any, weights: Mapping[str, Weight], sources: Mapping[str, Source], has_others: bool) -> Standard:
    first = min(weights.values(), key=lambda weight: weight.form is not None)  # Experts may have a weights-only dtype.
    for weight in weights.values():
        is_fnuz = "fnuz" in str(weight.plain.values.dtype)
        if is_fnuz or weight.dtype == "bf8":
            raise InputError(
                f"{weight.layer} is {weight.plain.values.dtype}, expected e4m3 for a checkpoint; {REMEDY}."
            )
        if DTYPES[weight.dtype].b != DTYPES[first.dtype].b or (weight.form is None and weight.dtype != first.dtype):
            raise InputError(
                f"{weight.layer} is {weight.dtype}, expected {first.dtype}, as {first.layer} is; {REMEDY}."
            )
    blocks = [
        (
            (piece_shape(sources[name], each.shape) if name in sources else each.shape)[-2:],
            block_of(each.plain, each.dtype),
        )
        for name, each in weights.items()
    ]
    has_gpt_oss_experts = any(weight.is_like_gpt_oss for weight in weights.values())
    return standard_for(
        first.dtype, has_gpt_oss_experts, common_block(blocks), earlier_config(model, has_others, first.dtype)
    )


def _pieces(
    standard: Standard, name: str, weight: Weight, source: Source | None, names: Names
) -> dict[str, PlainWeight] | None:
    """Returns the stored weights, or None if the format cannot hold this one."""
    if source is None or source.steps:
        return None
    if standard.method == "mxfp4":  # It is for gpt-oss's experts alone.
        return weight.pieces(source, standard.block) if weight.is_like_gpt_oss and weight.shape[-1] % 32 == 0 else None
    if weight.form and (not source.by_expert or weight.form.transposed):
        return None
    if standard.method != "fp8":
        return weight.pieces(source, standard.block) if weight.shape[-1] % standard.block[1] == 0 else None
    scale = weight.plain.scale
    keeps_its_scale = weight.form or names.parameter(source.names[0] + SCALE_SUFFIX)[0] == name + SCALE_SUFFIX
    fits_type = standard.config.get("scale_fmt") != "ue8m0" or torch.equal(scale.to(torch_dtype(E8M0)).float(), scale)
    whole_blocks = all(map(divides, standard.block, piece_shape(source, weight.shape)[-2:]))
    return weight.pieces(source, standard.block) if keeps_its_scale and fits_type and whole_blocks else None


def _is_quantized(module: torch.nn.Module) -> bool:
    return any(tensor.dim() > 1 and tensor.element_size() == 1 for tensor in module.parameters(recurse=False))
