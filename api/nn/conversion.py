"""Replaces a model's linear layers with block-scaled ones, and lists the problems that it then sends to `gemm`."""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.formats import dtype_named
from blocktune.kernels.gemm.problem import Problem
from blocktune.nn.fusion import fuse_layers, running_layers
from blocktune.nn.linear import Linear
from blocktune.nn.scaled_layer import ScaledLayer
from blocktune.nn.weight_readers import layers_with_read_weights
from blocktune.nn.weights import SCALE_NAME, is_fp8_linear, is_linear
from blocktune.spaces.workloads.quant_config import Exclusions
from blocktune.spaces.workloads.token_counts import TokenCounts, parse_token_counts

# A rounding error there picks another token or another expert.
_SENSITIVE = ["lm_head", "gate", "router", "shared_expert_gate"]
_LORA = re.compile(r"(^|\.)lora_", re.IGNORECASE)


@dataclass(frozen=True)
class Conversion:
    """What `convert` did, by module name. `left_alone` has the reason for each matrix that was not converted."""

    converted: tuple[str, ...]
    left_alone: dict[str, str]
    fused: tuple[tuple[str, ...], ...] = ()  # each group of layers that runs as one GEMM

    def __str__(self) -> str:
        alike = Counter((re.sub(r"\b\d+\b", "*", name), reason) for name, reason in self.left_alone.items())
        lines = [f"  {name or 'the model itself'} ({count}): {reason}" for (name, reason), count in alike.items()]
        fused = f" Fused: {sum(map(len, self.fused))}, into {len(self.fused)}." if self.fused else ""
        counts = f"Layers converted: {len(self.converted)}.{fused} Left alone: {len(self.left_alone)}."
        return "\n".join([counts, *lines])


def convert(model: nn.Module, dtype: str = "fp8", *, skip: str | Iterable[str] = (), fuse: bool = True) -> Conversion:
    """Swaps the model's linear layers for `Linear`, in place, and says which it left alone and why.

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
    excluded = _exclusions(model, skip)
    converted: list[str] = []
    left_alone: dict[str, str] = {}
    owners = Counter(id(weight) for module in model.modules() for weight in module.parameters(recurse=False))
    # Names are kept, not modules, so that each old weight is freed as soon as its layer is swapped.
    for names in _names_of_each_module(model):
        module = model.get_submodule(names[0])
        if isinstance(module, Linear):
            reason = None if module.dtype == dtype else f"it is {module.dtype} already"
        elif not is_linear(module):
            if not any(tensor.dim() > 1 for tensor in module.parameters(recurse=False)):
                continue
            kind = type(module).__name__
            reason = "its experts are fused into one tensor" if "Experts" in kind else f"{kind} is not a linear layer"
        elif owners[id(module.weight)] > 1:
            reason = "it shares its weight with another module"
        else:
            listed = (why for why, excludes in excluded.items() if any(map(excludes, names)))
            reason = next(listed, None) or _why_not_plain(module) or _swap(model, names, dtype)
        if reason:
            left_alone |= dict.fromkeys(names, reason)
        else:
            converted += names
    fused = fuse_layers(model, set(converted)) if fuse else ()
    for layer in running_layers(model):
        layer._follow_tables()
    return Conversion(tuple(converted), left_alone, fused)


def _names_of_each_module(model: nn.Module) -> list[list[str]]:
    names: dict[nn.Module, list[str]] = {}
    for name, module in model.named_modules(remove_duplicate=False):
        names.setdefault(module, []).append(name)
    return list(names.values())


def _exclusions(model: nn.Module, skip: object) -> dict[str, Callable[[str], bool]]:
    """Returns tests of a layer's name, by the reason that each gives. They see the model as it is before any swap."""
    return {
        "skip names it": _skipped(model, skip).__contains__,
        "the model's quantization_config leaves it unquantized": _unquantized(model).__contains__,
        "it is an output head or a router": Exclusions({"exclude": _SENSITIVE}).__contains__,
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
            found |= {f"{prefix}.{name}".removeprefix(".") for name, _ in module.named_modules() if name in listed}
    return found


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
    if not is_fp8_linear(module) and type(module).forward is not nn.Linear.forward:
        return f"{type(module).__name__} has a forward of its own"
    if module._forward_hooks or module._forward_pre_hooks or "forward" in vars(module):
        return "it has hooks"
    known = {"weight", "bias", *[SCALE_NAME] * is_fp8_linear(module)}
    if others := [name for name in module.state_dict() if name not in known]:
        return f"it also holds {', '.join(others)}"
    return None


def _swap(model: nn.Module, names: list[str], dtype: str) -> str | None:
    """Replaces the layer under all its names. Returns None, or the reason why its weight does not suit."""
    try:
        layer = Linear.from_linear(model.get_submodule(names[0]), dtype)
    except InputError as error:
        return str(error).removesuffix(".")
    for name in names:
        model.set_submodule(name, layer)
    return None


def problems(model: nn.Module, m: TokenCounts | None = None) -> list[dict[str, Any]]:
    """Lists each distinct weight of a converted model at each token count in `m`, as the keywords of `lookup`."""
    return [problem.as_dict() for problem in held_problems(model, m)]


def held_problems(model: nn.Module, m: TokenCounts | None) -> list[Problem]:
    weights, token_counts = dict.fromkeys(converted_layers(model).values()), parse_token_counts(m)
    return [weight.with_m(tokens) for weight in weights for tokens in token_counts]


def converted_layers(model: object) -> dict[ScaledLayer, Problem]:
    """Returns the layers whose GEMMs a call of the model runs, each with its problem for one token."""
    if not isinstance(model, nn.Module):
        raise InputError(f"model is {type(model).__name__}, expected a torch.nn.Module.")
    if not (layers := running_layers(model)):
        raise InputError("model has no blocktune.nn.Linear, expected one that blocktune.nn.convert has converted.")
    return layers
