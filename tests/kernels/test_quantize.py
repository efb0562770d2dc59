import subprocess
import sys

import pytest
import torch
from helpers import quantize_in_triton
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import blocktune
from blocktune import InputError
from blocktune.kernels.formats import FORMATS
from blocktune.kernels.quantization.reference import dequantize, quantize_in_torch
from blocktune.kernels.runtime.interpreter import interpret


@st.composite
def matrices(draw, dtypes=(torch.bfloat16, torch.float16, torch.float32), special=True):
    """Ragged, of very different sizes, with ties, all-zero groups and, if special, values that are not finite."""
    generator = torch.Generator().manual_seed(draw(st.integers(0, 2**16)))
    rows, k = draw(st.integers(1, 9)), 2 * draw(st.integers(1, 150))
    x = torch.randn((rows, k), generator=generator)
    if draw(st.booleans()):
        x = (x * 8).round() / 4
    x *= 2.0 ** draw(st.integers(-140, 100) if special else st.integers(-4, 4))
    x[0, : draw(st.sampled_from([0, 32, 128]))] = 0
    if special:
        x[-1, -1] = draw(st.sampled_from([-0.0, 1.0, 6.0, torch.nan, -torch.inf]))
    return x.to(draw(st.sampled_from(dtypes)))


def same_bits(ours, theirs):
    """NaNs may differ in their own bits, but must be in the same places."""
    ours, theirs = ours.cpu(), theirs.cpu()
    bits = (tensor.masked_fill(tensor.isnan(), 0).view(torch.uint8) for tensor in (ours, theirs))
    return torch.equal(ours.isnan(), theirs.isnan()) and torch.equal(*bits)


@pytest.mark.parametrize("pair", [(torch.nan, -1.0), (torch.nan, 0.0), (0.0, -0.0), (torch.inf, torch.finfo().max)])
def test_same_bits_tells_special_values_apart(pair):
    first, second = torch.tensor(pair)[:, None]
    assert (same_bits(first, first), same_bits(first, second)) == (True, False)


@pytest.mark.parametrize(
    ("fmt", "group_rows", "tensor_scale"),
    [*((fmt, 1, None) for fmt in FORMATS), ("fp8", 128, None), ("bf8", 4, None), ("nvfp4", 1, 0.0123)],
)
@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(x=matrices())
def test_the_kernel_and_the_torch_reference_agree_bit_for_bit(device, fmt, group_rows, tensor_scale, x):
    whole = None if tensor_scale is None else torch.tensor(tensor_scale)
    expected = quantize_in_torch(x, FORMATS[fmt], group_rows, whole)
    if device == "cpu":
        found = interpret("helpers:quantize_in_triton", x, FORMATS[fmt], group_rows, whole)
    else:
        found = quantize_in_triton(x.cuda(), FORMATS[fmt], group_rows, whole and whole.cuda())
    assert all(map(same_bits, found, expected))


@pytest.mark.parametrize("fmt", FORMATS)
@given(x=matrices(dtypes=[torch.float32], special=False))
def test_values_come_back_within_the_formats_precision(fmt, x):
    format = FORMATS[fmt]
    whole = x.abs().max() / (448 * 6) if fmt == "nvfp4" else None
    error = (dequantize(*blocktune.quantize(x, fmt, tensor_scale=whole), format) * (whole or 1.0) - x).abs()
    # Half a place at the top of a group, or what MXFP4's rule saturates; NVFP4's smallest scale is 2^-9.
    share = 0.25 if format.element.bits == 4 else 2.0 ** -(format.element.mantissa_bits + 1)
    assert (error <= share * x.abs().amax(1, keepdim=True) + 6 * 2.0**-10 * (whole or 0.0)).all()


@pytest.mark.parametrize("fmt", FORMATS)
def test_an_all_zero_group_gives_zeros(device, fmt):
    values, scales = blocktune.quantize(torch.zeros((3, 130), device=device), fmt)
    assert not values.view(torch.uint8).any()
    assert not dequantize(values, scales, FORMATS[fmt]).any()


@pytest.mark.parametrize(
    ("fmt", "amax", "scale"),
    [
        ("fp8", 896.0, 2.0),
        ("fp8_fnuz", 60.0, 0.25),
        ("bf8", 57344.0, 1.0),
        ("mxfp8", 448.0, 127),
        ("mxfp8", 449.0, 128),
        ("mxfp4", 6.9, 127),
        ("mxfp4", 7.0, 128),
        ("nvfp4", 9.0, 1.5),
    ],
)
def test_each_formats_rule_for_the_scale(device, fmt, amax, scale):
    assert blocktune.quantize(torch.tensor([[0.1, -amax]], device=device), fmt)[1].float().item() == scale


def test_fp4_rounds_ties_to_even_and_saturates(device):
    x = torch.tensor([[0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5.0, -6.9]], device=device)
    assert dequantize(*blocktune.quantize(x, "mxfp4"), FORMATS["mxfp4"]).tolist() == [[0, 1, 1, 2, 2, 4, 4, -6]]


def gaussian(device, std=1.0):
    return (std * torch.randn((16, 128), generator=torch.Generator().manual_seed(0))).to(device)


def nvfp4_row_errors(x, tensor_scale=None):
    found = dequantize(*blocktune.quantize(x, "nvfp4", tensor_scale=tensor_scale), FORMATS["nvfp4"])
    return (found.double() * (tensor_scale or 1.0) - x).norm(dim=1) / x.double().norm(dim=1)


@pytest.mark.parametrize("std", [0.02, 1, 500])
def test_nvfp4_needs_no_tensor_scale_within_its_range(device, std):
    assert nvfp4_row_errors(gaussian(device, std)).max() < 0.13


@pytest.mark.parametrize(
    ("rows", "size"), [(16, 1e-30), (16, 0.001), (16, 0.003), (16, 3e3), (16, 1e30), (1, 0.001), (1, 1e4)]
)
def test_nvfp4_refuses_what_it_would_zero_or_clip_and_the_remedy_works(device, rows, size):
    x = gaussian(device)
    x[:rows] *= size
    with pytest.raises(InputError, match=r"with no tensor_scale.*pass tensor_scale=x.abs\(\).max\(\).float"):
        blocktune.quantize(x, "nvfp4")
    assert nvfp4_row_errors(x, x.abs().max().float() / (448 * 6)).max() < 0.13


def test_nvfp4_takes_a_calibrated_tensor_scale_and_refuses_one_that_is_far_off(device):
    x = gaussian(device, 0.02)
    usual = x.abs().max().item() / (448 * 6)
    assert all(nvfp4_row_errors(x, near).mean() < 0.13 for near in (usual * 0.7, usual * 1000))
    for far in (0.0, usual / 10, 1 / usual):
        with pytest.raises(InputError, match="out of NVFP4's range with this tensor_scale"):
            blocktune.quantize(x, "nvfp4", tensor_scale=far)


@pytest.mark.gpu
def test_a_cuda_graph_of_nvfp4_with_no_tensor_scale_asserts_its_range():
    program = """
import torch, blocktune

x, graph = torch.randn(16, 128, device="cuda"), torch.cuda.CUDAGraph()
expected = blocktune.quantize(x, "nvfp4")[0]
with torch.cuda.graph(graph):
    values = blocktune.quantize(x, "nvfp4")[0]
graph.replay()
print("same:", torch.equal(values, expected), flush=True)
x *= 0.001
graph.replay()
torch.cuda.synchronize()
"""
    # The assertion ends the CUDA context, so it needs a process of its own.
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=300, check=False)
    assert (done.returncode != 0, "same: True" in done.stdout) == (True, True), done.stderr
    assert "pass tensor_scale=" in done.stdout + done.stderr


def test_a_batch_is_quantized_matrix_by_matrix(device):
    x = torch.randn((3, 130, 200), generator=torch.Generator().manual_seed(0)).to(device)
    values, scales = blocktune.quantize(x, "fp8", (128, 128))
    assert scales.shape == (3, 2, 2)
    assert all(
        map(same_bits, (values[1].float(), scales[1]), (t.float() for t in blocktune.quantize(x[1], "fp8", (128, 128))))
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((torch.ones(2, 4), "fp6"), "fmt is 'fp6'"),
        ((torch.ones(2, 4, dtype=torch.int32), "fp8"), "x is torch.int32"),
        ((torch.ones(2, 5), "mxfp4"), "x has k = 5, expected an even number"),
        ((torch.ones(2, 4), "mxfp4", (1, 16)), "the group's k for mxfp4 is 16, expected one of 32"),
        ((torch.ones(2, 4), "fp8", 128), "group is 128, expected a pair"),
        ((torch.ones(2, 4), "fp8", None, 2.0), "tensor_scale is given, expected None"),
        ((torch.ones(2, 4), "nvfp4", None, torch.tensor(-1.0)), "tensor_scale is -1.0"),
        ((torch.ones(2, 4), "nvfp4", None, -1.0), "tensor_scale is -1.0"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        blocktune.quantize(*arguments)


@pytest.mark.gpu
@pytest.mark.parametrize("fmt", ["fp8", "bf8", "mxfp8"])
@pytest.mark.parametrize("exponent", [-133, -70, -52, 0, 120])
def test_the_gpus_division_is_exact_for_each_bf16_under_each_largest_value(fmt, exponent):
    largest = (1 + torch.arange(128) / 128).view(128, 1, 1)
    others = torch.arange(0x3F80 - 31 * 128, 0x3F80, dtype=torch.int16).view(torch.bfloat16).view(1, 128, 31)
    x = torch.cat([largest.expand(128, 128, 1), others.expand(128, -1, -1) * torch.tensor([1, -1] * 16)[1:]], 2)
    x = (x.double() * 2.0**exponent).view(128, -1).float()
    for each in (x.bfloat16(), x * (1 + torch.rand(x.shape, generator=torch.Generator().manual_seed(0)) / 2**18)):
        found = quantize_in_triton(each.cuda(), FORMATS[fmt], 1, None)
        assert all(map(same_bits, found, quantize_in_torch(each, FORMATS[fmt], 1, None)))
