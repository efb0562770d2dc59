"""A direct call remembers its binary under a key of its own, which must tell apart all that Triton's does."""

from dataclasses import replace
from itertools import product

import pytest
import torch
from helpers import H100
from triton.backends.compiler import GPUTarget
from triton.compiler import make_backend
from triton.runtime.jit import create_function_from_signature

from blocktune import Config
from blocktune.kernels.gemm.config import PIPELINES
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.launch import calls
from blocktune.kernels.gemm.problem import Problem


def variants(call):
    """Yields the call, and the call with each number or tensor changed in each way that Triton may specialize on."""
    yield call
    for at, value in enumerate(call.arguments):
        others = [1, 16, 17, 2**31, -16] if type(value) is int else []
        if isinstance(value, torch.Tensor):
            others = [torch.empty(2, dtype=value.dtype)[1:], torch.empty(2, dtype=torch.int16), None]
        for other in others:
            yield replace(call, arguments=(*call.arguments[:at], other, *call.arguments[at + 1 :]))


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_calls_with_one_key_have_one_specialization_in_triton(pipeline):
    backend, binders, found, count = make_backend(GPUTarget("cuda", 90, 32)), {}, {}, 0
    for m, tile_m, dtype in product((1, 70, 71), (64, 128), ("fp8", "nvfp4")):
        operands = Operands.placeholder(Problem.create(m, 256, 512, dtype, float_input=True, bias=True))
        for call in calls(operands, Config(pipeline=pipeline, tile_m=tile_m, split_k=2), H100):
            kernel = call.kernel
            if kernel.fn not in binders:
                binders[kernel.fn] = create_function_from_signature(kernel.signature, kernel.params, backend)
            for each in variants(call):
                theirs, count = binders[kernel.fn](*each.arguments, **each.options)[1], count + 1
                assert found.setdefault((kernel.fn, *each._specialization()), theirs) == theirs
    assert len(found) < count / 2
