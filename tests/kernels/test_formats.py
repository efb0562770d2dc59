"""One table of cases runs every format through `gemm`, in the interpreter and on the GPU."""

import math

import pytest
import torch
from helpers import sample

import blocktune
from blocktune import Config
from blocktune.kernels.formats import DTYPES
from blocktune.spaces.workloads.presets import FP4_DTYPES

POINTER = Config()
SWAPPED = Config(tile_m=16, swap=True, split_k=2)
TMA = Config(pipeline="tma", tile_k=256, stages=2)
SHUFFLED = Config(preshuffle=True, a_preshuffle_quant=True, b_preshuffle_quant=True)
SHUFFLED_TMA = Config(pipeline="tma", tile_k=64, preshuffle=True, split_k=3)
FRAGMENTS = [Config(fragments=True, tile_k=64, split_k=2), Config(pipeline="tma", fragments=True, swap=True)]

RAGGED, ALIGNED = (67, 141, 334), (67, 136, 416)
CASES = [
    *((dtype, shape, {}, config) for dtype in DTYPES for shape, config in [(RAGGED, None), (ALIGNED, None)]),
    *((dtype, shape, {}, config) for dtype in DTYPES for shape, config in [(RAGGED, SWAPPED), (ALIGNED, TMA)]),
    *((dtype, RAGGED, {"batch": 3, "layout": "cc", "exact": True}, POINTER) for dtype in DTYPES),
    *((dtype, RAGGED, {"prepared": True}, SHUFFLED) for dtype in DTYPES),
    *((dtype, ALIGNED, {"prepared": True, "batch": 2}, SHUFFLED_TMA) for dtype in DTYPES),
    *((dtype, RAGGED, {"prepared": True}, FRAGMENTS[0]) for dtype in FP4_DTYPES),
    *((dtype, ALIGNED, {"prepared": True, "batch": 2}, FRAGMENTS[1]) for dtype in FP4_DTYPES),
    *((dtype, (67, 136, 328), {"prepared": True}, None) for dtype in FP4_DTYPES),
    *(
        (dtype, ALIGNED, {"quant": quant, "group_n": group_n, "out_dtype": "fp16"}, None)
        for dtype in ("fp8", "bf8")
        for quant, group_n in [("a", 128), ("b", 1), ("b", 128), ("ab", 1), ("ab", 8)]
    ),
    *(
        ("fp8", shape, {"group_k": group_k, "group_n": 32}, None)
        for group_k in (32, 64, 256)
        for shape in (RAGGED, ALIGNED)
    ),
    *((dtype, shape, {"fnuz": True}, None) for dtype in ("fp8", "bf8") for shape in (RAGGED, ALIGNED)),
    *(("fp8", ALIGNED, {"layout": layout}, config) for layout in ("rc", "cr", "cc") for config in (None, SWAPPED)),
    ("fp8", ALIGNED, {"exact": True}, None),
    ("fp8", ALIGNED, {"fnuz": True, "layout": "cc", "exact": True}, None),
    ("fp8", (64, 64, 256), {}, Config(pad_k=False, group_m=1)),
    ("fp8", (300, 576, 128), {}, Config(group_m=2)),
    *(("fp8", shape, {}, None) for shape in [(1, 1, 1), (1, 200, 16), (200, 1, 129), (2, 8, 3)]),
    ("mxfp4", (1, 1, 2), {}, None),
    ("nvfp4", ALIGNED, {"out_dtype": "bf16"}, None),
]


@pytest.mark.parametrize(("dtype", "shape", "settings", "config"), CASES, ids=str)
def test_every_element_matches_the_reference(device, dtype, shape, settings, config):
    case = sample(*shape, dtype, device, **settings)
    assert case.mismatch(case.gemm(config)) is None


def value_of(code, exponent_bits, bias, fnuz):
    """From the formats' definitions, with no help from torch or the product."""
    mantissa_bits = 7 - exponent_bits
    exponent, mantissa = (code & 0x7F) >> mantissa_bits, code & ((1 << mantissa_bits) - 1)
    sign = -1 if code & 0x80 else 1
    if code == 0x80 if fnuz else exponent_bits == 4 and code & 0x7F == 0x7F:
        return math.nan
    if not fnuz and exponent == 31:
        return math.nan if mantissa else sign * math.inf
    return sign * (mantissa / 2**mantissa_bits + (exponent > 0)) * 2.0 ** (max(exponent, 1) - bias)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("k", [1, 16], ids=["pointer", "any pipeline"])
@pytest.mark.parametrize(
    ("dtype", "element", "exponent_bits", "bias"),
    [
        ("fp8", torch.float8_e4m3fn, 4, 7),
        ("fp8", torch.float8_e4m3fnuz, 4, 8),
        ("bf8", torch.float8_e5m2, 5, 15),
        ("bf8", torch.float8_e5m2fnuz, 5, 16),
    ],
)
def test_all_256_codes_are_read_right(device, dtype, element, exponent_bits, bias, k, exact):
    codes = torch.zeros((256, k), dtype=torch.uint8, device=device)
    codes[:, 0] = torch.arange(256)
    ones, scale = torch.ones((8, k), device=device).to(element), torch.ones((8, 1), device=device)
    expected = torch.tensor([value_of(code, exponent_bits, bias, "fnuz" in str(element)) for code in range(256)])
    as_a = blocktune.gemm(codes.view(element), ones, None, scale, dtype=dtype, exact=exact)[:, 0]
    as_b = blocktune.gemm(ones, codes.view(element), scale, None, dtype=dtype, exact=exact)[0]
    for found in (as_a, as_b):
        torch.testing.assert_close(found.float().cpu(), expected, rtol=0, atol=0, equal_nan=True)


def test_fp4_codes_and_nibble_order(device):
    low_then_high = torch.tensor([[code | 0x10] for code in range(16)], dtype=torch.uint8, device=device)
    a = torch.tensor([[1.0, 0.0], [0.0, 1.0]], dtype=torch.bfloat16, device=device)
    scales = torch.full((16, 1), 127, dtype=torch.uint8, device=device)
    out = blocktune.gemm(a, low_then_high.view(torch.float4_e2m1fn_x2), None, scales, dtype="bf16xmxfp4")
    sizes = [0, 0.5, 1, 1.5, 2, 3, 4, 6]
    assert out.tolist() == [sizes + [-size for size in sizes], [0.5] * 16]


def test_every_e8m0_scale_is_read_right(device):
    scales = torch.arange(256, dtype=torch.uint8, device=device)[:, None]
    b = torch.full((256, 1), 0x02, dtype=torch.uint8, device=device)  # 1, then 0
    a = torch.tensor([[1.0, 0.0]], dtype=torch.bfloat16, device=device)
    out = blocktune.gemm(a, b, None, scales.view(torch.float8_e8m0fnu), dtype="bf16xmxfp4")[0].float().cpu()
    expected = torch.tensor([2.0 ** (code - 127) for code in range(255)] + [math.nan])
    torch.testing.assert_close(out, expected, rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize("dtype", ["mxfp4", "mxfp8"])
def test_extreme_scales_that_cancel_give_the_plain_product(device, dtype):
    case = sample(20, 24, 64, dtype, device)
    case.a_scale.fill_(127)
    case.b_scale.fill_(127)
    plain = case.gemm()
    case.a_scale.fill_(127 + 110)
    case.b_scale.fill_(127 - 110)
    assert torch.equal(case.gemm(), plain)


@pytest.mark.parametrize("shape", [RAGGED, ALIGNED])
@pytest.mark.parametrize("dtype", DTYPES)
def test_nan_reaches_its_own_rows_and_columns_and_no_others(device, dtype, shape):
    case = sample(*shape, dtype, device, group_n=1)

    def poison(tensor, row, column):
        nan = {torch.uint8: 0xFF, torch.float8_e4m3fn: 0x7F, torch.float8_e5m2: 0x7F}.get(tensor.dtype)
        (tensor if nan is None else tensor.view(torch.uint8))[row, column] = math.nan if nan is None else nan

    # The last row and the last of k are what a ragged tile repeats. FP4 has no NaN, so there it is in a scale.
    poison(case.a_scale if dtype in ("mxfp4", "nvfp4") else case.a, -1, -1)
    poison(case.b_scale, 5, -1)
    poison(case.b_scale if "fp4" in dtype else case.b, -1, 0)
    expected = torch.zeros(shape[:2], dtype=torch.bool)
    expected[-1, :] = expected[:, 5] = expected[:, -1] = True
    out = case.gemm()
    assert torch.equal(out.isnan().cpu(), expected)
    assert case.mismatch(out) is None


def test_nvfp4_tensor_scales_go_in_alpha(device):
    generator = torch.Generator().manual_seed(0)
    x, w = (size * torch.randn((40, 256), generator=generator).to(device) for size in (300.0, 0.002))
    x_whole, w_whole = (tensor.abs().max() / (448 * 6) for tensor in (x, w))
    a, a_scale = blocktune.quantize(x, "nvfp4", tensor_scale=x_whole)
    b, b_scale = blocktune.quantize(w, "nvfp4", tensor_scale=w_whole)
    out = blocktune.gemm(a, b, a_scale, b_scale, dtype="nvfp4", alpha=x_whole * w_whole)
    assert out.dtype == torch.float16
    assert (out - x @ w.T).norm() < 0.15 * (x @ w.T).norm()
