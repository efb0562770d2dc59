"""`moe`, `prepare_experts` and `grouped_gemm`, against a reference in plain torch."""

import io
import pickle

import pytest
import torch
from epilogue_cases import specialized
from expert_cases import random_call, random_layer

import blocktune
from blocktune import ConfigError, InputError
from blocktune.kernels.formats import FORMATS
from blocktune.kernels.quantization.reference import dequantize
from blocktune.kernels.tensors import as_bytes

# The result is bf16, which alone accounts for 0.002. A GPU's FP8 sums move a few intermediate values by a whole code.
TOLERANCE = {"cpu": 0.004, "cuda": 0.02}
E, H, I = 4, 160, 96  # noqa: E741


@pytest.mark.parametrize(
    ("dtype", "activation", "bias", "tokens"),
    [
        ("fp8", "swiglu", False, 5),
        ("fp8", "relu2", True, 1),
        ("bf16xmxfp4", "gpt_oss", True, 1),
        ("bf16xnvfp4", "geglu_tanh", False, 3),
    ],
)
def test_each_format_with_sizes_that_128_does_not_divide(dtype, activation, bias, tokens, device):
    layer = random_layer(E, H, I, dtype, activation, bias, device)
    call = random_call(tokens, 2, E, H, device)
    out = blocktune.moe(call[0], layer.prepared(), *call[1:])
    assert (out.shape, out.dtype) == ((tokens, H), torch.bfloat16)
    assert layer.error(out, *call) < TOLERANCE[device]
    assert layer.error(out, call[0], call[1].flip(1), call[2]) > 0.05


@pytest.mark.parametrize("tokens", [1, 19], ids=["unsorted", "sorted"])
@pytest.mark.parametrize("has_map", [False, True])
def test_ids_with_no_expert_here_add_zero_whatever_their_rows_hold(tokens, has_map, device):
    layer, (x, _, weights) = random_layer(E, H, I, bias=True, device=device), random_call(tokens, 9, 9, H, device)
    ids = torch.tensor([2, -1, 2, 2**32 + 1, 6, -7, 0, 2**31 - 1, 5], device=device).repeat(tokens, 1)
    expert_map = torch.tensor([-1, 0, 3, 1, 2, E, 1], device=device) if has_map else None
    local = torch.tensor([3, -1, 3, -1, 1, -1, -1, -1, -1] if has_map else [2, -1, 2, -1, -1, -1, 0, -1, -1])
    local = local.to(device).repeat(tokens, 1)
    ids[1::9], local[1::9], x[1::9] = -1, -1, torch.nan
    weights[local < 0] = torch.nan
    out = blocktune.moe(x, layer.prepared(), ids, weights, expert_map=expert_map)
    assert layer.error(out, x, local, weights) < TOLERANCE[device]
    assert not out[1::9].any()


def test_one_int64_id_that_was_sliced_from_others(device):
    layer, (x, ids, weights) = random_layer(E, H, I, device=device), random_call(2, 2, E, H, device)
    call = x[:1], ids.long().T[:1, :1], weights[:1, :1]
    assert layer.error(blocktune.moe(call[0], layer.prepared(), *call[1:]), *call) < TOLERANCE[device]


def test_no_tokens_and_a_result_in_place(device):
    layer, (x, ids, weights) = random_layer(E, H, I, device=device), random_call(1, 2, E, H, device)
    experts = layer.prepared()
    assert blocktune.moe(x[:0], experts, ids[:0], weights[:0]).shape == (0, H)
    expected = blocktune.moe(x, experts, ids, weights)
    assert blocktune.moe(x, experts, ids, weights, out=x) is x
    assert torch.equal(x, expected)


@pytest.mark.parametrize(("dtype", "intermediate"), [("fp8", 96), ("fp8", 128), ("fp8", 20), ("bf16xmxfp4", 32)])
def test_interleaved_rows_are_parted_with_their_scales(dtype, intermediate):
    given = random_layer(2, 64, intermediate, dtype, bias=True).arguments
    format, group = (FORMATS["fp8"], 128) if dtype == "fp8" else (FORMATS["mxfp4"], 1)
    floats, order = dequantize(given["w13"], given["w13_scale"], format, group), torch.arange(2 * intermediate)
    order = torch.cat([order[0::2], order[1::2]])
    found = blocktune.prepare_experts(**given, interleaved=True)
    assert torch.equal(found.w13.bias, given["w13_bias"][:, order])
    if dtype == "fp8":
        group = 2 * intermediate // found.w13.scale.shape[1]
        assert torch.equal(dequantize(found.w13.values, found.w13.scale, format, group), floats[:, order])
    else:
        parted = {name: given[name][:, order] for name in ("w13", "w13_scale")}
        assert all(map(torch.equal, found.w13[:2], blocktune.prepare_experts(**given | parted).w13[:2]))


def test_fp8_weights_are_held_once_and_prepared_experts_can_be_stored():
    layer, call = random_layer(E, H, I), random_call(1, 2, E, H)
    experts = layer.prepared()
    assert [each.values.data_ptr() for each in (experts.w13, experts.w2)] == [
        layer.arguments[name].data_ptr() for name in ("w13", "w2")
    ]
    torch.save(experts, saved := io.BytesIO())
    for again in (torch.load(io.BytesIO(saved.getvalue())), pickle.loads(pickle.dumps(experts)).to("cpu")):
        assert again.form == experts.form
        assert all(map(torch.equal, (*again.w13[:2], *again.w2[:2]), (*experts.w13[:2], *experts.w2[:2])))
    assert layer.error(blocktune.moe(call[0], again, *call[1:]), *call) < TOLERANCE["cpu"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda given: {"w2": given["w2"].mT}, r"In w2 \(b\) and w2_scale"),
        (lambda given: {"w2": given["w2"][:3], "w2_scale": given["w2_scale"][:3]}, r"expected \[4, 160, 96\]"),
        (lambda given: {"w13": given["w13"][0]}, r"w13 has shape \[192, 160\], expected \[experts"),
        (lambda given: {"w13": given["w13"].float()}, "b is torch.float32"),
        (lambda given: {"w13_scale": None}, "w13 has no scales"),
        (lambda given: {"w2_bias": torch.ones(H)}, r"w2_bias has shape \[160\], expected \[4, 160\]"),
        (lambda given: {"w2_tensor_scale": torch.ones(E)}, "fp8 has no such scale"),
        (lambda given: {"dtype": "mxfp8"}, "expected one of fp8, bf16xmxfp4, bf16xnvfp4"),
        (lambda given: {"activation": "silu", "interleaved": True}, "interleaved with silu"),
    ],
)
def test_bad_weights_are_refused(change, message):
    given = random_layer(E, H, I).arguments
    with pytest.raises(InputError, match=message):
        blocktune.prepare_experts(**given | change(given))


def test_more_experts_than_the_limit_are_refused():
    with pytest.raises(InputError, match="experts is 1,025, expected at most 1,024"):
        random_layer(1025, 2, 2).prepared()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"x": torch.ones(2, 3, H)}, r"x has shape \[2, 3, 160\], expected \[tokens, hidden\]"),
        ({"x": torch.ones(2, 128)}, "with the experts' hidden size"),
        ({"x": torch.ones(2, H, requires_grad=True)}, "x requires a gradient"),
        ({"topk_ids": torch.ones(2, 2)}, "topk_ids is torch.float32"),
        ({"topk_ids": torch.ones(3, 2).int()}, "a row for each of x"),
        ({"topk_weights": torch.ones(2, 3)}, "as topk_ids has"),
        ({"expert_map": [0, 1]}, "expert_map is list"),
        ({"out": torch.ones(1, H).expand(2, H)}, "share memory"),
        ({"experts": None}, "expected the result of prepare_experts"),
        ({"configs": {"tile_m": 16}}, "expected two"),
        ({"configs": [{"pipeline": "tma"}] * 2}, "loads by pointers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_call_is_refused(change, message):
    call = dict(zip(("x", "topk_ids", "topk_weights"), random_call(2, 2, E, H), strict=True))
    with pytest.raises((InputError, ConfigError), match=message):
        blocktune.moe(**call | {"experts": random_layer(E, H, I).prepared()} | change)


def grouped_case(dtype, device, prepared=False):
    given = random_layer(E, H, I, dtype, device=device).arguments
    b, b_scale, a = given["w13"], given["w13_scale"], torch.randn(40, H, device=device).bfloat16()
    weights = dequantize(b, b_scale, *((FORMATS["fp8"], 128) if dtype == "fp8" else (FORMATS["mxfp4"], 1)))
    values, a_scale = blocktune.quantize(a, "fp8") if dtype == "fp8" else (a, None)
    a = dequantize(values, a_scale, FORMATS["fp8"]) if dtype == "fp8" else a.float()
    b, b_scale = (blocktune.prepare(b, b_scale, dtype=dtype), None) if prepared else (b, b_scale)
    offsets = torch.tensor([19, 19, 20, 37], dtype=torch.int32, device=device)
    return (values, b, a_scale, b_scale, offsets), torch.cat(
        [a[:19] @ weights[0].T, a[19:20] @ weights[2].T, a[20:37] @ weights[3].T]
    )


@pytest.mark.parametrize(("dtype", "prepared"), [("fp8", False), ("bf16xmxfp4", True)])
def test_grouped_gemm(dtype, prepared, device):
    arguments, expected = grouped_case(dtype, device, prepared)
    out = blocktune.grouped_gemm(*arguments, dtype=dtype, out_dtype="fp32")
    torch.testing.assert_close(out[:37], expected, rtol=0, atol=0.005)
    with pytest.raises(InputError, match=r"offsets has shape \[3\], expected \[4\]"):
        blocktune.grouped_gemm(*arguments[:4], arguments[4][:3], dtype=dtype)


def test_offsets_out_of_order_or_range_touch_only_the_matrix_on_ragged_shapes(device):
    (*operands, offsets), expected = grouped_case("fp8", device)
    offsets = offsets.new_tensor([19, 2**31 - 1, -5, 2**31 - 1])
    config = specialized(16, 64, swap=True, split_k=2) if device == "cuda" else {"tile_m": 16, "tile_n": 256}
    out = blocktune.grouped_gemm(*operands, offsets.clamp(min=19), config=config)
    torch.testing.assert_close(out[:19].float(), expected[:19], rtol=0.01, atol=0.005)
    assert blocktune.grouped_gemm(*operands, offsets, config=config).cpu().shape == (40, 2 * I)


def test_under_torch_compile_the_results_are_the_eager_ones(device):
    experts, (x, ids, weights) = random_layer(E, H, I, device=device).prepared(), random_call(1, 2, E, H, device)
    arguments, _ = grouped_case("fp8", device)

    def both(x):
        return blocktune.moe(x, experts, ids, weights), blocktune.grouped_gemm(*arguments)[:37]

    assert all(map(torch.equal, torch.compile(both, fullgraph=True, backend="aot_eager")(x), both(x)))


@pytest.mark.gpu
@pytest.mark.parametrize(
    ("sizes", "dtype", "tokens"),
    [
        ((64, 2048, 768), "fp8", 1),
        ((1024, 512, 128), "fp8", 3),
        ((64, 2048, 768), "fp8", 90),
        ((16, 1056, 352), "fp8", 1500),
        ((32, 2880, 736), "bf16xmxfp4", 1),
        ((32, 2880, 736), "bf16xmxfp4", 300),
    ],
)
def test_one_graph_replays_any_routing_bit_for_bit_beside_another_stream(sizes, dtype, tokens):
    """Each replay has several layers in a row, whose launches overlap and whose scratch memory is the same."""
    layer = random_layer(*sizes, dtype, bias=True, device="cuda")
    experts, calls = layer.prepared(), [random_call(tokens, 8, *sizes[:2], "cuda") for _ in range(8)]
    for number, (_, ids, _) in enumerate(calls):
        ids.floor_divide_(2**number).masked_fill_(torch.rand(ids.shape, device="cuda") < number % 3 / 3, -1)
    expected = [blocktune.moe(x, experts, ids, weights) for x, ids, weights in calls]
    assert max(layer.error(out, *call) for out, call in zip(expected, calls, strict=True)) < TOLERANCE["cuda"]

    held, other, busy = [[each.clone() for each in call] for call in calls[:3]], torch.cuda.Stream(), calls[0]
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        outs = [blocktune.moe(x, experts, ids, weights) for x, ids, weights in held]
    wrong = torch.zeros(2, dtype=torch.int64, device="cuda")
    torch.cuda.synchronize()
    for chosen in torch.randint(len(calls), (1000, len(held))).tolist():
        for inputs, number in zip(held, chosen, strict=True):
            torch._foreach_copy_(inputs, calls[number])
        graph.replay()
        with torch.cuda.stream(other):
            wrong[0] += (blocktune.moe(busy[0], experts, *busy[1:]) != expected[0]).sum()
        wrong[1] += sum((out != expected[number]).sum() for out, number in zip(outs, chosen, strict=True))
    torch.cuda.synchronize()
    assert wrong.tolist() == [0, 0]


@pytest.mark.gpu
@pytest.mark.parametrize("pipeline", ["specialized", "pointer"])
def test_weights_and_rows_past_2_to_the_31(pipeline):
    layer, (x, ids, weights) = random_layer(2, 8192, 384, device="cuda"), random_call(34000, 8, 8, 8192, "cuda")
    many = {
        name: as_bytes(each).repeat(512, 1, 1).view(each.dtype) for name, each in layer.arguments.items() if "w" in name
    }
    configs = [specialized(64, 128) if pipeline == "specialized" else {}] * 2
    out = blocktune.moe(x, blocktune.prepare_experts(**many), ids + 1016, weights, configs=configs)
    assert layer.error(out[-64:], x[-64:], ids[-64:] % 2, weights[-64:]) < TOLERANCE["cuda"]
