"""Composable Kernel's vocabulary, counting by regions, and tiers."""

import itertools
import json
import random
from collections import Counter

import numpy as np
import pytest
from helpers import H100, idle_axes, legal_values

from blocktune import Config, InputError
from blocktune.kernels.cost_model import axis_columns
from blocktune.kernels.gemm.aliases import problems_in
from blocktune.kernels.gemm.constraints import why_unbuildable
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.space import verdicts
from blocktune.kernels.gpus import GPUS
from blocktune.spaces.encoding import normalized
from blocktune.spaces.space import Space
from blocktune.spaces.tiers import spread, tier_share

PROBLEM = Problem.create(1024, 1536, 1024)
CK = {
    "tile_config": {
        "tile_m": {"min": 32, "max": 160, "step": 32, "exclude": [32]},
        "tile_n": {"values": [64, 128]},
        "tile_k": {"values": [128]},
        "warp_m": {"values": [2, 4]},
        "warp_n": {"values": [1, 2]},
        "warp_k": {"values": [1]},
        "warp_tile_m": {"values": [16, 32]},
        "warp_tile_n": {"values": [16, 32]},
        "warp_tile_k": {"values": [32, 64]},
    },
    "trait_config": {
        "pipeline": {"values": ["compv3"]},
        "scheduler": {"values": ["intrawave"]},
        "epilogue": {"values": ["default"]},
        "pad_m": {"values": [False, True]},
        "pad_k": {"values": [False]},
    },
    "k_block_per_cu": 1,
    "permute_n": False,
    "group_size_k": 128,
    "group_size_n": {"values": [1, 128]},
}


def values_of(axes, problem=PROBLEM):
    return legal_values(Space.create(axes), problem, H100)


@pytest.fixture(params=["utf-8", "utf-8-sig", "utf-16"])
def ck_space(tmp_path, request):
    (tmp_path / "ck.json").write_text(json.dumps(CK, indent="\t"), request.param)
    return Space.create(tmp_path / "ck.json")


def test_a_ck_file_maps_to_our_knobs(ck_space):
    values = legal_values(ck_space, PROBLEM, H100)
    assert values["tile_m"] == [64, 96, 128, 160]
    assert values["pipeline"] == ["pointer", "specialized", "tma"]
    assert (values["scheduler"], values["blocks_per_sm"]) == (["cooperative"], [1])
    assert values["warp_tile_n"] == [0, 128], "the built-in values, not the file's AMD instructions"
    assert "default" in values["epilogue"]
    assert [problem.group_n for problem in problems_in(ck_space.given, [PROBLEM])] == [1, 128]


def test_axes_with_no_knob_are_reported_and_add_no_points(ck_space):
    inert = {"warp_tile_n", "warp_tile_k", "pad_m", "permute_n"}
    assert inert | {"warp_tile_m"} <= set(idle_axes(ck_space, PROBLEM, H100))
    assert inert | {"epilogue"} <= set(idle_axes(ck_space, PROBLEM, GPUS["mi300x"]))
    assert legal_values(ck_space, PROBLEM, GPUS["mi300x"])["warp_tile_m"] == [16, 32]
    plain = {"pipeline": "tma", "warp_m": 4}
    explicit = plain | {"warp_m": [1, 2], "warp_n": [2], "warp_k": [1, 2], "pad_n": [True, False]}
    first, second = (Space.create(axes).points(PROBLEM, H100).legal for axes in (plain, explicit))
    assert [config for config in second if config.warps == 4] == list(first)


def test_ck_pipelines_and_schedulers():
    assert values_of({"pipeline": "mem"})["pipeline"] == ["pointer"]
    assert values_of({"pipeline": "compv4", "tile_m": 64})["stages"][0] == 3
    assert values_of({"pipeline": ["compv4", "mem"], "tile_m": 64})["stages"][0] == 2
    assert values_of({"pipeline": "comp_async", "tile_m": 64}) == values_of({"pipeline": "compv4", "tile_m": 64})
    prepared = Problem.create(*PROBLEM.shape, prepared=True)
    assert values_of({"pipeline": "preshufflev2", "tile_m": 64}, prepared)["preshuffle"] == [True]
    assert values_of({"pipeline": "specialized", "scheduler": "interwave"})["scheduler"] == ["pingpong"]


def test_broken_json_names_its_line(tmp_path):
    (tmp_path / "ck.json").write_text('{\n"tile_config": {,}}')
    with pytest.raises(InputError, match=r"ck\.json, the text is not JSON: .* line 2"):
        Space.create(tmp_path / "ck.json")


def test_an_empty_space_names_the_axis_to_loosen():
    space = Space.create({"tile_m": 64, "tile_n": 64, "stages": 500})
    assert space.why_empty(PROBLEM, H100).endswith("; loosen stages.")


@pytest.mark.parametrize("pipeline", ["tma", "specialized"])
def test_counting_by_regions_equals_counting_point_by_point(pipeline):
    grid = {axis: (value,) for axis, value in Config(pipeline=pipeline).as_dict().items()}
    grid |= {"tile_m": (16, 64, 100, 128, 256), "tile_n": (64, 96, 256), "warp_m": (2, 4, 8), "stages": (2, 4, 9)}
    grid |= {"swap": (False, True), "scheduler": ("cooperative", "pingpong"), "dependent_launch": (False, True)}

    def rule(config):
        return why_unbuildable(PROBLEM, config, H100)

    def points(axes):
        return [Config(**dict(zip(axes, values, strict=True))) for values in itertools.product(*axes.values())]

    by_region = Counter((reason, config) for reason, region in verdicts(grid, rule) for config in points(region))
    assert by_region == Counter((rule(config), config) for config in points(grid))


def test_billions_of_raw_points_are_counted():
    wide = {"tile_m": {"min": 1, "max": 256}, "tile_n": {"min": 1, "max": 256}, "tile_k": {"min": 1, "max": 256}}
    assert Space.create(wide).points(PROBLEM, H100).rejected.total() > 10**9


def test_a_tier_is_shared_among_the_problems():
    assert [tier_share("ci", 5, position) for position in range(5)] == [13, 13, 13, 13, 12]
    assert (tier_share("ci", 100, 99), tier_share("daily", 1, 0), tier_share("weekly", 3, 0)) == (1, 8000, None)


def test_a_spread_is_seeded_distinct_and_covers_better_than_chance():
    points = Space.create({"pipeline": "tma"}).points(PROBLEM, H100).legal
    chosen = spread(points, 64, seed=1)
    assert len(set(chosen)) == 64
    assert chosen == spread(points, 64, seed=1) != spread(points, 64, seed=2)
    assert spread(points, None, seed=1) == list(points)

    places = np.array([normalized(column) for column in axis_columns(points).values()]).T

    def widest_gap(subset):
        taken = places[[points.index(config) for config in subset]]
        return np.linalg.norm(places[:, None] - taken[None], axis=2).min(1).max()

    assert widest_gap(chosen) < min(widest_gap(random.Random(seed).sample(points, 64)) for seed in range(5))
