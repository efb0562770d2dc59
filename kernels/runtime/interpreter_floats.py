"""Corrects bf16 and FP8 in Triton's interpreter, which holds them as integers and mostly computes with those bits."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
import triton.language as tl
from triton._C.libtriton import ir
from triton.runtime.interpreter import InterpreterBuilder, ReduceOps, TensorHandle, _get_np_dtype

_TORCH_TYPES = {
    "bf16": torch.bfloat16,
    "fp8e4nv": torch.float8_e4m3fn,
    "fp8e5": torch.float8_e5m2,
    "fp8e4b8": torch.float8_e4m3fnuz,
    "fp8e5b16": torch.float8_e5m2fnuz,
}


def correct_narrow_floats() -> None:
    """Has each operation on them decode its operands to fp32, and round its result as a GPU does."""
    builder, add_up, atomic = InterpreterBuilder, ReduceOps.sum, InterpreterBuilder.create_atomic_rmw
    for name in ("unary_op", "binary_op", "ternary_op", "create_fma", "create_dot"):
        setattr(builder, name, _in_fp32(getattr(builder, name)))
    for name in ("cast_impl", "create_fp_to_fp"):
        setattr(builder, name, _converting(getattr(builder, name)))
    builder.get_bf16 = lambda self, value: _encoded(np.array([value]), tl.bfloat16)

    def sum_in_fp32(self: Any, tensor: Any) -> Any:
        if not _is_narrow(tensor.handle):
            return add_up(self, tensor)
        total = np.sum(_decoded(tensor.handle).data, axis=self.axis, keepdims=self.keep_dims)
        return self.to_tensor(_encoded(total, tensor.dtype).data.reshape(np.shape(total)), tensor.dtype)

    def atomic_in_fp32(self: Any, operation: Any, pointers: Any, values: Any, mask: Any, *ordering: Any) -> Any:
        if operation != ir.ATOMIC_OP.FADD or not _is_narrow(values):
            return atomic(self, operation, pointers, values, mask, *ordering)
        before = TensorHandle(np.zeros_like(values.data), values.dtype)
        for at in map(tuple, np.argwhere(mask.data)):  # One at a time, since addresses may repeat.
            pointer = TensorHandle(pointers.data[at].reshape(1), pointers.dtype)
            old = self.create_load(pointer, None, None, False)
            new = self.create_fadd(old, TensorHandle(values.data[at].reshape(1), values.dtype))
            self.create_store(pointer, new, None, None)
            before.data[at] = old.data[0]
        return before

    ReduceOps.sum, builder.create_atomic_rmw = sum_in_fp32, atomic_in_fp32


def _in_fp32(method: Callable[..., Any]) -> Callable[..., Any]:
    def corrected(self: Any, *arguments: Any) -> Any:
        if not any(map(_is_narrow, arguments)):
            return method(self, *arguments)
        result = method(self, *map(_decoded, arguments))
        if result.data.dtype == bool:
            return TensorHandle(result.data, tl.int1)
        last = [argument for argument in arguments if isinstance(argument, TensorHandle)][-1]
        return _encoded(result.data, last.dtype.scalar)

    return corrected


def _converting(method: Callable[..., Any]) -> Callable[..., Any]:
    def corrected(self: Any, source: Any, target: Any, *rounding: Any) -> Any:
        truncates = any(mode == ir.ROUNDING_MODE.RTZ for mode in rounding if mode is not None)
        if truncates or not (_is_narrow(source) or target.scalar.name in _TORCH_TYPES):
            return method(self, source, target, *rounding)
        return _encoded(_decoded(source).data, target.scalar)

    return corrected


def _is_narrow(handle: Any) -> bool:
    return isinstance(handle, TensorHandle) and handle.dtype.scalar.name in _TORCH_TYPES


def _decoded(handle: Any) -> Any:
    if not _is_narrow(handle):
        return handle
    bits = torch.from_numpy(np.array(handle.data))
    return TensorHandle(bits.view(_TORCH_TYPES[handle.dtype.scalar.name]).float().numpy(), tl.float32)


def _encoded(values: np.ndarray, dtype: Any) -> TensorHandle:
    if dtype.name not in _TORCH_TYPES:
        return TensorHandle(values.astype(_get_np_dtype(dtype)), dtype)
    floats, narrow = torch.from_numpy(np.array(values, dtype=np.float32)), _TORCH_TYPES[dtype.name]
    if narrow.itemsize == 1:  # A GPU saturates FP8.
        floats = floats.clamp(torch.finfo(narrow).min, torch.finfo(narrow).max)
    return TensorHandle(floats.to(narrow).view(torch.uint8 if narrow.itemsize == 1 else torch.uint16).numpy(), dtype)
