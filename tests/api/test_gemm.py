"""`gemm` and `prepare` from a caller's side."""

import io
import pickle
import subprocess
import sys

import pytest
import torch
from helpers import sample
from hypothesis import given
from hypothesis import strategies as st

import blocktune
from blocktune import Config, ConfigError, InputError
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gemm.arguments import checked_operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.tensors import as_bytes
from blocktune.spaces.workloads.request import requested_problems


def test_a_small_product_worked_by_hand(device):
    a = torch.tensor([[1.0, 2.0], [3.0, -4.0]], device=device).to(torch.float8_e4m3fn)
    b = torch.tensor([[5.0, 6.0], [0.5, 1.0], [-1.0, 0.0]], device=device).to(torch.float8_e4m3fn)
    out = blocktune.gemm(a, b, torch.tensor([[2.0], [0.5]], device=device), torch.tensor([[3.0]], device=device))
    assert out.dtype == torch.bfloat16
    assert out.tolist() == [[102, 15, -6], [-13.5, -3.75, -4.5]]


@pytest.mark.parametrize("shape", [(0, 576, 256), (5, 0, 256), (5, 7, 0)])
def test_empty_sizes_give_an_empty_or_zero_result(device, shape):
    out = sample(*shape, device=device).gemm()
    assert out.shape == shape[:2]
    assert not out.any()


@pytest.mark.parametrize("held", [torch.nan, 1e4])
def test_split_k_ignores_what_out_held(device, held):
    case = sample(20, 72, 512, device=device)
    out = torch.full((20, 72), held, dtype=torch.bfloat16, device=device)
    assert case.gemm(Config(split_k=4), out=out) is out
    assert case.mismatch(out) is None


def strided(tensor):
    """The same values, at an odd offset, with gaps along both dimensions."""
    stored = as_bytes(tensor)
    buffer = stored.new_zeros((2 * stored.shape[0] + 1, 3 * stored.shape[1] + 1))
    return buffer[1::2, 1::3].copy_(stored).view(tensor.dtype)


def offset(tensor):
    """The same rows, starting where TMA cannot."""
    stored = as_bytes(tensor)
    return stored.new_zeros((stored.shape[0], stored.shape[1] + 16))[:, 1:-15].copy_(stored).view(tensor.dtype)


@pytest.mark.parametrize("view", [strided, offset])
@pytest.mark.parametrize("config", [None, Config(pipeline="tma")], ids=str)
def test_views_of_any_strides(device, view, config):
    case = sample(40, 264, 384, device=device)
    out = view(torch.zeros((40, 264), dtype=torch.bfloat16, device=device))
    assert blocktune.gemm(*map(view, case.arguments), out=out, config=config) is out
    assert case.mismatch(out) is None


def test_scales_that_are_transposed_or_broadcast(device):
    case = sample(40, 264, 384, device=device)
    case.b_scale.fill_(0.25)
    out = blocktune.gemm(case.a, case.b, case.a_scale.T.contiguous().T, case.b_scale[:1, :1].expand(3, 3))
    assert case.mismatch(out) is None


def test_nothing_outside_out_is_written(device):
    case = sample(37, 72, 256, device=device)
    buffer = torch.full((100, 160), 7.0, dtype=torch.bfloat16, device=device)
    assert case.mismatch(case.gemm(out=buffer[8:45, 16:88])) is None
    buffer[8:45, 16:88] = 7.0
    assert (buffer == 7.0).all()


@pytest.mark.parametrize("as_tensor", [False, True])
def test_alpha_multiplies_the_result(device, as_tensor):
    case = sample(20, 72, 256, device=device)
    out = case.gemm(alpha=torch.tensor(-0.3, device=device) if as_tensor else -0.3)
    assert case.mismatch(out, alpha=-0.3) is None


@pytest.mark.parametrize("out_dtype", ["fp16", torch.float16])
def test_out_dtype_by_name_or_by_torch_type(out_dtype):
    assert blocktune.gemm(*sample(4, 8, 128).arguments, out_dtype=out_dtype).dtype == torch.float16


def test_the_config_from_lookup_runs_on_the_cpu_too():
    case = sample(130, 256, 256)
    assert case.mismatch(case.gemm(blocktune.lookup(1024, 1536, 7168, gpu="h100").config)) is None


def through_torch_save(weight):
    file = io.BytesIO()
    torch.save(weight, file)
    return torch.load(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize("trip", [lambda weight: pickle.loads(pickle.dumps(weight)), through_torch_save])
@pytest.mark.parametrize(
    ("dtype", "shuffled"),
    [(dtype, Config(preshuffle=True, b_preshuffle_quant=True)) for dtype in DTYPES]
    + [(dtype, Config(fragments=True)) for dtype in ("fp8", "mxfp4", "bf16xnvfp4")],
    ids=str,
)
def test_a_prepared_weight_survives_being_stored_and_gives_back_the_plain_one(dtype, shuffled, trip):
    case = sample(8, 70, 300, dtype)
    weight = trip(blocktune.prepare(case.b, case.b_scale, dtype=dtype, config=shuffled))
    for found, plain in zip(weight.plain(), (case.b, case.b_scale), strict=True):
        assert found.dtype == plain.dtype
        assert torch.equal(found.float(), plain.float())
    assert case.mismatch(blocktune.gemm(case.a, weight, case.a_scale, None, dtype=dtype)) is None


def test_a_weight_that_was_stored_with_two_layout_flags_still_loads():
    case = sample(8, 70, 300, "mxfp4")
    state = blocktune.prepare(case.b, case.b_scale, dtype="mxfp4", config=Config(preshuffle=True)).__getstate__()
    weight = object.__new__(blocktune.PreparedWeight)
    weight.__setstate__(state | {"layout": (True, False)})
    assert case.mismatch(blocktune.gemm(case.a, weight, case.a_scale, None, dtype="mxfp4")) is None


@pytest.mark.parametrize("dtype", ["bf16xmxfp4", "nvfp4"])
def test_fp4_is_prepared_in_fragments_that_take_no_more_memory(dtype):
    case = sample(1, 24, 512, dtype)
    weight = blocktune.prepare(case.b, case.b_scale, dtype=dtype)
    assert weight.layout.fragments
    assert (weight.values.nbytes, weight.scale.nbytes) == (case.b.nbytes, case.b_scale.nbytes)


@given(
    shape=st.tuples(
        *[st.sampled_from(sizes) for sizes in ([1, 2, 16], [1, 2, 64, 130], [1, 2, 32, 64, 128, 200, 512])]
    ),
    group_n=st.sampled_from([1, 2, 64, 128]),
    group_k=st.sampled_from([32, 64, 128, 256]),
    layout=st.sampled_from(["rr", "rc", "cr", "cc"]),
    quant=st.sampled_from(["a", "b", "ab"]),
)
def test_gemm_reads_off_its_tensors_the_problem_that_was_tuned(shape, group_n, group_k, layout, quant):
    m, n, k = shape

    def matrix(rows, order):
        return torch.zeros((rows, k) if order == "r" else (k, rows)).to(torch.float8_e4m3fn)

    a, b = (
        matrix(rows, order) if order == "r" else matrix(rows, order).T
        for rows, order in zip((m, n), layout, strict=True)
    )
    a_scale = torch.ones((m, -(-k // group_k))) if "a" in quant else None
    b_scale = torch.ones((-(-n // group_n), -(-k // group_k))) if "b" in quant else None
    read = checked_operands(a, b, a_scale, b_scale, dtype="fp8", out=None, out_dtype=None, alpha=None, exact=False)
    assert read.problem == Problem.create(*shape, group_n=group_n, group_k=group_k, layout=layout, quant=quant)


with torch.inference_mode():
    INFERENCE_OUT = torch.empty(8, 200).bfloat16()
CASE, FP4 = sample(8, 200, 256), sample(8, 16, 64, "mxfp4")
WEIGHT = blocktune.prepare(CASE.b, CASE.b_scale, dtype="fp8", config=Config())


@pytest.mark.parametrize(
    ("case", "change", "message"),
    [
        (CASE, {"dtype": "fp7"}, "dtype is 'fp7', expected one of fp8, bf8"),
        (CASE, {"dtype": "bf8"}, "a is torch.float8_e4m3fn, expected torch.float8_e5m2"),
        (CASE, {"a": [[1.0]]}, "a is list, expected a torch.Tensor"),
        (CASE, {"a": CASE.a[0]}, r"a has shape \[256\], expected 2 dimensions"),
        (CASE, {"b": CASE.b[:, :128]}, r"b has shape \[200, 128\], expected \[200, 256\]"),
        (CASE, {"b": CASE.b.view(torch.float8_e4m3fnuz)}, "b is torch.float8_e4m3fnuz, expected torch.float8_e4m3fn"),
        (CASE, {"a_scale": CASE.a_scale.T}, r"a_scale has shape \[2, 8\], expected \[8, "),
        (CASE, {"b_scale": torch.ones(3, 2)}, r"b_scale has shape \[3, 2\], expected \[2, 2\]"),
        (CASE, {"b_scale": torch.ones(2, 4)}, r"b_scale has shape \[2, 4\], expected \[2, 2\]"),
        (CASE, {"a_scale": CASE.a_scale.half()}, "a_scale is torch.float16, expected torch.float32"),
        (CASE, {"a_scale": None, "b_scale": None}, "both None"),
        (CASE, {"b_scale": CASE.b_scale.to("meta")}, "b_scale is on meta, expected cpu"),
        (CASE, {"out": torch.empty(8, 200).double()}, "out is torch.float64, expected torch.bfloat16 or torch.float16"),
        (CASE, {"out": torch.empty(200, 8).bfloat16()}, r"out has shape \[200, 8\], expected \[8, 200\]"),
        (CASE, {"out": torch.empty(200).bfloat16().expand(8, 200)}, "out has elements that share memory"),
        (CASE, {"out": torch.empty(300).bfloat16().as_strided((8, 200), (2, 1))}, "out has elements that share"),
        (CASE, {"out": torch.empty(8, 200).bfloat16().requires_grad_()}, "out requires a gradient"),
        (CASE, {"out": INFERENCE_OUT}, "out was made in inference mode"),
        (CASE, {"out_dtype": torch.float64}, "out_dtype is 'float64', expected one of bf16, fp16"),
        (CASE, {"out_dtype": ["bf16"]}, "out_dtype is .*, expected one of bf16, fp16"),
        (CASE, {"exact": 0}, "exact for fp8 is 0"),
        (CASE, {"alpha": torch.ones(2)}, "alpha is a tensor of shape"),
        (CASE, {"b": WEIGHT}, "b_scale is given, expected None"),
        (CASE, {"config": {"tile_q": 1}}, "'tile_q' is not an axis"),
        (FP4, {"a_scale": None}, "a_scale is None, expected a torch.Tensor"),
        (
            FP4,
            {"b_scale": FP4.b_scale.float()},
            "b_scale is torch.float32, expected torch.float8_e8m0fnu or torch.uint8",
        ),
        (FP4, {"dtype": "nvfp4"}, r"a_scale has shape \[8, 2\], expected \[8, 4\]"),
        (FP4, {"dtype": "bf16xmxfp4", "a": torch.ones(8, 64).bfloat16()}, "a_scale is given, expected None"),
        (FP4, {"dtype": "bf16xmxfp4", "a": torch.ones(8, 63).bfloat16(), "a_scale": None}, "k is 63, expected an even"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments_are_named(case, change, message):
    arguments = dict(zip(("a", "b", "a_scale", "b_scale"), case.arguments, strict=True))
    with pytest.raises(InputError, match=message):
        blocktune.gemm(**arguments | {"dtype": case.operands.problem.dtype} | change)


def test_an_illegal_config_is_refused_with_its_reason(device):
    with pytest.raises(ConfigError, match="tile_k does not divide k"):
        sample(8, 8, 100, device=device).gemm(Config(pad_k=False))


def test_recorded_shapes_load_as_the_problems_that_ran(tmp_path, monkeypatch):
    monkeypatch.setenv("BLOCKTUNE_RECORD", str(tmp_path / "shapes.csv"))
    cases = [sample(4, 8, 128), sample(3, 16, 64, "nvfp4", batch=2, prepared=True), sample(4, 8, 128)]
    for case in cases:
        case.gemm()
    assert len((tmp_path / "shapes.csv").read_text().splitlines()) == 3
    assert requested_problems(tmp_path / "shapes.csv", None, None) == [case.operands.problem for case in cases[:2]]


def test_a_recording_that_cannot_be_written_warns_once_and_harms_nothing(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("BLOCKTUNE_RECORD", str(tmp_path / "missing" / "shapes.csv"))
    for case in (sample(4, 8, 128), sample(5, 8, 128)):
        assert case.mismatch(case.gemm()) is None
    assert len(caplog.messages) == 1


def test_serving_loads_neither_optuna_nor_pandas():
    program = """
import sys, torch, blocktune
a, scale = blocktune.quantize(torch.ones(4, 128), "fp8")
assert blocktune.gemm(a, a, scale, scale).tolist() == [[128] * 4] * 4
blocktune.lookup(4, 4, 128)
model = torch.nn.Sequential(torch.nn.Linear(128, 4))
blocktune.nn.convert(model)
model(torch.ones(4, 128))
assert blocktune.warmup(model, m=4) == 2
print([name for name in ("optuna", "pandas") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("k", "scales", "message"),
    [(512, (4, 2), r"transpose of the usual \[2, 4\]"), (384, (2, 2), "also fits groups of 192 along k")],
)
def test_scales_whose_shape_is_that_of_a_likely_mistake_are_refused(k, scales, message):
    a, b, b_scale = *(torch.ones(rows, k).to(torch.float8_e4m3fn) for rows in (2, 256)), torch.ones(scales)
    for call in (lambda: blocktune.gemm(a, b, None, b_scale), lambda: blocktune.prepare(b, b_scale, dtype="fp8")):
        with pytest.raises(InputError, match=message):
            call()
    smaller = b_scale.repeat_interleave(2, 1)[:, : k // 128]
    assert (blocktune.gemm(a, b, None, smaller) == k).all()


@pytest.mark.parametrize("config", [{}, {"preshuffle": True}, {"b_preshuffle_quant": True}, {"fragments": True}])
@pytest.mark.parametrize(("dtype", "k"), [("fp8", 128), ("mxfp4", 256)])
def test_a_prepared_weight_shares_no_memory_with_what_it_was_made_from(dtype, k, config):
    case = sample(2, 24, k, dtype)
    weight = blocktune.prepare(case.b, case.b_scale, dtype=dtype, config=config)
    storages = [tensor.untyped_storage().data_ptr() for tensor in (case.b, case.b_scale, weight.values, weight.scale)]
    assert len(set(storages)) == 4
