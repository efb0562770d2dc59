"""Runs `moe` and `grouped_gemm` on real tensors, for an eager caller or for the torch operators."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from blocktune._gemm.dispatch import config_for
from blocktune.configs.lookup import on_reload
from blocktune.configs.paths import HOME_VARIABLE
from blocktune.kernels.errors import ConfigError
from blocktune.kernels.experts import launch as layer_launch
from blocktune.kernels.experts.arguments import checked_layer
from blocktune.kernels.experts.weights import PreparedExperts
from blocktune.kernels.gemm.arguments import require_assignable
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.gpus import gpu_at
from blocktune.kernels.grouped import launch as grouped_launch
from blocktune.kernels.grouped.arguments import checked_groups
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.runtime.interpreter import interpret
from blocktune.kernels.runtime.launch_cache import CachedLaunch, add_to_cache, signature_of

AnyConfig = Config | Mapping[str, Any]
# Maps all that the checks and the lookups depend on to a layer's cached launches.
launch_cache: dict[tuple[object, ...], Any] = {}
on_reload(launch_cache.clear)


def eager_moe(
    x: Tensor, experts: PreparedExperts, ids: Tensor, weights: Tensor, expert_map: Tensor | None, out: Tensor | None,
    configs: Sequence[AnyConfig] | None,
) -> Tensor:  # fmt: skip
    """A call with the signature of an earlier one goes straight to the driver."""
    if configs is not None and not (isinstance(configs, Sequence) and len(configs) == 2):
        raise ConfigError(f"configs is {configs!r}, expected two: one for gate_up, and one for down.")
    given = (None, None) if configs is None else tuple(map(Config.from_dict, configs))
    tensors = x, ids, weights, expert_map, *experts.w13, *experts.w2
    try:
        signature, addresses = signature_of(*tensors, out)
        key = *signature, experts.form, given, os.environ.get(HOME_VARIABLE)
    except (AttributeError, RuntimeError):  # The checks say which argument is to blame.
        key = ()
    if cached := launch_cache.get(key):
        if out is None:
            addresses.append((out := x.new_empty(x.shape)).data_ptr())
        else:
            require_assignable(out)
        cached.run(addresses)
        return out

    operands, layout = checked_layer(x, experts, ids, weights, expert_map, out)
    result = operands.out
    if len(x):
        chosen = tuple(config_for(*each, layout, x.device) for each in zip(operands.problems, given, strict=True))
        if x.is_cuda:
            with torch.cuda.device(x.device):
                launches = [call.run() for call in layer_launch.calls(operands, chosen, gpu_at(x.device.index))]
            if (
                key
                and (out is None or out is result)
                and (cached := CachedLaunch.from_launches(launches, (*tensors, result)))
            ):
                add_to_cache(launch_cache, key, cached)
        else:
            result.copy_(interpret(f"{layer_launch.__name__}:launch_in_interpreter", operands, chosen))
    return result if out is None or out is result else out.copy_(result)


def eager_grouped_gemm(
    a: Tensor, b: Tensor | PreparedWeight, a_scale: Tensor | None, b_scale: Tensor | None, offsets: Tensor,
    dtype: str, out_dtype: object, config: AnyConfig | None,
) -> Tensor:  # fmt: skip
    operands = checked_groups(a, b, a_scale, b_scale, offsets, dtype, out_dtype)
    problem, out = operands.problem, operands.out
    layout = b.layout._replace(b_preshuffle_quant=False) if isinstance(b, PreparedWeight) else WeightLayout()
    if problem.is_empty:
        out.zero_()
    else:
        chosen = config_for(problem, None if config is None else Config.from_dict(config), layout, a.device)
        if a.is_cuda:
            with torch.cuda.device(a.device):
                for call in grouped_launch.calls(operands, chosen, gpu_at(a.device.index)):
                    call.run()
        else:
            [out] = interpret(f"{grouped_launch.__name__}:launch_in_interpreter", operands, chosen)
    return out[0]
