from dataclasses import replace

import pytest
from helpers import H100, idle_axes, legal_values

from blocktune import Config, InputError
from blocktune.kernels.gemm.constraints import canonical, why_illegal
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS
from blocktune.spaces.encoding import normalized
from blocktune.spaces.space import Space
from blocktune.spaces.workloads.presets import SHAPE_SETS
from blocktune.spaces.workloads.request import requested_problems

PROBLEM = Problem.create(128, 4096, 512)


def test_legal_points_are_legal_and_distinct_kernels():
    legal = Space.create().points(PROBLEM, H100).legal
    assert {config.pipeline for config in legal} == {"pointer", "tma", "specialized"}
    assert not any(why_illegal(PROBLEM, config, H100) for config in legal)
    assert len({canonical(PROBLEM, config, H100) for config in legal}) == len(legal)


def test_every_point_is_legal_or_has_a_reason():
    axes = {"pipeline": "tma", "tile_m": [64, 100], "tile_n": 64, "tile_k": 128, "warp_m": 4, "swap": False}
    axes |= {"stages": [2, 30], "split_k": [1, 8], "group_m": 1, "a_preshuffle_quant": False, "blocks_per_sm": [1, 2]}
    points = Space.create(axes).points(PROBLEM, H100)
    assert len(points.legal) == 1
    assert points.rejected == {
        "a portable tile's sides are powers of two from 16 to 256": 4,
        "the stages do not fit shared memory": 2,
        "split_k exceeds the steps along k": 1,
    }


def test_each_gpu_has_its_own_knobs():
    amd = legal_values(Space.create(), PROBLEM, GPUS["mi300x"])
    assert (amd["pipeline"], amd["warp_tile_m"], amd["blocks_per_sm"]) == (["pointer"], [16, 32], [1, 2])
    assert "warp_tile_m" in idle_axes(Space.create(), PROBLEM, H100)


@pytest.mark.parametrize(
    ("settings", "prefetch", "expand_in_loop"),
    [
        ({}, [0, 4, 8, 12], [False]),
        ({"float_input": True}, [0], [False]),
        ({"dtype": "mxfp8"}, [0, 4, 8, 12], [False, True]),
        ({"exact": True}, [0, 4, 8, 12], [False]),
        ({"exact": True, "layout": "cc"}, [0, 4, 8, 12], [False, True]),
    ],
    ids=str,
)
def test_an_axis_varies_only_where_it_changes_the_launch(settings, prefetch, expand_in_loop):
    space, problem = Space.create({"pipeline": "specialized", "tile_m": 64}), Problem.create(128, 4096, 512, **settings)
    values = legal_values(space, problem, H100)
    assert (values["prefetch"], values["expand_in_loop"]) == (prefetch, expand_in_loop)
    for config in space.points(problem, H100).legal:
        assert config.early_trigger or not config.prefetch
        assert config.swap != problem.exact or not config.expand_in_loop


@pytest.mark.parametrize(("k", "blocks_per_sm"), [(4096, 2), (300, 1)])
def test_a_stored_mxfp8_config_stays_legal_though_the_loop_could_not_expand_its_weight(k, blocks_per_sm):
    problem = Problem.create(16, 4096, k, "mxfp8")
    axes = {"tile_m": 32, "tile_n": 128, "tile_k": 64, "warp_m": 8, "stages": 3, "blocks_per_sm": blocks_per_sm}
    stored = Config(pipeline="specialized", swap=True, **axes)
    assert why_illegal(problem, stored, H100) is None
    assert why_illegal(problem, replace(stored, expand_in_loop=True), H100)


def test_normalization():
    assert normalized([16, 64, 32, 16]).tolist() == [0, 1, 1 / 3, 0]
    assert normalized([16, 64, 32], log=True).tolist() == [0, 1, 0.5]
    assert normalized(["tma", "pointer", "specialized"]).tolist() == [1, 0, 0.5]
    assert normalized([True, False]).tolist() == [1, 0]
    assert normalized([7, 7]).tolist() == normalized([True, True]).tolist() == [0, 0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_sets_its_axes_and_the_rest_stay_built_in(tmp_path, encoding, newline):
    file = tmp_path / "space.yaml"
    file.write_text("# größe\ntile_m: [64, 128]\n\nstages: {min: 3, max: 7, step: 2}\n", encoding, newline=newline)
    values = legal_values(Space.create(file), PROBLEM, H100)
    assert (values["tile_m"], values["stages"], values["swap"]) == ([64, 128], [3, 5, 7], [False, True])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there are no axes"),
        ("tile_m: [64", "is not YAML"),
        ("tile_q: 1", "'tile_q' is not an axis; the nearest name is tile_"),
        ("stagez: 1", "the nearest name is stages"),
        ("pipeline: compv9", "pipeline is 'compv9', expected one of pointer"),
        ("tile_m: [[64]]", r"tile_m is \['64'\], expected a number"),
        ("tile_m: !!python/object/apply:os.getpid []", "is not YAML"),
        ("tile_config: {tile_m: 64}\ntile_m: 32", "tile_m is listed 2 times"),
        ("group_size_k: 100", "group_size_k is 100, expected one of 32"),
        ("tile_m: []", "tile_m has no values"),
        ("tile_m: 64, 128", "tile_m is '64, 128', expected one value, or a list"),
        ("group_m: 1,128", "expected one value, or a list"),
        ("tile_m: 64\ntile_m: 128", "line 2 repeats the key tile_m"),
        ("tile_m: 64\nTile M: 128", "tile_m is listed 2 times"),
        ("tile_m: 2020-13-45", "expected a whole number"),
        ("swap: [0, 2]", "swap is '2', expected true or false"),
        ("swap: {min: 0, max: 1}", "expected a list"),
        ("stages: 2.5", "expected a whole number"),
        ("stages: {min: 2, maks: 4}", "has the keys min, maks"),
        ("stages: {min: 5, max: 2}", "stages has no values"),
        ("stages: {min: 1, max: 4, step: 0}", "a step of 0"),
        ("stages: {min: 1, max: 99999999999}", "expected a whole number from 1 to 4096"),
        ("group_m: {min: 1, max: 4096}", "more than 1,000,000 buildable points"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, text, message):
    (tmp_path / "space.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        Space.create(tmp_path / "space.yaml").points(PROBLEM, H100)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", 'pipeline: POINTER\ntile_m: [16.0, "32"]\nswap:\xa0yes\nstages: {min: "2", max: 3.0}\n'),
        ("a.yaml", "Pipeline: ' pointer'\nTile M: [016, 32]\nswap: 1\nstages: {<<: {MIN: 2}, Max: 3}\n"),
        ("a.json", '{"pipeline": "Pointer", "tile_m": [16.0, "32"], "swap": "TRUE", "stages": [2, 3]}'),
    ],
)
def test_a_space_file_spells_values_as_freely_as_a_shape_file(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="cp1252")
    given = Space.create(tmp_path / name).given
    assert repr(given) == repr({"pipeline": ("pointer",), "tile_m": (16, 32), "swap": (True,), "stages": (2, 3)})


@pytest.mark.parametrize(
    "shapes", ["8,16,32", " 8, 16, 32 ", "8x16X32", "(8, 16, 32)", "8×16×32", (8, 16, 32), [[8, 16, 32], "8,16,32"]]
)
def test_shapes_as_people_type_them(shapes):
    assert requested_problems(shapes, "fp8", None) == [Problem.create(8, 16, 32)]


@pytest.mark.parametrize(
    "shapes", ["8,16", "1,024,16,32", "8,16,k", "8,16,1.5", "-8,16,32", (8, 16), 8, "8,16,9999999999"]
)
def test_malformed_shapes_are_refused(shapes):
    with pytest.raises(InputError, match="expected"):
        requested_problems(shapes, "fp8", None)


def test_a_task_brings_its_settings_and_shapes():
    problems = requested_problems((), None, "fp8_mm")
    assert [problem.shape for problem in problems] == list(SHAPE_SETS["prefill"])
    assert problems[0].unusual_settings() == {"fnuz": True, "layout": "cc", "exact": True}
    with pytest.raises(InputError, match="dtype is 'mxfp4', expected 'fp8' for the task fp8_mm"):
        requested_problems((), "mxfp4", "fp8_mm")
