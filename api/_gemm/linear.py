"""A layer's product, eager and as a torch operator.

All but the tensors is one string, which the layer makes once. It hashes at no cost in an eager call, and is a single
guard under `torch.compile`, where each value that a layer reads is checked again in every step.
"""

from ast import literal_eval
from functools import lru_cache
from typing import NamedTuple

import torch
from torch import Tensor

from blocktune._gemm.dispatch import multiply
from blocktune._gemm.eager import environment, launch_cache
from blocktune._gemm.op_arguments import with_reserved_counters
from blocktune.kernels.gemm.arguments import checked_alpha, checked_operands
from blocktune.kernels.gemm.config import WeightLayout
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import output_columns
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.runtime.call import LaunchRecord
from blocktune.kernels.runtime.launch_cache import CachedLaunch, add_to_cache, form_of, signature_of
from blocktune.kernels.tensors import require_shape


class Settings(NamedTuple):
    in_features: int
    activation: str | None
    types: tuple[str, str]  # of the values and the scales, which are passed as bytes
    dtype: str
    shape: tuple[int, ...]
    layout: WeightLayout
    layout_version: int
    scale_shape: tuple[int, ...]


def settings_text(weight: PreparedWeight, in_features: int, activation: str | None) -> str:
    assert weight.scale is not None
    types = tuple(str(tensor.dtype).removeprefix("torch.") for tensor in (weight.values, weight.scale))
    form = weight.dtype, tuple(weight.shape), tuple(weight.layout), weight.layout_version
    return repr((in_features, activation, types, *form, tuple(weight.scale.shape)))


@lru_cache(maxsize=1024)
def parsed(text: str) -> Settings:
    settings = Settings(*literal_eval(text))
    return settings._replace(layout=WeightLayout(*settings.layout))


def prepared_weight(values: Tensor, scale: Tensor, text: str) -> PreparedWeight:
    _, _, (values_type, scale_type), *_ = settings = parsed(text)
    values, scale = values.view(getattr(torch, values_type)), scale.view(getattr(torch, scale_type))
    return PreparedWeight(values, scale, settings.dtype, settings.shape, settings.layout, settings.layout_version)


def eager_linear(
    x: Tensor, values: Tensor, scale: Tensor, alpha: Tensor | None, bias: Tensor | None, text: str
) -> Tensor:
    """Multiplies a bf16 x[..., k]. A call with the signature of an earlier one goes straight to the driver."""
    if not x.is_contiguous():
        x = x.contiguous()
    addresses = [x_at := x.data_ptr(), values_at := values.data_ptr(), scale_at := scale.data_ptr()]
    # The text stands for the rest of the weight's signature.
    key: tuple[object, ...] = (
        text, x.shape, x.dtype, scale.stride(), scale.dtype, environment(),
        x.get_device(), values.get_device(), scale.get_device(), x_at % 16, values_at % 16, scale_at % 16,
    )  # fmt: skip
    if alpha is not None or bias is not None:
        signature, others = signature_of(alpha, bias)
        key += tuple(signature)
        addresses += others
    if hit := launch_cache.get(key):
        cached, form = hit
        out = cached.allocate(form)
        addresses.append(out.data_ptr())
        cached.run(addresses)
        return out
    out, launches = _planned(x, values, scale, alpha, bias, text)
    if cached := CachedLaunch.from_launches(launches, (x, values, scale, alpha, bias, out)):
        add_to_cache(launch_cache, key, (cached, form_of(out)))
    return out


def _planned(
    x: Tensor, values: Tensor, scale: Tensor, alpha: Tensor | None, bias: Tensor | None, text: str
) -> tuple[Tensor, list[LaunchRecord | None]]:
    """Checks, looks up and launches. Only the input's shape is checked again at each new m."""
    settings, leading = parsed(text), x.shape[:-1]
    require_shape("input", x, (*leading, settings.in_features))
    a, key = (
        x.view(1, -1, settings.in_features),
        (text, x.dtype, x.device, *signature_of(values, scale, alpha, bias)[0]),
    )
    if (problem := launch_cache.get(key)) is None:
        problem = checked_operands(
            a[0], prepared_weight(values, scale, text), None, None, dtype=settings.dtype, out=None, out_dtype="bf16",
            alpha=alpha, exact=False, bias=bias, activation=settings.activation,
        ).problem  # fmt: skip
        add_to_cache(launch_cache, key, problem)
    m, n = a.shape[1], problem.out_n
    out, bias = x.new_empty((*leading, n)), None if bias is None else bias.contiguous()
    tensors = a, values.unsqueeze(0), None, scale.unsqueeze(0), out.view(1, m, n)
    return out, multiply(Operands(problem.with_m(m), *tensors, checked_alpha(alpha, x), bias), settings.layout)


# `torch.library.custom_op` would add its wrappers for autograd, which take longer than the launches.
torch.library.define(
    "blocktune::linear", "(Tensor x, Tensor values, Tensor scale, Tensor? alpha, Tensor? bias, str text) -> Tensor"
)
torch.library.impl("blocktune::linear", "default", with_reserved_counters(eager_linear))
linear_op = torch.ops.blocktune.linear.default


@torch.library.register_fake("blocktune::linear")
def _result(x: Tensor, values: Tensor, scale: Tensor, alpha: Tensor | None, bias: Tensor | None, text: str) -> Tensor:
    settings = parsed(text)
    return x.new_empty((*x.shape[:-1], output_columns(settings.shape[0], settings.activation)))
