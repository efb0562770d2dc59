"""What surrounds the product: a float input, a bias, activations, and fp32 and FP8 outputs."""

from dataclasses import replace

import pytest
import torch
import torch.nn.functional as F
from epilogue_cases import SPECIALIZED, specialized
from helpers import H100, record, sample

import blocktune
from blocktune import Config, InputError
from blocktune.configs.table_file import publish
from blocktune.kernels.formats import DTYPES, FORMATS
from blocktune.kernels.gemm.activations import activated
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import ACTIVATIONS, GATED, Problem
from blocktune.kernels.gemm.reference import rounded_input
from blocktune.kernels.gpus import INTERPRETER
from blocktune.kernels.quantization.reference import dequantize, row_scales_of
from blocktune.kernels.runtime.interpreter import interpret
from blocktune.kernels.tensors import as_bytes

SMALL = {"tile_m": 16, "tile_k": 128, "swap": True}


def run(case, config=None, **options):
    problem = case.operands.problem
    b, b_scale = case.b, case.b_scale
    if problem.prepared:
        b, b_scale = blocktune.prepare(b, b_scale, dtype=problem.dtype, config=config), None
    options = {"bias": case.operands.bias, "activation": problem.activation, "out_dtype": problem.out_dtype} | options
    return blocktune.gemm(case.a, b, case.a_scale, b_scale, dtype=problem.dtype, config=config, **options)


def mismatch(case, result, **changes):
    """Checks a result as a search would."""
    inputs = vars(replace(case.operands, **changes))
    found = zip(("out", "out_scale"), result if isinstance(result, tuple) else [result], strict=False)
    outputs = {name: as_bytes(tensor).reshape(inputs[name].shape) for name, tensor in found}
    return GEMM.checker(inputs).mismatch(inputs | outputs)


def test_the_torch_activations_are_the_published_formulas():
    sums = torch.linspace(-9, 9, 40, dtype=torch.float64).view(2, 20)
    gate, up = sums[:, :10], sums[:, 10:]
    clamped = gate.clamp(max=7)
    expected = {
        "none": sums,
        "silu": sums / (1 + (-sums).exp()),
        "gelu": sums / 2 * (1 + (sums / 2**0.5).erf()),
        "gelu_tanh": F.gelu(sums, approximate="tanh"),
        "relu2": sums.clamp(min=0) ** 2,
        "swiglu": F.silu(gate) * up,
        "geglu": F.gelu(gate) * up,
        "geglu_tanh": F.gelu(gate, approximate="tanh") * up,
        "gpt_oss": clamped * torch.sigmoid(1.702 * clamped) * (up.clamp(-7, 7) + 1),
    }
    assert expected.keys() == set(ACTIVATIONS)
    for name, values in expected.items():
        torch.testing.assert_close(activated(sums, name), values)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_each_activation_after_alpha_and_a_bias(activation, device):
    case = sample(19, 150, 160, device=device, bias=True, activation=activation, out_dtype="fp32")
    out = run(case, Config(**SMALL), alpha=4.0)  # Large enough to reach gpt-oss's limits.
    assert (out.shape, out.dtype) == ((19, 75 if activation in GATED else 150), torch.float32)
    assert mismatch(case, out, alpha=4.0) is None
    assert mismatch(case, out, alpha=4.0, bias=case.operands.bias.roll(1)) is not None


@pytest.mark.parametrize("dtype", DTYPES)
def test_each_format_with_a_float_input_a_gate_and_split_k(dtype, device):
    settings = {"float_input": DTYPES[dtype].a.scale is not None, "prepared": True}
    case = sample(9, 300, 288, dtype, device, bias=True, activation="swiglu", **settings)
    assert mismatch(case, run(case, Config(**SMALL, split_k=2, fragments="fp4" in dtype))) is None


@pytest.mark.parametrize(
    "settings",
    [{"group_n": 1}, {"group_n": 32, "group_k": 64}, {"fnuz": True}, {"layout": "rc"}, {"batch": 2}, {"quant": "a"}],
    ids=str,
)
def test_a_gate_with_other_scales_and_layouts(settings, device):
    case = sample(5, 200, 192, device=device, float_input=True, activation="geglu", out_dtype="fp8", **settings)
    assert mismatch(case, run(case, Config(**SMALL))) is None


@pytest.mark.parametrize("activation", ["none", "swiglu"])
@pytest.mark.parametrize("axes", [{"tile_n": 64}, {"tile_n": 256}, {"tile_n": 256, "split_k": 2}], ids=str)
def test_an_fp8_output_feeds_the_next_gemm(axes, activation, device):
    case = sample(21, 600, 256, device=device, batch=2, bias=True, activation=activation, out_dtype="fp8")
    values, scales = result = run(case, Config(**SMALL, **axes))
    assert mismatch(case, result) is None
    like = blocktune.quantize(torch.zeros(values.shape, device=device), "fp8")
    assert [(t.shape, t.dtype, t.stride()) for t in result] == [(t.shape, t.dtype, t.stride()) for t in like]

    assert "in the scales" in mismatch(case, (values, scales * 1.05))
    spoilt = as_bytes(values).clone()
    spoilt[1, 20, values[1, 20].float().abs().argmax()] -= 2
    assert mismatch(case, (spoilt, scales)).startswith("1 of ")


@pytest.mark.parametrize("dtype", ["fp8", "bf8", "mxfp8", "mxfp4"])
@pytest.mark.parametrize("kind", [torch.bfloat16, torch.float16, torch.float32])
def test_a_float_input_gives_what_quantize_and_then_gemm_give(dtype, kind, device):
    case, config = sample(7, 40, 160, dtype, device), Config(**SMALL)
    x = torch.randn(160, 7, generator=torch.Generator().manual_seed(0)).to(device, kind).T
    values, scales = blocktune.quantize(x, dtype)
    expected = blocktune.gemm(values, case.b, scales, case.b_scale, dtype=dtype, config=config)
    assert torch.equal(blocktune.gemm(x, case.b, None, case.b_scale, dtype=dtype, config=config), expected)


@pytest.mark.parametrize("dtype", ["mxfp8", "mxfp4", "nvfp4"])
def test_rounding_a_to_bf16_in_one_launch_equals_quantizing_and_dequantizing(dtype):
    case = sample(5, 8, 560, dtype, float_input=True)
    case.a.mul_(2.0 ** torch.tensor([0, 30, -30, 3, 0], dtype=torch.bfloat16)[:, None])
    case.a[3, :32], case.a[4, 100] = 0, torch.nan
    plain, mixed = interpret("compile_jobs:rounded_for_the_specialized_kernel", case.a, dtype, INTERPRETER)
    expected = F.pad(rounded_input(case.operands)[0], (0, 16))
    torch.testing.assert_close(plain.float(), expected, rtol=0, atol=0, equal_nan=True)
    unmixed = mixed.view(5, -1, 4, 4, 2).permute(0, 1, 3, 4, 2).reshape(5, -1)
    torch.testing.assert_close(unmixed, plain, rtol=0, atol=0, equal_nan=True)


def test_an_nvfp4_input_is_scaled_by_rows_so_an_outlier_harms_no_other_row(device):
    case = sample(4, 40, 2112, "nvfp4", device, float_input=True, out_dtype="bf16")
    usual = run(case).clone()
    case.a[1] *= 2.0**20
    case.a[2] *= 2.0**-20
    case.a[3] = 0
    out = run(case)
    assert mismatch(case, out) is None
    assert torch.equal(out, usual * usual.new_tensor([1, 2.0**20, 2.0**-20, 0])[:, None])
    rows = row_scales_of(case.a.float())
    rounded = dequantize(*blocktune.quantize(case.a / rows, "nvfp4", tensor_scale=1.0), FORMATS["nvfp4"]) * rows
    assert (rounded - case.a)[2].norm() < 0.15 * case.a[2].float().norm()


@pytest.mark.parametrize("activation", ["relu2", "gpt_oss"])
@pytest.mark.parametrize("out_dtype", ["bf16", "fp8"])
def test_a_nan_stays_in_its_row_and_is_not_clamped_away(activation, out_dtype, device):
    case = sample(3, 256, 128, device=device, float_input=True, activation=activation, out_dtype=out_dtype)
    case.a[1, 5] = torch.nan
    out = run(case)
    out = dequantize(*out, FORMATS["fp8"]) if out_dtype == "fp8" else out
    assert out.isnan().all(1).tolist() == out.isnan().any(1).tolist() == [False, True, False]


def test_with_no_k_the_bias_and_the_activation_still_apply():
    case, bias = sample(2, 4, 0), torch.tensor([1.0, -2.0, 3.0, 4.0])
    out = run(case, bias=bias, activation="swiglu", out_dtype="fp32")
    torch.testing.assert_close(out, (F.silu(bias[:2]) * bias[2:]).expand(2, 2))
    assert run(sample(0, 4, 128), out_dtype="fp8")[1].shape == (0, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"activation": "relu"}, "activation for fp8 is 'relu', expected one of none, silu"),
        ({"activation": "swiglu"}, "n is 5, expected an even number"),
        ({"bias": torch.ones(4)}, r"bias has shape \[4\], expected \[5\]"),
        ({"bias": torch.ones(5, dtype=torch.int32)}, "bias is torch.int32"),
        ({"bias": torch.ones(5, requires_grad=True)}, "bias requires a gradient"),
        ({"out_dtype": "fp8", "out": torch.ones(2, 5)}, "out is given, expected None"),
    ],
)
def test_a_bad_epilogue_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        run(sample(2, 5, 128), **options)


def test_a_block_under_torch_compile_equals_the_eager_one(device):
    first = sample(5, 256, 128, device=device, float_input=True, bias=True, activation="swiglu", out_dtype="fp8")
    second = sample(5, 24, 128, device=device)

    def block(x, bias):
        values, scales = blocktune.gemm(
            x, first.b, None, first.b_scale, bias=bias, activation="swiglu", out_dtype="fp8"
        )
        return blocktune.gemm(values, second.b, scales, second.b_scale, activation="silu", out_dtype="fp32")

    compiled = torch.compile(block, fullgraph=True, backend="aot_eager")
    assert torch.equal(compiled(first.a, first.operands.bias), block(first.a, first.operands.bias))


def test_an_epilogue_is_searched_stored_and_looked_up_by_itself():
    settings = {"float_input": True, "bias": True, "activation": "swiglu", "out_dtype": "fp8"}
    space = {axis: value for axis, value in Config(**SMALL).as_dict().items() if axis != "epilogue"}
    [row] = blocktune.search("16,256,256", space=space, gpu="a100", **settings).to_dict("records")
    assert row.items() >= (settings | {"status": "ok"}).items()
    assert blocktune.lookup(16, 256, 256, gpu="a100", **settings).origin == "user"
    assert blocktune.lookup(16, 256, 256, gpu="a100").origin == "model"


def test_until_it_is_tuned_it_takes_the_plain_products_config_where_that_can_run():
    plain = Problem.create(16, 7168, 2048)
    publish(record(plain, config := specialized(16, 64, swap=True, stages=7)))
    choice = blocktune.lookup(*plain.shape, gpu=H100.name, float_input=True, bias=True)
    assert (choice.config, choice.source) == (config, "nearest")
    publish(record(plain := Problem.create(64, 7168, 2048), specialized(64, 48, stages=7)))
    blocktune.reload()
    assert blocktune.lookup(*plain.shape, gpu=H100.name, activation="swiglu").config.tile_n % 32 == 0


@pytest.mark.gpu
@pytest.mark.parametrize(("settings", "config"), SPECIALIZED, ids=str)
def test_the_specialized_kernel_on_ragged_shapes(settings, config):
    for shape in [(1, 256, 544), (301, 1280, 672), (77, 592, 544)]:
        case = sample(*shape, **settings)  # Made and checked on the CPU, so that this is quick under compute-sanitizer.
        if GEMM.why_illegal(case.operands.problem, config, H100):
            assert shape[1] == 592  # Its up rows start within a block of scales.
            continue
        on_gpu = [None if tensor is None else tensor.cuda() for tensor in (*case.arguments, case.operands.bias)]
        moved = type(case)(replace(case.operands, bias=on_gpu[4]), *on_gpu[:4])
        for _ in range(2):  # The second launch is a cached one.
            result = run(moved, config, alpha=0.5)
            result = tuple(each.cpu() for each in result) if isinstance(result, tuple) else result.cpu()
            assert mismatch(case, result, alpha=0.5) is None, shape


@pytest.mark.gpu
@pytest.mark.parametrize(
    "config",
    [specialized(16, 64, swap=True, split_k=2), specialized(64, 128, 8, scheduler="pingpong", persistent=False)],
    ids=str,
)
def test_a_weight_that_is_loaded_first_is_the_one_that_the_launch_before_left(config):
    for m, n, k in [(1, 64, 256), (3, 20000, 384), (61, 328, 4224)]:
        case = sample(m, n, k, device="cuda", float_input=True)
        for change in (1.0, 2.0**-130, 0.0, torch.inf, torch.nan):
            case.a[-1, :128] *= change
            case.b, case.b_scale = blocktune.quantize(torch.randn(n, k, device="cuda"), "fp8", (128, 128))
            found, (values, scales) = run(case, config), blocktune.quantize(case.a, "fp8")
            expected = blocktune.gemm(values, case.b, scales, case.b_scale, config=config)
            torch.testing.assert_close(found, expected, rtol=0, atol=0, equal_nan=True)


@pytest.mark.gpu
@pytest.mark.parametrize("kind", [torch.float16, torch.float32])
@pytest.mark.parametrize("config", [specialized(16, 128, swap=True), specialized(64, 64)], ids=str)
def test_the_specialized_kernel_with_other_types_of_bias(config, kind):
    case = sample(9, 256, 256, device="cuda", bias=True, activation="swiglu")
    bias = torch.randn(257, device="cuda", dtype=kind)[1:]
    assert mismatch(case, run(case, config, bias=bias), bias=bias) is None
