"""Makes `save_pretrained` write a converted model as a block-FP8 checkpoint, or refuse.

Left to itself it writes FP8 codes that `from_pretrained` takes for the weights, with only a warning about the scales.
A layer cannot see the model that holds it, and may be put there by hand, so the library's method itself is wrapped.
"""

import functools
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import torch

import blocktune
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import E8M0, GROUPS_K, ceil_div
from blocktune.kernels.quantization.reference import dequantize
from blocktune.kernels.tensors import torch_dtype
from blocktune.nn.weights import SCALE_NAME

if TYPE_CHECKING:
    from blocktune.nn.linear import Linear

_SAVERS = {
    "transformers.modeling_utils": "PreTrainedModel",
    "diffusers.models.modeling_utils": "ModelMixin",
    "huggingface_hub.hub_mixin": "PyTorchModelHubMixin",
}
_REMEDY = "save its state_dict() instead, and load that into a model that is converted in the same way"


def wrap_save_pretrained() -> None:
    """Wraps the method of each library that is imported, once. It is unchanged for a model with no layer of ours."""
    for module, name in _SAVERS.items():
        saver = getattr(sys.modules.get(module), name, None)
        if saver is not None and not hasattr(saver.save_pretrained, "saves_blocktune"):
            saver.save_pretrained = _wrapped(saver.save_pretrained, reads_fp8=name == "PreTrainedModel")


def _wrapped(save: Callable[..., Any], reads_fp8: bool) -> Callable[..., Any]:
    @functools.wraps(save)
    def save_pretrained(model: Any, *args: Any, **kwargs: Any) -> Any:
        modules = model.named_modules(remove_duplicate=False) if isinstance(model, torch.nn.Module) else ()
        layers = {name: module for name, module in modules if isinstance(module, blocktune.nn.Linear)}
        if not layers or getattr(model, "_hf_peft_config_loaded", False):  # With adapters, only they are saved.
            return save(model, *args, **kwargs)
        if not reads_fp8:
            raise InputError(f"from_pretrained of {type(model).__name__} would drop the layers' scales; {_REMEDY}.")
        call = inspect.signature(save).bind(model, *args, **kwargs)
        given = call.arguments.get("state_dict")
        state = dict(model.state_dict() if given is None else given)
        call.arguments["state_dict"], config = state, _rewrite_as_block_fp8(model, layers, state)
        # The quantizer of an earlier load would put its own state in the place of this one.
        with _attribute(model.config, "quantization_config", config), _attribute(model, "hf_quantizer", None):
            return save(*call.args, **call.kwargs)

    save_pretrained.saves_blocktune = True  # type: ignore[attr-defined]
    return save_pretrained


def _rewrite_as_block_fp8(model: Any, layers: "dict[str, Linear]", state: dict[str, Any]) -> dict[str, Any]:
    """Gives the layers in `state` one block size, and returns the quantization_config that describes the result."""
    for name, layer in layers.items():
        if layer.dtype != "fp8" or layer._problem.fnuz:
            raise InputError(
                f"{name} is {layer._problem.b.name}, expected fp8, the only dtype that save_pretrained can write so "
                f"that from_pretrained reads it; {_REMEDY}."
            )
    others = {name for name, module in model.named_modules() if name not in layers and _is_quantized(module)}
    config = _earlier_config(model, others) or {"quant_method": "fp8", "fmt": "e4m3", "activation_scheme": "dynamic"}
    block = config.setdefault("weight_block_size", _common_block(layers))
    # transformers takes each of these for FP8 unless it is listed.
    unquantized = [
        name
        for name, module in model.named_modules(remove_duplicate=False)
        if (isinstance(module, torch.nn.Linear) or name.endswith(".experts")) and name not in others
    ]
    listed = (*unquantized, *(model._keep_in_fp32_modules or ()))
    parents, saved_names = tuple(f"{name}." for name in listed), _saved_names(model, state)
    for name, layer in layers.items():
        weight, scale = f"{name}.weight", f"{name}.{SCALE_NAME}"
        if weight not in state or scale not in state:
            continue
        scales = _scales_for(block, layer, state[scale], config.get("scale_fmt") == "ue8m0")
        saved_whole = weight in saved_names and saved_names.get(scale) == saved_names[weight] + "_scale_inv"
        # transformers matches the list by prefix and suffix, and pairs a weight with its scales by the word "weight".
        misread = name.endswith(listed) or name.startswith(parents) or "weight" in name
        if scales is not None and saved_whole and not misread:
            state[scale] = scales
        else:
            floats = dequantize(state[weight], state.pop(scale), layer._problem.b, layer._problem.group_n)
            state[weight] = floats.to(model.dtype)
            unquantized.append(name)
    # Serving engines know a layer by the name that it has in the file.
    renamed = [saved_names.get(f"{name}.weight", name).removesuffix(".weight") for name in unquantized]
    return config | {"modules_to_not_convert": sorted({*unquantized, *renamed})}


def _is_quantized(module: torch.nn.Module) -> bool:
    return any(tensor.dim() > 1 and tensor.element_size() == 1 for tensor in module.parameters(recurse=False))


def _earlier_config(model: Any, quantized: set[str]) -> dict[str, Any] | None:
    """Returns the config of the modules that another library has quantized, if any are left."""
    config = dict(getattr(model.config, "quantization_config", None) or {})
    method = getattr(config.get("quant_method"), "value", config.get("quant_method"))
    if not quantized and (method in ("fp8", "mxfp8") or getattr(model, "hf_quantizer", None) is None):
        return None
    if method != "fp8" or not config.get("weight_block_size") or config.get("activation_scheme") == "static":
        raise InputError(
            f"the model also has weights in another format than block FP8 (its quant_method is {method!r}), "
            f"and one quantization_config cannot describe both; {_REMEDY}."
        )
    return config | {"quant_method": method}


def _common_block(layers: "Mapping[str, Linear]") -> list[int]:
    """Returns the layers' smallest block, halved until it divides their sizes where that is possible."""
    problems, block = [layer._problem for layer in layers.values()], []
    for sides in ([(p.n, p.group_n) for p in problems], [(p.k, p.b.group_k) for p in problems]):
        side = min(group for _, group in sides)
        while any(not _divides(side, size) and _divides(min(GROUPS_K), size) for size, _ in sides):
            side //= 2
        block.append(side)
    return block


def _divides(side: int, size: int) -> bool:
    """Tells whether all blocks are equally large, as transformers assumes when it dequantizes."""
    return size <= side or size % side == 0


def _scales_for(block: list[int], layer: "Linear", scale: torch.Tensor, powers_of_two: bool) -> torch.Tensor | None:
    """Returns the same scales for blocks of this size, or None if there are none such."""
    if powers_of_two and not torch.equal(scale.to(torch_dtype(E8M0)).float(), scale):
        return None
    problem = layer._problem
    for axis, (size, group) in enumerate([(problem.n, problem.group_n), (problem.k, problem.b.group_k)]):
        if not (_divides(block[axis], size) and (size <= group or group % block[axis] == 0)):
            return None
        starts = torch.arange(ceil_div(size, block[axis]), device=scale.device) * block[axis]
        scale = scale.index_select(axis, starts // group)
    return scale


def _saved_names(model: Any, state: Mapping[str, Any]) -> dict[str, str]:
    """Returns each tensor's name in the file. One that transformers splits, joins or reorders on the way has none."""
    revert = getattr(sys.modules["transformers.modeling_utils"], "revert_weight_conversion", None)
    empty = {name: torch.empty_like(value, device="meta") for name, value in state.items() if torch.is_tensor(value)}
    saved = {id(tensor): name for name, tensor in (revert(model, dict(empty)) if revert else empty).items()}
    return {name: saved[id(tensor)] for name, tensor in empty.items() if id(tensor) in saved}


@contextmanager
def _attribute(owner: object, name: str, value: object) -> Iterator[None]:
    """Sets an attribute for the duration of a `with` block."""
    before = {name: vars(owner)[name]} if name in vars(owner) else {}
    vars(owner)[name] = value
    try:
        yield
    finally:
        del vars(owner)[name]
        vars(owner).update(before)
