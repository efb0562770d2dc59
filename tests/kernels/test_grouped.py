"""The grouped kernels, checked on every element as a search checks them."""

from dataclasses import replace
from functools import partial

import pytest
import torch
from expert_cases import FP4_GATE_UP, GATE_UP, SPECIALIZED, UNSORTED, sorted_rows
from helpers import H100

from blocktune import Config
from blocktune.kernels.gpus import INTERPRETER, gpu_at
from blocktune.kernels.grouped.inputs import GroupedOperands, random_ids, routed
from blocktune.kernels.grouped.op import GROUPED_GEMM
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.kernels.runtime.interpreter import interpret


def problem_of(m, n, k, **settings):
    return GroupedProblem.create(m, n, k, **{"experts": 7, "top_k": 2} | settings)


def moved(inputs, device):
    return {name: value.to(device) if torch.is_tensor(value) else value for name, value in inputs.items()}


def mismatches_on_gpu(problem, config):
    """Made and checked on the CPU, so that this is quick under compute-sanitizer."""
    torch.manual_seed(0)
    checker = GROUPED_GEMM.checker(first := GROUPED_GEMM.make_inputs(problem, "cpu"))
    for inputs in GROUPED_GEMM.input_sets(first, 2):
        checker.reset(inputs)
        on_gpu = moved(GROUPED_GEMM.prepare(inputs, config), "cuda")
        for call in GROUPED_GEMM.calls(on_gpu, config, gpu_at(0)):
            call.run()
        yield checker.mismatch(moved(on_gpu, "cpu"))


@pytest.mark.parametrize(
    ("settings", "axes"),
    [
        ({"dtype": "mxfp8", "ep": 2}, {"split_k": 2}),
        (GATE_UP | {"bias": True, "group_n": 32}, {"tile_n": 256}),
        (GATE_UP | UNSORTED | {"ep": 2}, {"swap": True, "split_k": 2}),
        (FP4_GATE_UP | {"dtype": "bf16xnvfp4"}, {"fragments": True}),
    ],
    ids=str,
)
def test_the_portable_kernel(settings, axes, device):
    problem, config = problem_of(30, 140, 160, experts=3, **settings), Config(**{"tile_m": 16} | axes)
    if device == "cpu":
        assert interpret("blocktune.tuner.workers.case:interpreted_mismatch", problem, config) is None
    else:
        assert list(mismatches_on_gpu(problem, config)) == [None, None]


@pytest.mark.gpu
@pytest.mark.parametrize(("settings", "config"), SPECIALIZED, ids=str)
def test_the_specialized_kernel_on_ragged_shapes(settings, config):
    for m, n, k in [(2, 256, 544), (30, 1280, 672), (1802, 384, 1184)][: 2 + settings.get("is_sorted", True)]:
        problem = problem_of(m, n if settings.get("experts", 0) < 100 else 80, k, **settings)
        if GROUPED_GEMM.why_illegal(problem, config, H100):
            assert n == 384  # Its up rows start within a block of scales.
        else:
            assert list(mismatches_on_gpu(problem, config)) == [None, None], problem


def test_the_check_finds_a_row_that_went_to_another_expert_in_either_routing():
    problem = problem_of(40, 48, 64, gathers=True)
    checker = GROUPED_GEMM.checker(first := GROUPED_GEMM.make_inputs(problem, "cpu"))
    sets = GROUPED_GEMM.input_sets(first, 1)
    assert len(sets) == 2 and not torch.equal(sets[0]["offsets"], sets[1]["offsets"])
    for inputs in sets:
        inputs["out"][0] = GROUPED_GEMM.reference(inputs)["out"].result
        assert checker.mismatch(inputs) is None
        offsets = inputs["offsets"].clone()
        offsets[offsets == offsets[offsets > 0][0]] -= 1
        inputs["out"][0] = GROUPED_GEMM.reference(inputs | {"offsets": offsets})["out"].result
        assert " of 1920 elements are wrong" in checker.mismatch(inputs)


def test_the_trials_routings_are_uniform_and_skewed():
    problem = problem_of(16384, 8, 8, experts=64, top_k=4)
    uniform, skewed = (random_ids(problem, number, "cpu").flatten().bincount().max() / 256 for number in (0, 1))
    assert uniform < 1.25 and skewed > 3.5


@pytest.mark.parametrize("tile_m", [16, 48, 128])
def test_no_routing_takes_more_tiles_than_the_grid_has(tile_m):
    problem = problem_of(300, 8, 8, top_k=1)
    operands = GroupedOperands(**GROUPED_GEMM.make_inputs(problem, "cpu"))
    worst = torch.arange(300).clamp(max=6)
    for ids in (worst, *(random_ids(problem, number, "cpu") for number in range(4))):
        counts = routed(operands, ids).offsets.diff(prepend=torch.zeros(1, dtype=torch.int32))
        tiles = int(((counts + tile_m - 1) // tile_m).sum())
        assert tiles == problem.row_tiles(tile_m) if ids is worst else tiles <= problem.row_tiles(tile_m)
    assert replace(problem, m=3).row_tiles(tile_m) == 3


@pytest.mark.parametrize(("tokens", "experts"), [(1, 3), (341, 256), (342, 1), (2100, 1024)])
def test_the_sort_gives_each_ragged_row_a_place_among_its_experts(tokens, experts, device):
    ids = torch.randint(-2, experts + 2, (tokens, 3), generator=torch.Generator().manual_seed(0))
    ids[::2, 0] = experts - 1
    run = partial(interpret, "expert_cases:sorted_rows") if device == "cpu" else sorted_rows
    offsets, sources, positions = run(ids.to(device), experts, INTERPRETER if device == "cpu" else gpu_at(0))
    ids, is_here = ids.flatten(), ((ids >= 0) & (ids < experts)).flatten()
    assert torch.equal(offsets, ids[is_here].bincount(minlength=experts).cumsum(0))
    assert (positions[~is_here] == -1).all()
    assert positions[is_here].sort().values.tolist() == list(range(offsets[-1]))
    assert torch.equal(torch.searchsorted(offsets, positions[is_here], right=True), ids[is_here])
    assert torch.equal(sources[positions[is_here]], is_here.nonzero()[:, 0] // 3)
