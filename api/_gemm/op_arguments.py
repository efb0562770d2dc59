"""Carries arguments into a torch operator and out again.

One-byte tensors cross as uint8, since torch can neither check nor, on every GPU, generate code for its FP8 and FP4
types. All else that an operator cannot take crosses as the text of a Python literal.
"""

import operator
from ast import literal_eval
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor

from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.arguments import require_own_scales
from blocktune.kernels.gemm.config import AXES, Config, WeightLayout
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.runtime.workspace import forget_counters, reserve_counters
from blocktune.kernels.tensors import as_bytes, require_matrix

parsed = lru_cache(maxsize=1024)(literal_eval)


def with_reserved_counters(run: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps an operator's body. The compiler's CUDA graphs refuse one that keeps any of their memory but its result."""

    def wrapped(first: Tensor, *others: Any) -> Any:
        reserved = not first.is_cuda or reserve_counters(first.device)
        result = run(first, *others)
        if not reserved:
            forget_counters()
        return result

    return wrapped


def stored_operands(
    a: Tensor, b: Tensor | PreparedWeight, a_scale: Tensor | None, b_scale: Tensor | None
) -> tuple[list[Tensor | None], list[int], tuple[Any, ...]]:
    """Returns a GEMM's four tensors as they cross, the plain weight's shape, and what else restores them."""
    prepared = None
    if isinstance(b, PreparedWeight):
        require_own_scales(b_scale)
        prepared = (b.dtype, b.layout_version, *b.layout)
        b_shape, b_scale, b = b.shape, b.scale, b.values
    else:
        b_shape = require_matrix("b", b).shape
    tensors = (require_matrix("a", a), b, a_scale, b_scale)
    types = tuple(None if tensor is None else str(tensor.dtype) for tensor in tensors)
    return [None if tensor is None else as_bytes(tensor) for tensor in tensors], list(b_shape), (types, prepared)


def restored_operands(
    stored: Sequence[Tensor | None], b_shape: list[int], form: tuple[Any, ...]
) -> tuple[Any, Any, Any, Any]:
    (a, b, a_scale, b_scale), prepared = map(_typed, stored, form[0]), form[1]
    if not prepared:
        return a, b, a_scale, b_scale
    dtype, version, *layout = prepared
    return a, PreparedWeight(b, b_scale, dtype, tuple(b_shape), WeightLayout(*layout), version), a_scale, None


def _typed(stored: Tensor | None, name: str | None) -> Any:
    if stored is None or name is None or name == str(stored.dtype):
        return stored
    return stored.view(getattr(torch, name.removeprefix("torch.")))


def axes_of(config: Config | Mapping[str, Any]) -> tuple[tuple[str, Any], ...]:
    if isinstance(config, Config):
        return tuple((axis, getattr(config, axis)) for axis in AXES)
    return tuple(config.items())


def literal(value: object) -> str:
    """Works like `repr`. The compiler may hold an integer as a symbol, and `index` makes it take the value."""
    if isinstance(value, tuple):
        return "(" + "".join([literal(item) + "," for item in value]) + ")"
    if value is not None and not isinstance(value, (str, int)):
        raise InputError(f"a setting is {value!r}, expected a name, a whole number, true or false.")
    return repr(operator.index(value) if type(value) is int else value)
