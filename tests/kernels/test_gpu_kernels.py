"""What only a GPU can show: the Gluon kernel, streams, graphs, and very large tensors."""

import logging
import random
from dataclasses import replace

import pytest
import torch
from epilogue_cases import specialized
from helpers import H100, sample

import blocktune
from blocktune import Config
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.reference import gemm_reference
from blocktune.kernels.quantization.reference import dequantize
from blocktune.kernels.tensors import as_bytes
from blocktune.spaces.space import Space

pytestmark = pytest.mark.gpu


SPLIT = [
    Config(split_k=4, dependent_launch=True),
    specialized(16, 64, swap=True, split_k=4),
    specialized(16, 64, swap=True, stream_k=1),
    specialized(16, 128, 8, swap=True, stream_k=1, reduction_strategy="tree"),
]
ONE_OF_EACH_KIND = [
    *SPLIT,
    specialized(64, 64, blocks_per_sm=2),
    specialized(64, 64, blocks_per_sm=2, stream_k=1),
    specialized(48, 128, 8, swap=True, split_k=3),
    specialized(128, 96, 8),
    specialized(128, 128, 8, split_k=2),
    specialized(128, 192, 8),
    specialized(128, 256, 8),
    specialized(256, 128, 8),
    specialized(192, 128, 12),
    specialized(128, 128, 8, unroll=4, stream_k=1),
    specialized(128, 192, 8, stream_k=2, reduction_strategy="tree"),
    specialized(64, 64, stream_k=2, reduction_strategy="atomic"),
    specialized(64, 256, 8, scheduler="pingpong"),
    specialized(64, 128, 8, scheduler="pingpong", split_k=3, reduction_strategy="tree"),
    specialized(128, 128, 8, warp_tile_n=64, epilogue="default", persistent=False),
    specialized(32, 64, swap=True, epilogue="default"),
    Config(pipeline="tma", tile_m=16, swap=True, split_k=2),
    specialized(128, 112, 8, unroll=4, early_trigger=False),
    specialized(192, 144, 12),
    specialized(80, 128, 8, swap=True, unroll=4, split_k=2),
    specialized(64, 240, 8, scheduler="pingpong", epilogue="default"),
    specialized(64, 128, stages=9, unroll=4),  # No shared memory is left for batches of scales.
    specialized(256, 128, 8, unroll=4, stream_k=1),  # This and the next three have no registers for an overlap.
    specialized(192, 128, 12, unroll=4, split_k=5),
    specialized(64, 256, 8, unroll=4, scheduler="pingpong"),
    specialized(256, 128, 8, unroll=4, swap=True, stages=4),
    specialized(16, 64, swap=True, split_k=3, prefetch=8),
    specialized(128, 96, 8, stream_k=1, prefetch=1),
    specialized(64, 32, stages=12, unroll=4, prefetch=12),
]
FP4_KINDS = [
    specialized(16, 128, 8, swap=True, tile_k=256, split_k=2, blocks_per_sm=2),
    specialized(48, 64, swap=True, tile_k=64, epilogue="default"),
    specialized(240, 128, 8, swap=True, tile_k=64, stream_k=1),
    specialized(64, 128, 8, swap=True, scheduler="pingpong"),
    specialized(32, 192, 12, swap=True, split_k=3, reduction_strategy="tree"),
]


@pytest.mark.parametrize("config", ONE_OF_EACH_KIND, ids=str)
def test_ragged_shapes(config):
    for shape in [(1, 8, 528), (301, 584, 656), (1311, 2120, 528)]:
        case = sample(*shape)  # Made and checked on the CPU, so that this is quick under compute-sanitizer.
        out = blocktune.gemm(*(tensor.cuda() for tensor in case.arguments), config=config)
        assert case.mismatch(out.cpu()) is None, shape


@pytest.mark.parametrize("layout", [{}, {"fragments": True}], ids=str)
@pytest.mark.parametrize("dtype", ["bf16xmxfp4", "nvfp4", "mxfp4"])
@pytest.mark.parametrize("config", FP4_KINDS, ids=str)
def test_ragged_shapes_with_fp4_weights(config, dtype, layout):
    config = replace(config, **layout)
    for shape in [(1, 8, 544), (301, 584, 800), (1311, 2120, 544)]:
        case = sample(*shape, dtype)
        a, a_scale = (None if tensor is None else tensor.cuda() for tensor in (case.a, case.a_scale))
        weight = blocktune.prepare(case.b, case.b_scale, dtype=dtype, config=config).to("cuda")
        assert case.mismatch(blocktune.gemm(a, weight, a_scale, None, dtype=dtype, config=config).cpu()) is None, shape


@pytest.mark.parametrize("config", [*FP4_KINDS, replace(FP4_KINDS[0], preshuffle=True, prefetch=8)], ids=str)
def test_ragged_shapes_with_mxfp8_weights(config):
    for shape in [(1, 8, 528), (301, 584, 800), (1311, 2120, 560)]:
        case = sample(*shape, "mxfp8", device="cuda", prepared=True)
        assert case.mismatch(case.gemm(replace(config, blocks_per_sm=1, expand_in_loop=True))) is None, shape


@pytest.mark.parametrize(
    "settings", [{"group_k": 32}, {"group_k": 64, "group_n": 1}, {"group_k": 32, "exact": True}], ids=str
)
@pytest.mark.parametrize(
    "config",
    [
        specialized(128, 64, 8, split_k=2),
        specialized(16, 64, swap=True, unroll=4, prefetch=8),
        specialized(192, 96, 12, unroll=4),
    ],
    ids=str,
)
def test_a_step_may_have_several_scale_groups_and_end_within_one(config, settings):
    case = sample(301, 584, 1072, device="cuda", **settings)

    def among_nans(scale):
        return torch.nn.functional.pad(scale, (0, 3), value=torch.nan)[:, :-3]

    scales = among_nans(case.a_scale), among_nans(case.b_scale)
    exact = "exact" in settings
    out = blocktune.gemm(case.a, case.b, *scales, config=replace(config, tile_k=64 if exact else 128), exact=exact)
    assert case.mismatch(out) is None


WIDENED = [{"fnuz": True}, {"exact": True}, {"exact": True, "dtype": "bf8"}]


@pytest.mark.parametrize("settings", [*WIDENED, {"exact": True, "group_k": 32, "group_n": 1}], ids=str)
@pytest.mark.parametrize(
    "config",
    [
        specialized(128, 64, 8, tile_k=64),
        specialized(128, 128, 8, unroll=4, stream_k=1, expand_in_loop=True),
        specialized(192, 96, 12, tile_k=64, split_k=2, prefetch=4, expand_in_loop=True),
        specialized(256, 48, 8, tile_k=64, unroll=4, expand_in_loop=True),
    ],
    ids=str,
)
def test_ragged_column_major_operands_are_widened(config, settings):
    for shape, layout in [((16, 16, 531), "cc"), ((304, 592, 657), "cc"), ((304, 584, 656), "cr")]:
        case = sample(*shape, device="cuda", layout=layout, **settings)
        assert case.mismatch(case.gemm(config)) is None, shape


@pytest.mark.parametrize("in_loop", [False, True])
@pytest.mark.parametrize("settings", WIDENED, ids=str)
def test_every_code_is_widened_exactly(settings, in_loop):
    case, row = sample(512, 16, 128, device="cuda", layout="cc", **settings), torch.arange(512, device="cuda")
    as_bytes(case.a).zero_()[row, row * 7 // 2 % 128] = (row // 2).byte()
    for tensor in (case.b, case.a_scale, case.b_scale):
        tensor.copy_(torch.ones(tensor.shape))
    out = case.gemm(specialized(64, 16, expand_in_loop=in_loop))
    torch.testing.assert_close(out[:, 0].float(), case.a.float().sum(1), rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize("settings", [{"dtype": "nvfp4"}, {"dtype": "bf16xnvfp4", "layout": "cr"}], ids=str)
def test_an_interleaved_a_may_end_within_a_group(settings):
    case = sample(40, 136, 300, device="cuda", prepared=True, **settings)
    assert case.mismatch(case.gemm(specialized(48, 64, swap=True, preshuffle=True))) is None


@pytest.mark.parametrize("layout", [{}, {"fragments": True}], ids=str)
@pytest.mark.parametrize("dtype", ["bf16xmxfp4", "bf16xnvfp4"])
def test_every_fp4_code_with_every_scale_byte_is_exact(dtype, layout):
    # A row has one scale byte and one code, in a place of its own, and so do its neighbours in a warp.
    format, row = DTYPES[dtype].b, torch.arange(4096, device="cuda")
    codes, scales = row.new_zeros((4096, 256)), row.new_full((4096, 256 // format.group_k), 0x38)
    place = row * 7 % 256
    codes[row, place], scales[row, place // format.group_k] = row // 256, row % 256
    b, scales = (codes[:, 0::2] | codes[:, 1::2] << 4).byte(), scales.byte()
    config = replace(specialized(16, 64, swap=True), **layout)
    weight = blocktune.prepare(b, scales, dtype=dtype, config=config)
    out = blocktune.gemm(
        torch.ones((1, 256), dtype=torch.bfloat16, device="cuda"), weight, None, None, dtype=dtype, config=config
    )
    expected = dequantize(b, scales, format).sum(1).bfloat16()
    torch.testing.assert_close(out[0], expected, rtol=0, atol=0, equal_nan=True)


def test_every_mxfp8_code_with_every_scale_byte_is_exact():
    row = torch.arange(65536, device="cuda")
    codes, scales = row.new_zeros((65536, 128)), row.new_full((65536, 4), 127)
    place = row * 7 % 128
    codes[row, place], scales[row, place // 32] = row // 256, row % 256
    b, scales = codes.byte().view(torch.float8_e4m3fn), scales.byte()
    a, ones = torch.ones((1, 128), device="cuda").to(b.dtype), torch.full_like(scales[:1], 127)
    config = specialized(16, 64, swap=True, expand_in_loop=True)
    out = blocktune.gemm(a, b, ones, scales, dtype="mxfp8", config=config)
    expected = dequantize(b, scales, DTYPES["mxfp8"].b).sum(1).bfloat16()
    torch.testing.assert_close(out[0], expected, rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize(
    "settings", [{}, {"fnuz": True, "layout": "cc"}, {"dtype": "nvfp4"}, {"dtype": "bf16xmxfp4", "batch": 2}], ids=str
)
@pytest.mark.parametrize("shape", [(67, 141, 334), (1301, 1448, 1090)])
def test_ragged_shapes_with_the_untuned_config(shape, settings):
    case = sample(*shape, **settings)
    on_gpu = (None if tensor is None else tensor.cuda() for tensor in case.arguments)
    assert case.mismatch(blocktune.gemm(*on_gpu, dtype=case.operands.problem.dtype).cpu()) is None


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"prepared": True},
        {"dtype": "bf8", "quant": "a"},
        {"quant": "b", "group_n": 1, "out_dtype": "fp16"},
        {"group_n": 16, "group_k": 32},
        {"group_n": 64, "group_k": 256, "layout": "cr"},
        {"fnuz": True, "layout": "cc", "exact": True},
        {"dtype": "bf16xnvfp4", "prepared": True},
        {"dtype": "mxfp4"},
        {"dtype": "mxfp8", "layout": "cc"},
        {"dtype": "mxfp8", "prepared": True},
    ],
    ids=str,
)
def test_random_points_of_the_specialized_space(settings, seed):
    shape = 1301, 1448, 2080
    points = Space.create({"pipeline": "specialized"}).points(Problem.create(*shape, **settings), H100).legal
    case = sample(*shape, device="cuda", **settings)
    for config in random.Random(seed).sample(points, 5):
        assert case.mismatch(case.gemm(config)) is None, str(config)


@pytest.mark.parametrize("config", SPLIT, ids=str)
def test_split_k_repeats_bit_for_bit_on_several_streams_at_once(config):
    cases = [sample(16, 512, 7168, device="cuda", seed=seed) for seed in range(4)]
    expected = [case.gemm(config) for case in cases]
    streams = [torch.cuda.Stream() for _ in cases]
    torch.cuda.synchronize()
    outs = []
    for stream in streams:
        with torch.cuda.stream(stream):
            torch.cuda._sleep(200_000_000)  # The launches queue up behind this, and then really overlap.
    for _ in range(50):
        for case, stream in zip(cases, streams, strict=True):
            with torch.cuda.stream(stream):
                outs.append(case.gemm(config))
    torch.cuda.synchronize()
    assert all(torch.equal(out, expected[at % 4]) for at, out in enumerate(outs))


@pytest.mark.parametrize("strategy", ["linear", "tree", "atomic"])
@pytest.mark.parametrize("sharing", [{"split_k": 5}, {"stream_k": 1}, {"stream_k": 2}], ids=str)
def test_reductions_hold_over_thousands_of_launches(strategy, sharing):
    # Two problems alternate in the same workspace, so a split that is read too early is the other's.
    config = specialized(128, 128, 8, reduction_strategy=strategy, **sharing)
    cases = [sample(1024, 2304, 2048, device="cuda", seed=seed) for seed in range(2)]
    firsts = [case.gemm(config) for case in cases]
    references = [gemm_reference(case.operands) for case in cases]
    faults, graph = torch.zeros((), device="cuda"), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        outs = [torch.empty_like(firsts[0]) for _ in range(10)]
        for turn, out in enumerate(outs):
            blocktune.gemm(*cases[turn % 2].arguments, out=out, config=config)
        for turn, out in enumerate(outs):
            faults += (~((out - references[turn % 2].result).abs() <= references[turn % 2].tolerance)).sum()
            faults += (out != firsts[turn % 2]).sum() * (strategy != "atomic")
            out.fill_(torch.nan)
    for _ in range(300):
        graph.replay()
    assert faults == 0


@pytest.mark.parametrize("config", SPLIT, ids=str)
def test_graphs_captured_on_one_stream_replay_together(config):
    cases = [sample(16, 512, 7168, device="cuda", seed=seed) for seed in range(2)]
    expected = [case.gemm(config) for case in cases]
    graphs, outs = [torch.cuda.CUDAGraph() for _ in cases], []
    for case, graph in zip(cases, graphs, strict=True):
        with torch.cuda.graph(graph):
            outs.append([case.gemm(config) for _ in range(20)])
    streams = [torch.cuda.Stream() for _ in cases]
    for _ in range(20):
        for graph, stream in zip(graphs, streams, strict=True):
            with torch.cuda.stream(stream):
                graph.replay()
    torch.cuda.synchronize()
    assert all(torch.equal(out, right) for some, right in zip(outs, expected, strict=True) for out in some)


def test_a_prefetch_keeps_nothing_that_the_kernel_before_overwrites():
    # The quantizer lets the product start at once, and then writes both its weight and the weight's scales.
    case, weight = sample(16, 512, 1024, device="cuda"), torch.randn(512, 1024, device="cuda")

    def chain(pause):
        b, b_scale = blocktune.quantize(weight, "fp8", group=(128, 128))
        pause()
        return blocktune.gemm(case.a, b, case.a_scale, b_scale, config=specialized(16, 64, swap=True, prefetch=8))

    chain(torch.cuda.synchronize)
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        out = chain(lambda: None)
    for size in range(1, 20):
        weight.normal_(std=size)
        graph.replay()
        assert torch.equal(out, chain(torch.cuda.synchronize))


@pytest.mark.parametrize("settings", [{}, {"exact": True, "layout": "cc"}], ids=str)
def test_dependent_launch_waits_for_the_kernel_that_makes_its_input(settings):
    # The first product's bytes are the second's A, in one graph, with nothing between them.
    first, second = sample(512, 1024, 7168, device="cuda"), sample(512, 512, 2048, "bf8", "cuda", **settings)
    between = torch.empty((512, 1024), dtype=torch.bfloat16, device="cuda")
    a = between.view(torch.float8_e5m2) if not settings else between.view(torch.float8_e5m2).view(2048, 512).T

    def chain(pause):
        between.zero_()
        blocktune.gemm(*first.arguments, out=between)
        pause()
        return blocktune.gemm(a, second.b, second.a_scale, second.b_scale, dtype="bf8", exact=bool(settings))

    expected, graph = chain(torch.cuda.synchronize), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        out = chain(lambda: None)
    graph.replay()
    assert torch.equal(out.view(torch.int16), expected.view(torch.int16))


def test_an_untuned_shape_is_captured_without_waiting_and_reported_once(caplog):
    case, smaller = sample(48, 328, 1024, device="cuda"), sample(7, 328, 1024, device="cuda")
    graph = torch.cuda.CUDAGraph()
    with caplog.at_level(logging.WARNING, "blocktune"), torch.cuda.graph(graph):
        out = case.gemm()
        smaller.gemm()
    graph.replay()
    assert case.mismatch(out) is None
    assert [message.split("To tune it: ")[1] for message in caplog.messages] == [
        "blocktune search --shape 48,328,1024 --dtype fp8"
    ]


@pytest.mark.parametrize("config", [Config(tile_m=128, warp_m=8), specialized(128, 128, 8)], ids=str)
@pytest.mark.parametrize("shape", [(2**18 + 40, 64, 8192), (64, 2**18 + 128, 8192), (2**18 + 40, 8192, 128)])
def test_past_two_to_the_31_elements(config, shape):
    m, n, k = shape
    tail = sample(min(m, 40), min(n, 128), k, device="cuda")

    def at_the_end(last, rows):
        stored = as_bytes(last)
        return torch.cat((stored.new_zeros((rows - len(last), last.shape[1])), stored)).view(last.dtype)

    out = blocktune.gemm(*map(at_the_end, tail.arguments, (m, n, m, -(-n // 128))), config=config)
    assert tail.mismatch(out[-len(tail.a) :, -len(tail.b) :]) is None
    out[-len(tail.a) :, -len(tail.b) :] = 0
    assert not out.any()


def test_exact_sums_what_the_fp8_tensor_cores_drop():
    a = torch.full((64, 128), 0.5, device="cuda")
    a[:, 0], a[:, -1] = 448, -448
    scale = torch.ones((64, 1), device="cuda")
    arguments = a.to(torch.float8_e4m3fn), a.abs().to(torch.float8_e4m3fn), scale, scale
    assert (blocktune.gemm(*arguments, exact=True) == 126 * 0.25).all()


def test_tensors_on_different_devices_are_named():
    case = sample(8, 8, 128, device="cuda")
    with pytest.raises(blocktune.InputError, match="a_scale is on cpu, expected cuda:0"):
        blocktune.gemm(case.a, case.b, case.a_scale.cpu(), case.b_scale)
