"""`convert`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from torch import nn

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import dtype_named
from blocktune.nn.linear import Linear
from blocktune.nn.weights import SCALE_NAME, is_fp8_linear, is_linear
from blocktune.spaces.quantization import Exclusions

# A rounding error there picks another token or another expert.
_SENSITIVE = ["lm_head", "gate", "router", "shared_expert_gate"]
_WEIGHT_READERS = (nn.MultiheadAttention, nn.TransformerEncoderLayer)


@dataclass(frozen=True)
class Conversion:
    """Modules by name. `left_alone` has the reason for each one that holds a matrix and was not converted."""

    converted: tuple[str, ...]
    left_alone: dict[str, str]

    def __str__(self) -> str:
        alike = Counter((re.sub(r"\b\d+\b", "*", name), reason) for name, reason in self.left_alone.items())
        lines = [f"  {name or 'the model itself'} ({count}): {reason}" for (name, reason), count in alike.items()]
        return "\n".join([f"Layers converted: {len(self.converted)}. Left alone: {len(self.left_alone)}.", *lines])


def convert(model: nn.Module, dtype: str = "fp8", *, skip: str | Iterable[str] = ()) -> Conversion:
    """Swaps the model's linear layers for `Linear`, in place, and says which it left alone and why.

    `skip` names more modules to leave: whole parts of a name such as "mlp.down_proj", globs, or "re:" and an
    expression. A layer that is converted already only takes the weight layout that the tables now give it.
    """
    dtype_named(dtype)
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
            module._follow_tables()
            reason = None if module.dtype == dtype else f"it is {module.dtype} already"
        elif not is_linear(module):
            if not any(tensor.dim() > 1 for tensor in module.parameters(recurse=False)):
                continue
            reason = _what_it_is(module)
        elif owners[id(module.weight)] > 1:
            reason = "it shares its weight with another module"
        else:
            listed = (why for why, exclusions in excluded.items() if any(name in exclusions for name in names))
            reason = next(listed, None) or _why_not_plain(model, names) or _swap(model, names, dtype)
        if reason:
            left_alone |= dict.fromkeys(names, reason)
        else:
            converted += names
    return Conversion(tuple(converted), left_alone)


def _names_of_each_module(model: nn.Module) -> list[list[str]]:
    names: dict[nn.Module, list[str]] = {}
    for name, module in model.named_modules(remove_duplicate=False):
        names.setdefault(module, []).append(name)
    return list(names.values())


def _exclusions(model: nn.Module, skip: object) -> dict[str, Exclusions]:
    """By the reason that each gives."""
    skipped = list(skip) if isinstance(skip, Iterable) and not isinstance(skip, str) else [skip]
    if not all(isinstance(name, str) for name in skipped):
        raise InputError(f"skip is {skipped!r}, expected names of modules.")
    quantization = getattr(getattr(model, "config", None), "quantization_config", None)
    return {
        "skip names it": Exclusions({"exclude": skipped}),
        "the model's quantization_config leaves it unquantized": Exclusions(dict(quantization or {})),
        "it is an output head or a router": Exclusions({"exclude": _SENSITIVE}),
    }


def _what_it_is(module: nn.Module) -> str:
    kind = type(module).__name__
    if "Experts" in kind:
        return "its experts are fused into one tensor"
    return f"{kind} is not a linear layer"


def _why_not_plain(model: nn.Module, names: list[str]) -> str | None:
    """What a swap would drop or break."""
    module = model.get_submodule(names[0])
    if any(isinstance(model.get_submodule(name.rpartition(".")[0]), _WEIGHT_READERS) for name in names):
        return "its parent reads its weight without calling it"
    if not is_fp8_linear(module) and type(module).forward is not nn.Linear.forward:
        return f"{type(module).__name__} has a forward of its own"
    if module._forward_hooks or module._forward_pre_hooks or "forward" in vars(module):
        return "it has hooks"
    known = {"weight", "bias", *[SCALE_NAME] * is_fp8_linear(module)}
    if others := [name for name in module.state_dict() if name not in known]:
        return f"it also holds {', '.join(others)}"
    return None


def _swap(model: nn.Module, names: list[str], dtype: str) -> str | None:
    """None, or why the weight does not suit."""
    try:
        layer = Linear.from_linear(model.get_submodule(names[0]), dtype)
    except InputError as error:
        return str(error).removesuffix(".")
    for name in names:
        model.set_submodule(name, layer)
    return None
