"""Runs `gemm` on real tensors, for an eager caller or for the torch operator."""

import os
from collections.abc import Mapping
from typing import Any

from torch import Tensor

from blocktune._gemm.dispatch import multiply
from blocktune._gemm.recording import RECORD_VARIABLE
from blocktune.configs.lookup import on_reload
from blocktune.configs.paths import HOME_VARIABLE
from blocktune.kernels.gemm.arguments import checked_operands, require_assignable
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.runtime.launch_cache import CachedLaunch, add_to_cache, form_of, signature_of
from blocktune.kernels.tensors import torch_dtype

# Maps all that the checks and the lookup depend on to a cached launch, and each result's form.
launch_cache: dict[tuple[object, ...], Any] = {}
on_reload(launch_cache.clear)
_HOME, _RECORD = os.fsencode(HOME_VARIABLE), os.fsencode(RECORD_VARIABLE)


def environment() -> tuple[bytes | None, bytes | None]:
    """Returns the variables that a call depends on. `os.environ.get` takes a microsecond for one that is not set."""
    variables = os.environ._data  # type: ignore[attr-defined]
    return variables.get(_HOME), variables.get(_RECORD)


def eager_gemm(
    a: Tensor, b: Tensor | PreparedWeight, a_scale: Tensor | None, b_scale: Tensor | None,
    dtype: str, out: Tensor | None, out_dtype: object, alpha: object, config: Config | Mapping[str, Any] | None,
    exact: bool, bias: Tensor | None = None, activation: str | None = None,
) -> Any:  # fmt: skip
    """Checks, looks up and launches. A call with the signature of an earlier one goes straight to the driver."""
    if not (config is None or type(config) is Config):
        config = Config.from_dict(config)  # A mapping has no hash.
    factors = (alpha, None) if isinstance(alpha, Tensor) else (None, alpha)
    if isinstance(b, PreparedWeight):
        tensors, weight = (
            (a, b.values, a_scale, b.scale, factors[0], bias),
            (b.dtype, b.shape, b.layout, b.layout_version),
        )
    else:
        tensors, weight = (a, b, a_scale, b_scale, factors[0], bias), None
    try:
        signature, addresses = signature_of(*tensors, out)
        options = dtype, out_dtype, factors[1], config, exact, type(exact), activation
        key = (*signature, weight, b_scale is None, options, environment())
        hit = launch_cache.get(key)
    except (AttributeError, TypeError, RuntimeError):  # The checks say which argument is to blame.
        key, hit = (), None
    if hit:
        cached, forms = hit
        if out is not None:
            require_assignable(out)
            cached.run(addresses)
            return out
        results = [cached.allocate(form) for form in forms]
        cached.run(addresses + [result.data_ptr() for result in results])
        return tuple(results) if results[1:] else results[0]

    operands = checked_operands(
        a, b, a_scale, b_scale, dtype=dtype, out=out, out_dtype=out_dtype, alpha=alpha, exact=exact,
        bias=bias, activation=activation,
    )  # fmt: skip
    layout = b.layout if isinstance(b, PreparedWeight) else WeightLayout()
    launches = multiply(operands, layout, None if config is None else Config.from_dict(config))
    results = [output if a.dim() == 3 else output[0] for output in operands.outputs]
    if out is not None:
        results = [out if results[0].data_ptr() == out.data_ptr() else out.copy_(results[0])]
    elif operands.out_scale is not None:
        results[0] = results[0].view(torch_dtype(operands.problem.out_format.element))
    if key and launches and (cached := CachedLaunch.from_launches(launches, (*tensors, *results))):
        add_to_cache(launch_cache, key, (cached, list(map(form_of, results))))
    return tuple(results) if results[1:] else results[0]
