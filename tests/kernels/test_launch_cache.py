"""A call that is like an earlier one skips the checks and the lookup. It must never skip one that would differ."""

import gc
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
import torch
from helpers import record, sample

import blocktune
from blocktune import Config, InputError
from blocktune._gemm import eager
from blocktune.configs.table_file import publish
from blocktune.configs.tables import gpu_named
from blocktune.kernels.formats import FORMATS
from blocktune.kernels.quantization.reference import quantize_in_torch
from blocktune.kernels.runtime import launch_cache, workspace
from blocktune.kernels.tensors import as_bytes

pytestmark = pytest.mark.gpu
SHAPE = 40, 328, 1024
SPLIT = Config(pipeline="specialized", swap=True, tile_m=48, split_k=4, dependent_launch=True)


@pytest.fixture
def slow_path():
    with patch.object(eager, "multiply", wraps=eager.multiply) as multiply:
        yield multiply


def cases(*arguments, count=3, **settings):
    return [sample(*SHAPE, *arguments, device="cuda", seed=seed, **settings) for seed in range(count)]


@pytest.mark.parametrize(
    ("dtype", "settings", "config"),
    [
        ("fp8", {}, None),
        ("fp8", {}, SPLIT),
        ("fp8", {"batch": 2}, Config(pipeline="tma", split_k=2)),
        ("fp8", {"quant": "b"}, {"pipeline": "pointer"}),
        ("fp8", {"layout": "cc", "exact": True, "fnuz": True}, None),
        ("bf16xmxfp4", {"prepared": True}, None),
        ("nvfp4", {}, SPLIT),
    ],
    ids=str,
)
def test_later_calls_follow_their_own_tensors_and_give_the_bits_of_tritons_launcher(slow_path, dtype, settings, config):
    some = cases(dtype, **settings)
    outs = [case.gemm(config, out=None) for case in some] + [case.gemm(config) for case in some]
    assert slow_path.call_count == 2
    blocktune.reload()
    with patch("blocktune.kernels.runtime.call.can_launch_directly", return_value=False):
        for case, out in zip(some * 2, outs, strict=True):
            assert case.mismatch(out) is None
            assert torch.equal(out, case.gemm(config))


def test_calls_that_need_a_copy_or_zeros_take_the_slow_path_each_time(slow_path):
    configs = Config(a_preshuffle_quant=True), Config(pipeline="specialized", split_k=2, reduction_strategy="atomic")
    for case in cases():
        for config in configs:
            assert case.mismatch(case.gemm(config)) is None
        assert case.mismatch(case.gemm(out=torch.empty_like(case.operands.out[0].T.contiguous()).T)) is None
    assert slow_path.call_count == 9


def test_alpha_is_each_calls_own():
    [case] = cases(count=1)
    for value in (1, 2.5, 2.5, -1):
        for alpha in (value, torch.tensor(float(value)), torch.tensor(float(value), device="cuda")):
            assert case.mismatch(case.gemm(alpha=alpha), alpha=value) is None


def test_a_product_with_itself_is_not_cached_for_two_tensors():
    case = sample(64, 64, 256, device="cuda", group_n=1)
    square = blocktune.gemm(case.a, case.a, case.a_scale, case.a_scale)
    assert case.mismatch(blocktune.gemm(*case.arguments)) is None
    assert torch.equal(square, blocktune.gemm(case.a, case.a, case.a_scale, case.a_scale))


def test_a_tensor_of_the_same_signature_at_an_odd_address_is_not_given_to_tma():
    [case] = cases(count=1)
    case.gemm()
    shifted = as_bytes(case.a).new_empty(case.a.numel() + 1)[1:].view(case.a.shape).copy_(as_bytes(case.a))
    case.a = shifted.view(case.a.dtype)
    assert case.mismatch(case.gemm()) is None


def test_bad_arguments_are_still_refused():
    [case] = cases(count=1)
    out = case.gemm()
    with torch.inference_mode():
        inferred = out.clone()
    for change in ({"out": inferred}, {"out": out.clone().requires_grad_()}, {"exact": 0}, {"dtype": ["fp8"]}):
        with pytest.raises(InputError):
            case.gemm(**change)
    with pytest.raises(InputError, match="a_scale is on cpu"):
        blocktune.gemm(case.a, case.b, case.a_scale.cpu(), case.b_scale, out=out)


def test_new_tables_and_recording_are_followed(tmp_path, monkeypatch):
    [case] = cases(count=1)
    case.gemm()
    publish(record(case.operands.problem, SPLIT, gpu=gpu_named(None)))
    blocktune.reload()
    with patch("blocktune._gemm.dispatch.launch", return_value=[]) as launch:
        case.gemm()
    assert launch.call_args.args[1] == SPLIT
    case.gemm()
    monkeypatch.setenv("BLOCKTUNE_RECORD", str(tmp_path / "shapes.csv"))
    case.gemm()
    assert "40,328,1024" in (tmp_path / "shapes.csv").read_text()


def test_the_cache_is_bounded_and_keeps_no_tensor(monkeypatch):
    monkeypatch.setattr(launch_cache, "MAX_CACHED_LAUNCHES", 4)
    cases(count=1)[0].gemm(SPLIT)
    gc.collect()  # Or tensors that earlier work has left in cycles would count here, and go during the loop.
    before = torch.cuda.memory_allocated()
    for m in range(1, 12):
        sample(m, 328, 1024, device="cuda").gemm(SPLIT)
    assert (len(eager.launch_cache) <= 4, torch.cuda.memory_allocated()) == (True, before)


def test_threads_share_a_cached_launch():
    some = cases(count=8)
    expected = [case.gemm(SPLIT) for case in some]
    streams = [torch.cuda.Stream() for _ in some]
    torch.cuda.synchronize()

    def work(case, stream):
        with torch.cuda.stream(stream):
            return [case.gemm(SPLIT) for _ in range(200)]

    with ThreadPoolExecutor(len(some)) as threads:
        outs = list(threads.map(work, some, streams))
    with ThreadPoolExecutor(1) as one_that_has_not_used_the_gpu:
        late = one_that_has_not_used_the_gpu.submit(some[0].gemm, SPLIT, out=torch.empty_like(expected[0])).result()
    torch.cuda.synchronize()
    assert all(torch.equal(out, right) for each, right in zip(outs, expected, strict=True) for out in each)
    assert torch.equal(late, expected[0])


@pytest.mark.parametrize(("fmt", "rows"), [("fp8", 1), ("fp8", 128), ("mxfp4", 1), ("nvfp4", 1)])
def test_quantize_follows_its_own_tensors(fmt, rows):
    for turn in range(4):
        x = torch.randn(130, 512, device="cuda") if turn % 3 else torch.randn(512, 130, device="cuda").T
        whole = torch.tensor(0.01 + turn, device="cuda") if fmt == "nvfp4" else None
        expected = quantize_in_torch(x.cpu(), FORMATS[fmt], rows, whole and whole.cpu())
        for found, right in zip(blocktune.quantize(x, fmt, (rows, FORMATS[fmt].group_k), whole), expected, strict=True):
            assert torch.equal(as_bytes(found).cpu(), as_bytes(right))


@pytest.mark.parametrize("reserved_sets", [128, 1])
def test_the_compilers_graphs_take_a_config_that_splits_k(monkeypatch, reserved_sets):
    monkeypatch.setattr(workspace, "RESERVED_SETS", reserved_sets)
    monkeypatch.setattr(workspace, "_reserves", {})
    workspace.forget_counters()
    torch.compiler.reset()
    [case] = cases(count=1)

    def layers(x):
        for _ in range(3):
            a, a_scale = blocktune.quantize(x, "fp8")
            x = blocktune.gemm(a, case.b, a_scale, case.b_scale, config=SPLIT)[:, :256].repeat(1, 4)
        return x

    fast = torch.compile(layers, mode="reduce-overhead", fullgraph=True, dynamic=True)
    for m in (8, 8, 8, 40, 40, 40, 8):
        x = torch.randn(m, 1024, device="cuda").bfloat16()
        assert torch.equal(fast(x).clone(), layers(x))
