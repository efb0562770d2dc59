"""The results, state dicts, casts and compilation of `blocktune.nn.Linear`."""

import copy
import io
import pickle
from unittest.mock import patch

import pytest
import torch
from helpers import dequantized_linear, record
from torch._dynamo.utils import counters

import blocktune
from blocktune import Config, InputError
from blocktune.configs.table_file import publish
from blocktune.configs.tables import gpu_named
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.tensors import as_bytes
from blocktune.nn import Linear
from blocktune.spaces.workloads.request import requested_problems

N, K = 136, 288


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def shuffled(dtype):
    """A layer whose weight a search has given another layout than the plain one."""
    problem = Problem.create(1, N, K, dtype, prepared=True)
    publish(record(problem, Config(preshuffle=True, b_preshuffle_quant=True), gpu=gpu_named(None)))
    blocktune.reload()
    layer = Linear(K, N, dtype=dtype)
    assert layer.weight.layout.preshuffle
    return layer


def assert_same_state(found, expected):
    assert {name: tensor.dtype for name, tensor in found.items()} == {name: t.dtype for name, t in expected.items()}
    assert all(torch.equal(as_bytes(found[name]), as_bytes(expected[name])) for name in expected)


@pytest.mark.parametrize("dtype", DTYPES)
def test_it_multiplies_by_the_dequantized_weight_and_stays_near_the_original(device, dtype):
    original = torch.nn.Linear(K, N, device=device, dtype=torch.bfloat16).requires_grad_(False)
    layer, x = Linear.from_linear(original, dtype), torch.randn(2, 3, K, device=device).bfloat16()
    out = layer(x)
    assert (out.shape, out.dtype) == ((2, 3, N), torch.bfloat16)
    # Sums of about 0.6 are rounded to bf16 twice, and FP8 tensor cores lose up to 2⁻⁸ of that.
    torch.testing.assert_close(out, dequantized_linear(layer)(x), rtol=2**-6, atol=2**-8)
    # Rounding each operand to p bits loses less than 2⁻ᵖ of the whole.
    precision = DTYPES[dtype].b.element.mantissa_bits + 1
    assert (out - original(x)).norm() < 2.0**-precision * out.norm()


@pytest.mark.parametrize("shape", [(K,), (0, K), (2, 0, K), (2, 1, 3, K)])
@pytest.mark.parametrize("dtype", ["nvfp4", "bf16xmxfp4"])
def test_any_leading_dimensions(dtype, shape):
    layer, x = Linear(K, N, bias=False, dtype=dtype), torch.randn(shape).bfloat16()
    assert torch.equal(layer(x), layer(x.reshape(-1, K)).reshape(*shape[:-1], N))


@pytest.mark.parametrize("size", [1e-6, 1e6])
def test_nvfp4_inputs_of_any_size_keep_their_precision_and_a_nan_stays_in_its_row(size):
    original, x = torch.nn.Linear(K, N, bias=False).requires_grad_(False), torch.randn(3, K) * size
    x[0, 0] = torch.nan
    out = Linear.from_linear(original, "nvfp4")(x)
    assert out[0].isnan().all()
    assert (out[1:] - original(x[1:])).norm() < 0.25 * out[1:].norm()


@pytest.mark.parametrize("dtype", DTYPES)
def test_the_state_is_plain_and_loads_into_any_layout(dtype):
    plain, layer, x = Linear(K, N, dtype=dtype), shuffled(dtype), torch.randn(3, K).bfloat16()
    state, buffer = plain.state_dict(), layer.weight.values.data_ptr()
    assert set(state) == {"weight", "weight_scale_inv", "bias", *["weight_tensor_scale"] * ("nvfp4" in dtype)}
    file = io.BytesIO()
    torch.save(state, file)
    layer.load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    assert (layer.weight.layout.preshuffle, layer.weight.values.data_ptr()) == (True, buffer)
    assert_same_state(layer.state_dict(), state)
    assert all(tensor.is_contiguous() for tensor in layer.state_dict().values())
    assert torch.equal(layer(x), plain(x))


def test_a_state_with_other_blocks_loads_and_is_not_shared():
    values, scale = blocktune.quantize(torch.randn(N, K), "fp8", group=(1, 64))
    layer, state = Linear(K, N, bias=False), {"weight": values, "weight_scale_inv": scale}
    layer.load_state_dict(state)
    assert_same_state(layer.state_dict(), state)
    assert layer.weight.scale.data_ptr() != scale.data_ptr()
    assert [(found["group_n"], found["group_k"]) for found in blocktune.nn.problems(layer, 4)] == [(1, 64)]


def test_a_state_is_assigned_to_a_layer_on_the_meta_device():
    layer, x = Linear(K, N, dtype="nvfp4"), torch.randn(3, K)
    empty = copy.deepcopy(layer).to("meta")
    empty.load_state_dict(layer.state_dict(), assign=True)
    assert torch.equal(empty(x), layer(x))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"weight": torch.ones(N, K)}, "b is torch.float32, expected torch.float8_e4m3fn"),
        ({"weight": torch.ones(N + 1, K).to(torch.float8_e4m3fn)}, r"b has shape \[137, 288\], expected \[136, 288\]"),
        ({"weight_scale_inv": torch.ones(7, 7)}, r"b_scale has shape \[7, 7\]"),
        ({"weight_scale_inv": torch.ones(3, 2)}, r"expected \[2, 3\], of which it is the transpose"),
        ({"weight_scale_inv": torch.ones(2, 3).int()}, "weight_scale_inv is torch.int32"),
        ({"weight": torch.ones(N, K), "weight_scale_inv": None}, "b is torch.float32"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_state_that_does_not_fit_is_named_and_changes_nothing(change, message):
    layer = Linear(K, N)
    before = copy.deepcopy(layer.state_dict())
    state = {name: value for name, value in (Linear(K, N).state_dict() | change).items() if value is not None}
    with pytest.raises(RuntimeError, match=message):
        layer.load_state_dict(state, strict=False)
    assert_same_state(layer.state_dict(), before)


@pytest.mark.parametrize("kind", [torch.bfloat16, torch.float16, torch.float8_e8m0fnu, torch.uint8])
def test_scales_load_from_each_type_that_checkpoints_use(kind):
    layer, scales = Linear(K, N), 2.0 ** torch.arange(-9, -3).view(2, 3)
    stored = scales.to(torch.float8_e8m0fnu).view(kind) if kind.itemsize == 1 else scales.to(kind)
    layer.load_state_dict(layer.state_dict() | {"weight_scale_inv": stored})
    assert torch.equal(layer.state_dict()["weight_scale_inv"], scales)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("dtype", ["fp8", "mxfp4"])
def test_a_weight_and_its_scales_load_from_two_shards_and_one_alone_does_not_run(dtype, order):
    source, layer = Linear(K, N, False, dtype=dtype), shuffled(dtype)
    first, second = ({name: tensor} for name, tensor in list(source.state_dict().items())[::order])
    assert layer.load_state_dict(first, strict=False).missing_keys == [*second, "bias"]
    with pytest.raises(InputError, match=f"has loaded only {min(first)},"):
        layer(torch.ones(1, K))
    layer.load_state_dict(second, strict=False)
    layer.bias, x = None, torch.randn(2, K)
    assert torch.equal(layer(x), source(x))


def test_a_layer_made_in_inference_mode_loads_outside_it():
    with torch.inference_mode():
        layer = Linear(K, N, dtype="nvfp4")
    state = Linear(K, N, dtype="nvfp4").state_dict()
    layer.load_state_dict(state)
    assert_same_state(layer.state_dict(), state)


@pytest.mark.parametrize("kind", [torch.bfloat16, torch.float16])
@pytest.mark.parametrize("given", [torch.float32, torch.bfloat16, torch.float16])
def test_under_autocast_the_result_has_the_type_of_torchs(device, kind, given):
    original, x = torch.nn.Linear(K, N, device=device), torch.randn(2, K, device=device, dtype=given)
    layer = Linear.from_linear(original)
    with torch.no_grad(), torch.autocast(device, kind):
        found, expected = layer(x), original(x)
    assert found.dtype == expected.dtype == kind
    assert (found - expected).norm() < 2**-4 * expected.norm()


@pytest.mark.parametrize("outlier", [1e3, 1e6, 1e30])
def test_an_nvfp4_row_does_not_depend_on_the_others(device, outlier):
    layer, x = Linear(K, N, dtype="nvfp4", device=device), torch.randn(3, K, device=device)
    before = layer(x)
    x[1, 0], x[2] = outlier, 0
    after = layer(x)
    assert torch.equal(after[0], before[0])
    assert torch.equal(after[2], layer.bias.float())


def test_a_missing_weight_is_reported():
    assert Linear(K, N).load_state_dict({}, strict=False).missing_keys == ["weight", "weight_scale_inv", "bias"]


@pytest.mark.parametrize("dtype", DTYPES)
def test_casts_change_only_the_bias(dtype):
    layer = shuffled(dtype)
    model, before = torch.nn.Sequential(layer), copy.deepcopy(layer.state_dict())
    model.double().half().to(torch.bfloat16).type(torch.float32).to("cpu", torch.float16)
    assert_same_state(layer.state_dict(), before | {"bias": before["bias"].half()})
    assert model(torch.randn(2, K).half()).dtype == torch.float16
    assert {tensor.device.type for tensor in model.to("meta", torch.float32).buffers()} == {"meta"}


@pytest.mark.parametrize("dtype", ["fp8", "nvfp4"])
def test_a_layer_survives_pickle(dtype):
    layer, x = shuffled(dtype), torch.randn(3, K)
    assert torch.equal(pickle.loads(pickle.dumps(layer))(x), layer(x))


@pytest.mark.parametrize("dtype", DTYPES)
def test_the_listed_problems_are_those_that_run(dtype, tmp_path, monkeypatch):
    monkeypatch.setenv("BLOCKTUNE_RECORD", str(tmp_path / "shapes.csv"))
    layer = Linear(K, N, dtype=dtype)
    layer(torch.randn(1, K))
    layer(torch.randn(K, 6).half().T)
    ran = requested_problems(tmp_path / "shapes.csv", None, None)
    assert blocktune.nn.problems(torch.nn.Sequential(layer, layer), [1, 6]) == [problem.as_dict() for problem in ran]


@pytest.mark.parametrize("dtype", ["fp8", "nvfp4", "bf16xnvfp4"])
def test_one_graph_serves_every_token_count(dtype):
    torch.compiler.reset()
    layer = shuffled(dtype)
    fast = torch.compile(layer, backend="aot_eager", fullgraph=True, dynamic=True)
    for tokens, stance in ((7, "default"), (40, "fail_on_recompile")):
        x = torch.randn(2, tokens, K).bfloat16()
        with torch.compiler.set_stance(stance):
            assert torch.equal(fast(x), layer(x))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Linear(K, N)(torch.ones(2, K, requires_grad=True)), "input requires a gradient"),
        (lambda: Linear(K, N)(torch.ones(K, 2)), r"input has shape \[288, 2\], expected \[288, 288\]"),
        (lambda: Linear(K, N)(torch.ones(2, K).long()), "input is torch.int64, expected a floating-point"),
        (lambda: Linear(K, N)([1.0]), "input is list"),
        (lambda: Linear(K, N, dtype=torch.bfloat16), "dtype is torch.bfloat16, expected one of fp8"),
        (lambda: Linear(0, N), "in_features is 0"),
        (lambda: Linear(7, N, dtype="mxfp4"), "k = 7, expected an even number"),
        (lambda: Linear.from_linear(torch.nn.Embedding(8, 8)), "linear is Embedding, expected"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.gpu
@pytest.mark.parametrize("dtype", ["fp8", "nvfp4"])
def test_a_layer_moved_to_the_gpu_never_waits_for_it(dtype):
    layer, x = Linear(K, N, dtype=dtype).cuda(), torch.randn(6, K, device="cuda").bfloat16()
    expected = layer(x)
    torch.cuda.set_sync_debug_mode("error")
    try:
        out = layer(x)
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert torch.equal(out, expected)


@pytest.mark.gpu
def test_a_layer_with_split_k_runs_in_the_compilers_cuda_graphs():
    torch.compiler.reset()
    publish(record(Problem.create(16, 256, 1024, prepared=True), Config(split_k=4), gpu=gpu_named(None)))
    layer, inputs = Linear(1024, 256, bias=False, device="cuda"), torch.randn(4, 16, 1024, device="cuda").bfloat16()
    assert blocktune.lookup(**blocktune.nn.problems(layer, 16)[0]).config.split_k == 4
    expected, skips = [layer(x) for x in inputs], counters["inductor"]["cudagraph_skips"]
    fast = torch.compile(layer, mode="reduce-overhead", fullgraph=True)
    with torch.no_grad():
        for x, right in zip(inputs, expected, strict=True):  # A warm-up, the capture, and replays.
            torch.compiler.cudagraph_mark_step_begin()
            assert torch.equal(fast(x.clone()), right)
    assert counters["inductor"]["cudagraph_skips"] == skips


@pytest.mark.gpu
@pytest.mark.parametrize("dtype", ["fp8", "nvfp4", "bf16xmxfp4"])
@pytest.mark.parametrize("bias", [False, True])
def test_repeated_calls_follow_the_layers_tensors_and_equal_the_first(dtype, bias):
    layers = [Linear(256, 64, bias, dtype=dtype, device="cuda") for _ in range(2)]
    x = torch.randn(2, 3, 256, device="cuda", dtype=torch.bfloat16)
    inputs = x, 2 * x, x.transpose(0, 1), x[1, 1]

    def outputs():
        return [layer(each) for layer in layers for each in inputs]

    def by_gemm(layer, x):
        options = {"dtype": dtype, "out_dtype": "bf16", "alpha": layer.weight_tensor_scale, "bias": layer.bias}
        return blocktune.gemm(x.reshape(-1, 256), layer.weight, None, None, **options).view(*x.shape[:-1], 64)

    expected = [by_gemm(layer, each) for layer in layers for each in inputs]
    for _ in range(3):
        assert all(map(torch.equal, outputs(), expected))
    with patch("blocktune._gemm.linear.multiply", side_effect=AssertionError("It was not repeated.")):
        layers[1](x)
    layers[0].load_state_dict(layers[1].state_dict(), assign=True)
    assert all(map(torch.equal, outputs(), expected[4:] * 2))
    with torch.autocast("cuda", torch.float16):
        assert layers[0](x).dtype == torch.float16
