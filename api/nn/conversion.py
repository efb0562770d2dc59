"""Replaces a model's linear layers and experts with block-scaled ones."""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import torch
from torch import nn

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.formats import dtype_named
from blocktune.kernels.grouped.problem import MOE_DTYPES
from blocktune.nn.device_hooks import hooks_set_aside, offloaded_modules
from blocktune.nn.expert_modules import form_of, is_fused_experts
from blocktune.nn.experts import Experts
from blocktune.nn.fusion import fuse_layers, running_layers
from blocktune.nn.joint import LinearPart
from blocktune.nn.linear import Linear
from blocktune.nn.weight_readers import layers_with_read_weights
from blocktune.nn.weights import SCALE_NAME, is_fp8_linear, is_linear
from blocktune.spaces.workloads.quant_config import Exclusions

# A rounding error there picks another token or another expert.
_SENSITIVE = ["lm_head", "gate", "router", "shared_expert_gate"]
_LORA = re.compile(r"(^|\.)lora_", re.IGNORECASE)


@dataclass(frozen=True)
class Conversion:
    """What `convert` did, by module name. `left_alone` has the reason for each matrix that was not converted."""

    converted: tuple[str, ...]
    left_alone: dict[str, str]
    fused: tuple[tuple[str, ...], ...] = ()  # each group of layers that runs as one GEMM
    share: float = 0.0  # of the bytes that the model's weights took before, those in the converted layers

    def __str__(self) -> str:
        alike = Counter((re.sub(r"\b\d+\b", "*", name), reason) for name, reason in self.left_alone.items())
        lines = [f"  {name or 'the model itself'} ({count}): {reason}" for (name, reason), count in alike.items()]
        fused = f" Fused: {sum(map(len, self.fused))}, into {len(self.fused)}." if self.fused else ""
        converted = f"Layers converted: {len(self.converted)}, with {self.share:.0%} of the bytes."
        counts = f"{converted}{fused} Left alone: {len(self.left_alone)}."
        return "\n".join([counts, *lines])


def convert(model: nn.Module, dtype: str = "fp8", *, skip: str | Iterable[str] = (), fuse: bool = True) -> Conversion:
    """Swaps the model's linear layers for `Linear` and its experts for `Experts`, in place, and says what it left.

    `skip` names more modules to leave: whole parts of a name such as "mlp.down_proj", globs, or "re:" and an
    expression. Each must match a module. A layer that is converted already only takes the weight layout that
    the tables now give it. With `fuse`, a gated MLP's first two layers and its activation run as one GEMM, and so do
    projections of one input.
    """
    dtype_named(dtype)
    require_choice("fuse", fuse, (False, True))
    if not isinstance(model, nn.Module):
        raise InputError(f"model is {type(model).__name__}, expected a torch.nn.Module.")
    if is_linear(model):
        raise InputError("model is one linear layer, expected a module that holds some; Linear.from_linear takes one.")
    if is_fused_experts(model):
        raise InputError("model is one layer's experts, expected a module that holds them.")
    with hooks_set_aside(model):
        report = _swap_all(model, dtype, skip)
        return replace(report, fused=finish_layers(model, report.converted, fuse))


def finish_layers(model: nn.Module, names: Iterable[str], fuse: bool) -> tuple[tuple[str, ...], ...]:
    """Fuses these layers if asked, and gives each weight the layout that the tables choose. Returns the groups."""
    fused = fuse_layers(model, set(names)) if fuse else ()
    for layer in running_layers(model):
        layer._follow_tables()
    return fused


def _swap_all(model: nn.Module, dtype: str, skip: object) -> Conversion:
    excluded, all_bytes, converted_bytes = _exclusions(model, skip), _bytes_in(model), 0
    converted: list[str] = []
    left_alone: dict[str, str] = {}
    owners = Counter(id(weight) for module in model.modules() for weight in module.parameters(recurse=False))
    # Names are kept, not modules, so that each old weight is freed as soon as its layer is swapped.
    for names in _names_of_each_module(model):
        module = model.get_submodule(names[0])
        size = _bytes_in(module)
        if isinstance(module, Linear | Experts):
            wanted = dtype if isinstance(module, Linear) else MOE_DTYPES.get(dtype)
            reason = None if module.dtype == wanted else f"it is {module.dtype} already"
        elif not _is_candidate(module):
            kind = type(module).__name__
            reason = f"{kind} is not {'run by the experts interface' if 'Experts' in kind else 'a linear layer'}"
        elif any(owners[id(weight)] > 1 for weight in module.parameters(recurse=False) if _is_matrix(weight)):
            reason = "it shares its weight with another module"
        else:
            listed = (why for why, excludes in excluded.items() if any(map(excludes, names)))
            reason = next(listed, None) or _why_not_plain(module) or _swap(model, names, dtype)
        if reason:
            left_alone |= dict.fromkeys(names, reason)
        else:
            converted, converted_bytes = converted + names, converted_bytes + size
    return Conversion(tuple(converted), left_alone, share=converted_bytes / max(all_bytes, 1))


def _is_candidate(module: nn.Module) -> bool:
    return is_linear(module) or is_fused_experts(module)


def _is_matrix(tensor: torch.Tensor) -> bool:
    return nn.parameter.is_lazy(tensor) or tensor.dim() > 1


def _bytes_in(module: nn.Module) -> int:
    tensors = [*module.parameters(), *module.buffers()]
    if isinstance(module, LinearPart):  # Its child holds the whole group's weights.
        tensors = [module._values, module._scale, *module.parameters()]
    return sum(tensor.numel() * tensor.element_size() for tensor in tensors if not nn.parameter.is_lazy(tensor))


def _names_of_each_module(model: nn.Module) -> list[list[str]]:
    """Lists the modules that hold a matrix."""
    names: dict[nn.Module, list[str]] = {}
    for name, module in model.named_modules(remove_duplicate=False):
        holds_one = any(map(_is_matrix, module.parameters(recurse=False)))
        if holds_one or _is_candidate(module) or isinstance(module, Linear | Experts):
            names.setdefault(module, []).append(name)
    return list(names.values())


def _exclusions(model: nn.Module, skip: object) -> dict[str, Callable[[str], bool]]:
    """Returns tests of a layer's name, by the reason that each gives. They see the model as it is before any swap."""
    return {
        "skip names it": _skipped(model, skip).__contains__,
        "the model's quantization_config leaves it unquantized": _unquantized(model).__contains__,
        "it is an output head or a router": Exclusions({"exclude": _SENSITIVE}).__contains__,
        "accelerate offloads it": offloaded_modules(model).__contains__,
        "it is part of an adapter": _adapters(model).__contains__,
        "the model keeps it in fp32": _kept_in_fp32(model).__contains__,
        "the model's code reads its weight": layers_with_read_weights(model).__contains__,
    }


def _skipped(model: nn.Module, skip: object) -> Exclusions:
    entries = list(skip) if isinstance(skip, Iterable) and not isinstance(skip, str) else [skip]
    if not all(isinstance(entry, str) for entry in entries):
        raise InputError(f"skip is {entries!r}, expected names of modules.")
    names = [name for name, _ in model.named_modules(remove_duplicate=False) if name]
    for entry in map(str, entries):
        if not any(map(Exclusions({"exclude": [entry]}).__contains__, names)):
            close = difflib.get_close_matches(entry, {part for name in names for part in name.split(".")}, 1, 0.5)
            raise InputError(
                f"skip has {entry!r}, which matches no module{f' (the nearest is {close[0]!r})' if close else ''}; "
                'expected whole parts of a name, a glob with *, or "re:" and an expression that matches from the start.'
            )
    return Exclusions({"exclude": entries})


def _unquantized(model: nn.Module) -> set[str]:
    """Returns what a quantization_config excludes. Its names are relative to the outermost module that has it."""
    found, seen = set(), set()
    for prefix, module in model.named_modules():
        quantization = getattr(vars(module).get("config"), "quantization_config", None)
        if quantization and id(quantization) not in seen:
            seen.add(id(quantization))
            listed = Exclusions(dict(quantization))
            found |= {
                f"{prefix}.{name}".removeprefix(".") for name, _ in module.named_modules() if _is_listed(name, listed)
            }
    return found


def _is_listed(name: str, listed: Exclusions) -> bool:
    """A checkpoint mostly names each expert's layers, and not the module that transformers fuses them into."""
    return name in listed or (name.endswith("experts") and f"{name}.0.down_proj" in listed)


def _adapters(model: nn.Module) -> set[str]:
    """Returns the modules of PEFT adapters. That includes `base_layer` for variants that read it, such as DoRA."""
    found = {name for name, _ in model.named_modules() if _LORA.search(name)}
    for prefix, module in model.named_modules():
        if "base_layer" in module._modules:
            plain = not getattr(module, "lora_variant", None)
            inside = [name for name, _ in module.named_modules() if not (plain and name.startswith("base_layer"))]
            found |= {f"{prefix}.{name}".removeprefix(".") for name in inside}
    return found


def _kept_in_fp32(model: nn.Module) -> set[str]:
    """Returns what transformers lists as such, and the fp32 layers of a model that is mostly in 16 bits."""
    lists = ("_keep_in_fp32_modules", "_keep_in_fp32_modules_strict")
    entries = {entry for module in model.modules() for key in lists for entry in getattr(module, key, None) or ()}
    listed, sizes = Exclusions({"exclude": sorted(entries)}), Counter[int]()
    for tensor in (*model.parameters(), *(layer._values for layer in model.modules() if isinstance(layer, Linear))):
        sizes[tensor.dtype.itemsize] += 0 if nn.parameter.is_lazy(tensor) else tensor.numel()
    narrow = sizes[2] > 0 and sizes[1] + sizes[2] >= sizes[4]
    return {
        name
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear)
        and (f"{name}.weight" in listed or (narrow and module.weight.dtype == torch.float32))
    }


def _why_not_plain(module: nn.Module) -> str | None:
    """Returns what replacing the layer would drop or break, or None."""
    if is_linear(module) and not is_fp8_linear(module) and type(module).forward is not nn.Linear.forward:
        return f"{type(module).__name__} has a forward of its own"
    if module._forward_hooks or module._forward_pre_hooks or "forward" in vars(module):
        return "it has hooks"
    known = {"weight", "bias", *[SCALE_NAME] * is_fp8_linear(module)}
    if is_linear(module) and (others := [name for name in module.state_dict() if name not in known]):
        return f"it also holds {', '.join(others)}"
    return None


def _swap(model: nn.Module, names: list[str], dtype: str) -> str | None:
    """Replaces the layer under all its names. Returns None, or the reason why its weight does not suit."""
    module, parent = model.get_submodule(names[0]), model.get_submodule(names[0].rpartition(".")[0])
    try:
        if is_linear(module):
            layer: nn.Module = Linear.from_linear(module, dtype)
        else:
            layer = Experts.from_module(module, form_of(module, parent), dtype)
    except InputError as error:
        return str(error).removesuffix(".")
    for name in names:
        model.set_submodule(name, layer)
    return None
