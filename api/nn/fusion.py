"""Makes a module run several of its converted layers as one GEMM.

The module gets a subclass of its own class, as with torch's parametrizations. That checks in each call that the layers
are still as they were, and otherwise runs the original `forward`, in which each works on its own.
"""

import functools
from collections import Counter
from collections.abc import Callable
from typing import Any

import torch
from torch import nn
from torch.compiler import is_compiling
from torch.nn.modules.module import _global_forward_hooks, _global_forward_pre_hooks

from blocktune.kernels.gemm.problem import Problem
from blocktune.nn.joint import JointLayer, LinearPart, can_join, join
from blocktune.nn.linear import Linear
from blocktune.nn.patterns import GatedMlp, SharedInput, gated_activation, pattern_of
from blocktune.nn.scaled_layer import ScaledLayer

Pattern = GatedMlp | SharedInput
Fused = tuple[JointLayer, list[torch.Tensor] | None]  # with the parts' biases
_patterns: dict[type, Pattern] = {}  # by fused class


def fuse_layers(model: nn.Module, names: set[str]) -> tuple[tuple[str, ...], ...]:
    """Fuses what it can among the layers of these names, and returns the names in each group."""
    owners = Counter(child for module in model.modules() for child in module._modules.values())
    groups = []
    for prefix, module in list(model.named_modules()):
        kind: Any = type(module)
        if not any(isinstance(child, Linear) for child in module.children()) or "forward" in vars(module):
            continue
        # The subclass needs to say how it is pickled.
        is_usual = (kind.__reduce_ex__, kind.__reduce__) == (object.__reduce_ex__, object.__reduce__)
        if not (pattern := _patterns.get(kind) or (pattern_of(kind) if is_usual else None)):
            continue
        group = tuple(f"{prefix}.{part}".removeprefix(".") for part in pattern.parts)
        has_its_own = names.issuperset(group) and all(owners[module._modules.get(part)] == 1 for part in pattern.parts)
        if has_its_own and _join_parts(module, pattern):
            groups.append(group)
            if kind not in _patterns:
                module.__class__ = _fused_class(kind)
                module.register_load_state_dict_post_hook(_join_again)
    return tuple(groups)


def running_layers(model: nn.Module) -> dict[ScaledLayer, Problem]:
    """Returns the layers whose GEMMs a call of the model runs, each with its problem for one token."""
    layers: dict[ScaledLayer, Problem] = {}
    covered: set[nn.Module | None] = set()
    for module in model.modules():
        if (pattern := _patterns.get(type(module))) and (fused := _fused(module, pattern)):
            layers[fused[0]] = fused[0]._call_problem(fused[1] is not None)
            covered.update(module._modules[part] for part in pattern.parts)
        elif isinstance(module, Linear) and module not in covered:
            layers[module] = module._call_problem(module._fuses_bias)
    return layers


def _join_parts(module: nn.Module, pattern: Pattern) -> bool:
    """Joins the pattern's layers if they can be and are not yet. Returns whether they now run as one."""
    parts: list[Any] = [module._modules.get(name) for name in pattern.parts]
    if not _fused(module, pattern) and all(type(part) in (Linear, LinearPart) and _is_plain(part) for part in parts):
        activation = _activation(module, pattern)
        halves_match = activation and parts[0].out_features == parts[1].out_features
        biases = {None if part.bias is None else part.bias.dtype for part in parts}
        suits = halves_match or isinstance(pattern, SharedInput)
        if suits and biases in ({None}, {torch.bfloat16}) and can_join(parts):
            join(parts, activation)
    return _fused(module, pattern) is not None


def _join_again(module: nn.Module, _keys: object) -> None:
    """Runs after a load, in which a part leaves its joint layer if it is assigned a weight or gets other blocks."""
    if pattern := _patterns.get(type(module)):
        parts = [module._modules.get(name) for name in pattern.parts]
        if any(type(part) is Linear for part in parts):
            _join_parts(module, pattern)


def _is_plain(module: nn.Module) -> bool:
    """Tells whether a call of the module does nothing but run its class's `forward`."""
    return not (module._forward_hooks or module._forward_pre_hooks or "forward" in module.__dict__)


def _activation(module: nn.Module, pattern: Pattern) -> str | None:
    if isinstance(pattern, SharedInput):
        return None
    function = getattr(module, pattern.activation, None) if isinstance(pattern.activation, str) else pattern.activation
    return None if isinstance(function, nn.Module) and not _is_plain(function) else gated_activation(function)


def _fused(module: nn.Module, pattern: Pattern) -> Fused | None:
    """Returns the joint layer, unless a part has been replaced, hooked, partly loaded or given another kind of bias."""
    joint = None
    biases: list[torch.Tensor] = []
    for index, name in enumerate(pattern.parts):
        part: Any = module._modules.get(name)
        if not isinstance(part, LinearPart) or part._index != index or part._partly_loaded or not _is_plain(part):
            return None
        # A parametrization takes the bias out of the parameters.
        if (index and part._modules["_joint"] is not joint) or "bias" not in part._parameters:
            return None
        joint, bias = part._modules["_joint"], part._parameters["bias"]
        if bias is not None:
            if bias.dtype != torch.bfloat16:
                return None
            biases.append(bias)
    assert isinstance(joint, JointLayer)
    if len(biases) not in (0, len(pattern.parts)) or joint.activation != _activation(module, pattern):
        return None
    return None if _global_forward_hooks or _global_forward_pre_hooks else (joint, biases or None)


def _gated_forward(original: Callable[..., Any], pattern: GatedMlp) -> Callable[..., Any]:
    def forward(self: nn.Module, *args: Any, **kwargs: Any) -> Any:
        inputs = (*args, kwargs[pattern.argument]) if pattern.argument in kwargs else args
        fused = _fused(self, pattern)
        if fused is None or not len(inputs) == len(args) + len(kwargs) == 1:
            return original(self, *args, **kwargs)
        return getattr(self, pattern.down)(fused[0].multiply(inputs[0], fused[1]))

    return forward


def _takes_slices(module: nn.Module, pattern: SharedInput) -> bool:
    """transformers' own norms are plain torch, which follows any strides. A kernel in their place might not."""
    norms: list[Any] = [module._modules.get(name) for name in pattern.norms or ()]
    is_own = (type(norm).forward.__module__.startswith("transformers.models.") and _is_plain(norm) for norm in norms)
    return pattern.norms is not None and None not in norms and all(is_own)


def _sharing_forward(original: Callable[..., Any], pattern: SharedInput) -> Callable[..., Any]:
    def forward(self: nn.Module, *args: Any, **kwargs: Any) -> Any:
        fused = _fused(self, pattern)
        if fused is None:
            return original(self, *args, **kwargs)
        shared = fused[0].shared
        # The compiler makes its copies at no cost, and would check all that this reads in each step.
        shared.biases, shared.takes_slices = fused[1], not is_compiling() and _takes_slices(self, pattern)
        shared.callers += 1
        try:
            return original(self, *args, **kwargs)
        finally:
            shared.callers -= 1
            shared.pending = None

    return forward


@functools.cache
def _fused_class(base: Any) -> type[nn.Module]:
    pattern = pattern_of(base)
    assert pattern is not None

    def reduce(self: nn.Module, protocol: int) -> tuple[Any, ...]:
        return _unpickled, (base, pattern.parts), self.__getstate__()

    wrap: Any = _gated_forward if isinstance(pattern, GatedMlp) else _sharing_forward
    members = {"forward": functools.wraps(base.forward)(wrap(base.forward, pattern)), "__reduce_ex__": reduce}
    kind = type(base.__name__, (base,), members | {"__module__": base.__module__, "__doc__": base.__doc__})
    _patterns[kind] = pattern
    return kind


def _unpickled(base: Any, parts: tuple[str, ...]) -> nn.Module:
    """Makes an empty module. It is fused only if today's `forward` still has the pattern."""
    pattern = pattern_of(base)
    return object.__new__(_fused_class(base) if pattern and pattern.parts == parts else base)
