"""Checks what a caller passes to `gemm` and `prepare`, and infers the problem from the tensors."""

from dataclasses import dataclass
from functools import lru_cache
from numbers import Real

import torch

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import GROUPS_K, GROUPS_N, OUT_DTYPES, Format, ceil_div, dtype_named, out_dtype_name
from blocktune.kernels.gemm.inputs import Operands, empty_outputs
from blocktune.kernels.gemm.problem import Problem, output_columns
from blocktune.kernels.prepared import LAYOUT_VERSION, PreparedWeight
from blocktune.kernels.quantization.launch import FLOATS
from blocktune.kernels.tensors import as_bytes, require_matrix, require_one_device, require_shape, torch_dtype

_known_problem = lru_cache(maxsize=16384)(Problem.create)
_OUT_DTYPE_KINDS = (type(None), str, torch.dtype)


@dataclass(frozen=True, eq=False)
class CheckedOperand:
    """One operand with its sizes and scale groups. The groups are None if it has no scales."""

    values: torch.Tensor
    scale: torch.Tensor | None
    batch: tuple[int, ...]
    rows: int
    k: int
    fnuz: bool
    group_rows: int | None = None
    group_k: int | None = None


def checked_weight(b: object, b_scale: object, dtype: str, group_k: int | None = None) -> CheckedOperand:
    pair = dtype_named(dtype)
    groups = (pair.group_n, *GROUPS_N) if pair.b.free_groups else (pair.group_n,)
    if not isinstance(b, PreparedWeight):
        values = _checked_values("b", b, pair.b, dtype)
        return _checked_operand("b", values, tuple(values.shape), b_scale, pair.b, groups, group_k)
    if b.dtype != dtype:
        raise InputError(f"b was prepared as {b.dtype}, expected {dtype}, the dtype of this call.")
    if b.layout_version != LAYOUT_VERSION:
        raise InputError(f"b was prepared in layout version {b.layout_version}, expected {LAYOUT_VERSION}.")
    require_own_scales(b_scale)
    if b.layout.fragments:  # Its scales have no plain shape to check, and its format fixes their groups.
        return CheckedOperand(b.values, b.scale, b.shape[:-2], b.shape[-2], 2 * b.shape[-1], False, 1, pair.b.group_k)
    return _checked_operand("b", b.values, b.shape, b.scale, pair.b, groups, group_k)


def checked_operands(
    a: object, b: object, a_scale: object, b_scale: object, *,
    dtype: str, out: torch.Tensor | None, out_dtype: object, alpha: object, exact: bool,
    bias: object = None, activation: object = None,
) -> Operands:  # fmt: skip
    """Checks `gemm`'s arguments. The output is a new tensor unless the kernels can write `out` as it is."""
    pair = dtype_named(dtype)
    if isinstance(b, PreparedWeight):  # First, or the error for a forgotten `dtype` would blame a.
        checked_weight(b, b_scale, dtype)
    float_input = a_scale is None and pair.a.scale is not None and getattr(a, "dtype", None) in FLOATS
    if float_input:
        values = require_matrix("a", a).detach().contiguous()
        left = CheckedOperand(values, None, tuple(values.shape[:-2]), values.shape[-2], values.shape[-1], False)
    else:
        values = _checked_values("a", a, pair.a, dtype)
        left = _checked_operand("a", values, tuple(values.shape), a_scale, pair.a, (1,))
    weight_shape = b.shape if isinstance(b, PreparedWeight) else _checked_values("b", b, pair.b, dtype).shape
    expected = (*left.batch, weight_shape[-2], ceil_div(left.k, pair.b.packing))
    if tuple(weight_shape) != expected:
        raise InputError(f"b has shape {list(weight_shape)}, expected {list(expected)}, since a has k = {left.k}.")
    right = checked_weight(b, b_scale, dtype, left.group_k)
    if not isinstance(b, PreparedWeight):
        require_clear_groups("a_scale", left)
        require_clear_groups("b_scale", right, may_be_transposed=left.scale is None)
    if left.fnuz != right.fnuz and not float_input:
        raise InputError(f"b is {right.values.dtype}, expected {left.values.dtype}, the type of a.")
    if left.scale is None and right.scale is None and not float_input:
        raise InputError("a_scale and b_scale are both None, expected scales on at least one operand.")
    require_one_device(a=left.values, b=right.values, a_scale=left.scale, b_scale=right.scale, out=out, bias=bias)

    out_shape = (*left.batch, left.rows, output_columns(right.rows, activation))
    if out is not None:
        require_assignable(require_out(out, out_shape, out_dtype))
        require_no_overlap(out)
        out_dtype = out.dtype
    a_bytes, a_order = _with_layout(left.values)
    b_bytes, b_order = _with_layout(right.values)
    # Values of other types may have no hash, and are refused or rare.
    usual = type(exact) is bool and isinstance(out_dtype, _OUT_DTYPE_KINDS) and isinstance(activation, str | None)
    problem = (_known_problem if usual else Problem.create)(
        left.rows, right.rows, left.k, dtype,
        batch=left.batch[0] if left.batch else 1,
        quant="a" * (left.scale is not None or float_input) + "b" * (right.scale is not None),
        group_n=right.group_rows, group_k=left.group_k or right.group_k, out_dtype=out_dtype,
        fnuz=right.fnuz, layout=a_order + b_order, prepared=isinstance(b, PreparedWeight), exact=exact,
        float_input=float_input, bias=bias is not None, activation=activation,
    )  # fmt: skip

    def batched(tensor: torch.Tensor) -> torch.Tensor:
        return tensor if left.batch else tensor[None]

    left_scale, right_scale = (None if each.scale is None else batched(as_bytes(each.scale)) for each in (left, right))
    alpha = checked_alpha(alpha, left.values)
    is_usable = out is not None and (out.stride(-1) == 1 or problem.out_n <= 1)
    out, out_scale = (batched(out), None) if out is not None and is_usable else empty_outputs(problem, a_bytes)
    inputs = batched(a_bytes), batched(b_bytes), left_scale, right_scale
    return Operands(problem, *inputs, out, alpha, None if bias is None else _checked_bias(bias, problem.n), out_scale)


def _checked_bias(bias: object, n: int) -> torch.Tensor:
    if not isinstance(bias, torch.Tensor) or bias.dtype not in FLOATS:
        found = getattr(bias, "dtype", type(bias).__name__)
        raise InputError(f"bias is {found}, expected a tensor of {' or '.join(map(str, FLOATS))}.")
    require_shape("bias", bias, (n,), ", one for each row of b")
    return bias.detach().contiguous()


def require_clear_groups(name: str, operand: CheckedOperand, may_be_transposed: bool = False) -> None:
    """Refuses fp32 scales whose shape gives an unusual group, and is also what a likely mistake would give."""
    if operand.scale is None or operand.scale.dtype != torch.float32:
        return
    found, columns = tuple(operand.scale.shape[-2:]), operand.scale.shape[-1]
    usual = [(ceil_div(operand.rows, rows), ceil_div(operand.k, 128)) for rows in (128, 1)]
    if found in usual or operand.scale.numel() == 0:
        return
    if may_be_transposed and found[::-1] in usual:
        ambiguity = f"is the transpose of the usual {list(found[::-1])}"
    elif columns > 1 and operand.k % (32 * columns) == 0 and operand.group_k not in (128, operand.k // columns):
        ambiguity = f"also fits groups of {operand.k // columns} along k, which no kernel takes"
    else:
        return
    raise InputError(
        f"{name} has shape {list(operand.scale.shape)}, which {ambiguity}; if its groups really are "
        f"{operand.group_rows} × {operand.group_k}, repeat the scales so that they describe smaller groups."
    )


def require_no_gradient(**inputs: object) -> None:
    """Refuses tensors that require a gradient, but only while autograd is recording."""
    if torch.is_grad_enabled():
        for name, value in inputs.items():
            if isinstance(value, torch.Tensor) and value.requires_grad:
                raise InputError(
                    f"{name} requires a gradient, expected it to be detached or the call to be under torch.no_grad(), "
                    "since blocktune has no backward pass."
                )


def require_own_scales(b_scale: object) -> None:
    if b_scale is not None:
        raise InputError("b_scale is given, expected None, since a prepared weight carries its own scales.")


def require_out(out: torch.Tensor, shape: tuple[int, ...], out_dtype: object) -> torch.Tensor:
    if out_dtype is not None and out_dtype_name(out_dtype) == "fp8":
        raise InputError("out is given, expected None, since an FP8 result is new values and their scales.")
    allowed = FLOATS if out_dtype is None else [torch_dtype(OUT_DTYPES[out_dtype_name(out_dtype)])]
    require_matrix("out", out, allowed, "the result")
    require_shape("out", out, shape)
    _require_constant(out)
    return out


def require_assignable(out: torch.Tensor) -> None:
    """Applies torch's rules for in-place writes, which torch cannot enforce on a kernel."""
    _require_constant(out)
    if out.is_inference() and not torch.is_inference_mode_enabled():
        raise InputError("out was made in inference mode, expected it to be written in that mode too.")


def _require_constant(out: torch.Tensor) -> None:
    if out.requires_grad:
        raise InputError("out requires a gradient, expected a tensor that does not, since gemm has no backward pass.")


def require_no_overlap(out: torch.Tensor) -> None:
    reach = 1
    for stride, size in sorted(zip(out.stride(), out.shape, strict=True)):
        if size > 1 and stride < reach and out.numel():
            raise InputError("out has elements that share memory, expected a tensor that does not overlap itself.")
        reach += stride * (size - 1)


def _checked_values(name: str, values: object, format: Format, dtype: str) -> torch.Tensor:
    types = [torch_dtype(format.element), torch_dtype((format.fnuz_variant or format).element)]
    return require_matrix(name, values, types + [torch.uint8] * (format.element.bits == 4), f"dtype {dtype}")


def _checked_operand(
    name: str, values: torch.Tensor, shape: tuple[int, ...], scale: object,
    format: Format, row_groups: tuple[int, ...], group_k: int | None = None,
) -> CheckedOperand:  # fmt: skip
    """Infers the scale groups, which are powers of two, from the scales' shape. Any that fit give one result."""
    batch, rows, k = shape[:-2], shape[-2], shape[-1] * format.packing
    fnuz = "fnuz" in str(values.dtype)
    if scale is None and (format.scale is None or format.free_groups):
        return CheckedOperand(values, None, batch, rows, k, fnuz)
    if format.scale is None:
        raise InputError(f"{name}_scale is given, expected None, since {name} is unscaled {format.name}.")
    types = [torch_dtype(format.scale)] + [torch.uint8] * (format.scale.bits == 8)
    scale = require_matrix(f"{name}_scale", scale, types, f"{format.name} scales")
    k_groups = (group_k,) if group_k else (format.group_k, *GROUPS_K) if format.free_groups else (format.group_k,)
    group_rows = next((group for group in row_groups if ceil_div(rows, group) == scale.shape[-2]), row_groups[0])
    group_k = next((group for group in k_groups if ceil_div(k, group) == scale.shape[-1]), k_groups[0])
    expected = (*batch, ceil_div(rows, group_rows), ceil_div(k, group_k))
    require_shape(f"{name}_scale", scale, expected, f", one scale for each {group_rows} × {group_k} of {name}")
    return CheckedOperand(values, scale, batch, rows, k, fnuz, group_rows, group_k)


def _with_layout(values: torch.Tensor) -> tuple[torch.Tensor, str]:
    """Returns the values, and "r" or "c" for their order. They are copied only if no dimension is contiguous."""
    values = as_bytes(values)
    if values.stride(-1) == 1 or values.shape[-1] == 1:
        return values, "r"
    return (values, "c") if values.stride(-2) == 1 else (values.contiguous(), "r")


def checked_alpha(alpha: object, a: torch.Tensor) -> float | torch.Tensor:
    """Returns alpha as a float, or as an fp32 tensor if it is on the GPU, so that nothing waits for it."""
    if alpha is None:
        return 1.0
    if isinstance(alpha, Real):
        return float(alpha)
    if not isinstance(alpha, torch.Tensor) or alpha.numel() != 1:
        found = f"a tensor of shape {list(alpha.shape)}" if isinstance(alpha, torch.Tensor) else repr(alpha)
        raise InputError(f"alpha is {found}, expected a number or a tensor of one element.")
    if alpha.device.type == "cpu":
        return float(alpha)
    require_one_device(a=a, alpha=alpha)
    return alpha.float()
