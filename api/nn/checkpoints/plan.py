"""Works out from a checkpoint's config and headers which layers it holds quantized, and refuses what cannot run."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from torch import Tensor, nn

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import DTYPES
from blocktune.nn.checkpoints.names import Names, Source
from blocktune.nn.checkpoints.tensors import (
    Keys,
    StoredFormat,
    is_calibration,
    piece_shape,
    quantized_weights,
    require_format,
)
from blocktune.nn.expert_modules import ExpertForm, form_of, is_fused_experts
from blocktune.nn.experts import expert_dtype
from blocktune.nn.weight_readers import layers_with_read_weights
from blocktune.spaces.text_file import errors_in
from blocktune.spaces.workloads.model_config import section
from blocktune.spaces.workloads.quant_config import Quantization

_METHODS = "fp8", "mxfp8", "mxfp4", "compressed-tensors", "modelopt"
_FORMATS = "block FP8, MXFP8, MXFP4 or NVFP4"


class StoredWeight(NamedTuple):
    source: Source
    shape: tuple[int, ...]  # as floats, [n, k] or [E, n, k]
    format: StoredFormat


class StoredLayer(NamedTuple):
    weights: dict[str, StoredWeight]  # by the parameter's name in its module
    form: ExpertForm | None = None
    needs_floats: bool = False  # whether the model's code does more with the weight than a `Linear` can


def checked_quantization(stated: Mapping[str, Any]) -> Quantization:
    """Refuses a format that its config alone shows to be another."""
    method = str(stated.get("quant_method") or "modelopt").lower()
    quantization = Quantization({"quantization_config": dict(stated)})
    if not method.startswith(_METHODS):
        raise InputError(f"quant_method is {method!r}, expected {', '.join(_METHODS)}.")
    if all(scheme.settings is None for scheme in quantization.schemes):
        names = " and ".join(dict.fromkeys(repr(scheme.name) for scheme in quantization.schemes))
        raise InputError(f"the weights are quantized by {names} with no block scales of ours, expected {_FORMATS}.")
    if stated.get("transform_config"):
        raise InputError("it has a transform_config, expected none, since blocktune does not rotate activations.")
    return quantization


def stored_layers(
    model: nn.Module, tensors: Mapping[str, Tensor], names: Names, quantization: Quantization | None, dtype: str | None
) -> dict[str, StoredLayer]:
    """Returns the quantized layers by name. `dtype` may choose what FP4 weights are multiplied by."""
    found, by_module = quantized_weights(tensors), dict[str, dict[str, Source]]()
    for parameter, source in names.sources(found).items():
        module, _, name = parameter.rpartition(".")
        by_module.setdefault(module, {})[name] = source
    _require_nothing_else(model, tensors, names, found, by_module)
    if quantization is None:
        if by_module:
            raise InputError(f"{min(by_module)} has scales, expected a quantization_config that says their format.")
        return {}
    read, layers = layers_with_read_weights(model), {}
    for name, sources in by_module.items():
        with errors_in(name):
            layers[name] = _layer(model, name, sources, quantization, dtype, name in read)
            for weight in layers[name].weights.values():
                for piece in weight.source.names:
                    require_format(tensors, found[piece], piece_shape(weight.source, weight.shape), weight.format)
            form = layers[name].form
            if (
                form
                and form.transposed
                and not all(found[s.names[0]].values.endswith("_blocks") for s in sources.values())
            ):
                raise InputError("its weights are stored as [k, n], expected [n, k], as gpt-oss stores them.")
    return layers


def _layer(
    model: nn.Module, name: str, sources: dict[str, Source], quantization: Quantization, dtype: str | None,
    is_read: bool,
) -> StoredLayer:  # fmt: skip
    module, parent = model.get_submodule(name), model.get_submodule(name.rpartition(".")[0])
    form = form_of(module, parent) if is_fused_experts(module) else None
    if form is None and not isinstance(module, nn.Linear):
        raise InputError(f"the checkpoint has quantized a {type(module).__name__}, expected a linear layer or experts.")
    weights = {}
    for own in form.names if form else ["weight"]:
        if (source := sources.get(own)) is None:
            raise InputError(f"{own} has no scales, expected the layer's weights to be all quantized or none.")
        if source.steps:
            raise InputError(f"transformers rearranges {source.names[0]} ({source.steps}), expected it as it runs.")
        *experts, n, k = getattr(module, own).shape
        if source.by_expert and any([len(part)] != experts for part in source.parts):
            count = min(map(len, source.parts))
            raise InputError(f"the checkpoint has {own} with scales for {count} experts, expected {experts[0]}.")
        format = _format(quantization, [name, source.names[0].removesuffix(".weight")], form is not None, dtype)
        weights[own] = StoredWeight(source, (*experts, k, n) if form and form.transposed else (*experts, n, k), format)
    return StoredLayer(weights, form, form is None and (is_read or type(module).forward is not nn.Linear.forward))


def _format(quantization: Quantization, names: list[str], is_routed: bool, chosen: str | None) -> StoredFormat:
    scheme = quantization.stored_scheme(names, is_routed)
    if scheme is None or scheme.settings is None:
        found = f"quantized by {scheme.name!r}" if scheme else "quantized, but not a target of the config"
        raise InputError(f"the weight is {found}, expected {_FORMATS}.")
    settings = dict(scheme.settings)
    pair = DTYPES[dtype := settings["dtype"]]
    if chosen is not None and DTYPES[chosen].b == pair.b:
        dtype = chosen
    block = settings.get("group_n", pair.group_n), settings.get("group_k", pair.b.group_k)
    if min(block) < 1 or (block[1] % 32 and pair.b.free_groups):
        raise InputError(f"the blocks are {block[0]} × {block[1]}, expected a multiple of 32 columns.")
    return StoredFormat(expert_dtype(dtype) if is_routed else dtype, block)


def _require_nothing_else(
    model: nn.Module, tensors: Mapping[str, Tensor], names: Names, found: dict[str, Keys],
    by_module: dict[str, dict[str, Source]],
) -> None:  # fmt: skip
    """transformers would take codes for weights, and would only warn of a tensor that changes a layer's result."""
    used = {key for keys in found.values() for key in keys}
    owners = {
        piece.rpartition(".")[0] for each in by_module.values() for source in each.values() for piece in source.names
    }
    parameters = dict(model.named_parameters(remove_duplicate=False))
    for key, tensor in tensors.items():
        is_beside = key.rpartition(".")[0] in owners
        if key in used or is_calibration(key) or (tensor.is_floating_point() and tensor.itemsize > 1 and not is_beside):
            continue
        parameter = parameters.get(names.parameter(key)[0])
        if parameter is None and is_beside:
            raise InputError(f"the checkpoint has {key}, expected only a weight's values, scales and bias.")
        if parameter is not None and parameter.is_floating_point() and tensor.itemsize == 1:
            raise InputError(f"{key} is {tensor.dtype} with no scales that blocktune knows, expected {_FORMATS}.")


def saved_dtype(stated: Mapping[str, Any]) -> str | None:
    """Returns the dtype of a model that blocktune saved in a format which cannot state it."""
    producer = section(stated, "producer")
    return producer.get("dtype") if producer.get("name") == "blocktune" and producer.get("dtype") in DTYPES else None
