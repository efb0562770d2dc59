"""The check must fail on the faults that kernels really have, however long k is."""

from dataclasses import replace

import pytest
import torch
from helpers import sample

from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gemm.reference import gemm_reference


def rounded_result(operands):
    return gemm_reference(operands).result.to(operands.out.dtype)


@pytest.fixture(params=DTYPES)
def operands(request):
    return sample(16, 256, 16384, request.param).operands


def test_the_rounded_answer_passes(operands):
    assert gemm_reference(operands).mismatch(rounded_result(operands)) is None


def test_a_dropped_block_of_k_in_one_row_fails(operands):
    faulty = replace(operands, a=operands.a.clone())
    faulty.a[0, 3, -32:] = 0
    assert "elements are wrong; at [3, " in gemm_reference(operands).mismatch(rounded_result(faulty))


def test_one_wrong_scale_fails(operands):
    b_scale = operands.b_scale.clone()
    b_scale[0, 1, 7] = b_scale[0, 1].max() if b_scale[0, 1, 7] < b_scale[0, 1].float().mean() else b_scale[0, 1].min()
    assert gemm_reference(operands).mismatch(rounded_result(replace(operands, b_scale=b_scale)))


@pytest.mark.parametrize("left_there", [torch.nan, torch.inf, 0.0])
def test_one_unwritten_element_fails(operands, left_there):
    out = rounded_result(operands)
    out[0, 15, 255] = left_there
    assert gemm_reference(operands).mismatch(out).startswith("1 of 4096 elements are wrong; at [15, 255]")
