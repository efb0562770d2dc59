"""The best-config tables, and `lookup`."""

import dataclasses
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from shutil import copytree

import pytest
import torch
from helpers import H100, HOME_FORMAT_1, gemm_table, record, sample
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import blocktune
from blocktune import Config, InputError, StoreError
from blocktune.configs.table_file import publish, read_table
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gemm.constraints import why_illegal
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS
from blocktune.kernels.operation import Versions
from blocktune.results.store.trials import every_trial

DECODE = Problem.create(16, 7168, 2048)
TUNED = Config(pipeline="specialized", tile_m=16, swap=True, warp_m=1, warp_n=4, stages=7, dependent_launch=True)


def lookup(problem, gpu="h100"):
    blocktune.reload()
    return blocktune.lookup(gpu=gpu, **problem.as_dict())


def test_measured_then_nearest_then_predicted():
    assert (lookup(DECODE).source, lookup(DECODE).origin) == ("predicted", "model")
    publish(record(DECODE, TUNED))
    assert dataclasses.astuple(lookup(DECODE))[1:4] == ("measured", "user", False)
    near = lookup(replace(DECODE, m=12))
    assert (near.config, near.source) == (TUNED, "nearest")
    assert "16,7168,2048" in near.reason


@pytest.mark.parametrize("gpu", ["h100", "h200"])
def test_large_weights_get_the_specialized_kernel_for_decoding(gpu):
    shapes = [(m, n, k) for m in (1, 16, 32) for n, k in ((28672, 4096), (51200, 5120), (5120, 25600))]
    assert {blocktune.lookup(*shape, gpu=gpu).config.pipeline for shape in shapes} == {"specialized"}


def test_the_nearest_of_several_is_taken():
    publish(record(replace(DECODE, m=2), replace(TUNED, stages=9)))
    publish(record(DECODE, TUNED))
    assert [lookup(replace(DECODE, m=m)).config.stages for m in (3, 12)] == [9, 7]


@pytest.mark.parametrize("change", [{"k": 2050}, {"m": 8192}], ids=["illegal there", "far too slow there"])
def test_a_neighbour_that_does_not_suit_is_passed_over(change):
    publish(record(DECODE, TUNED))
    assert lookup(replace(DECODE, **change)).source == "predicted"


@pytest.mark.parametrize(
    "setting",
    [
        *({"layout": "cr"}, {"exact": True}, {"fnuz": True}, {"prepared": True}, {"quant": "b"}),
        *({"group_n": 1}, {"group_k": 256}, {"out_dtype": "fp16"}, {"dtype": "bf8"}, {"batch": 2}),
    ],
    ids=str,
)
def test_all_that_changes_the_kernel_is_in_the_key(setting):
    publish(record(DECODE, TUNED))
    other = replace(DECODE, **setting)
    assert lookup(other).source == "predicted"
    publish(record(other, Config()))
    assert (lookup(other).config, lookup(DECODE).config) == (Config(), TUNED)


def test_a_prediction_never_replaces_or_outranks_a_measurement():
    publish(record(DECODE, TUNED, us=50.0))
    publish(record(DECODE, Config(), us=1.0, source="predicted"))
    publish(record(replace(DECODE, m=12), Config(), us=1.0, source="predicted"))
    assert lookup(DECODE).config == lookup(replace(DECODE, m=12)).config == TUNED


def test_another_triton_or_kernel_is_stale():
    publish(record(DECODE, TUNED, versions=Versions("3.0.0", "abc")))
    found = lookup(DECODE)
    assert (found.config, found.stale) == (TUNED, True)
    assert "Triton 3.0.0" in found.reason


def test_the_same_chip_under_another_name_finds_the_configs_and_says_so():
    renamed = replace(H100, name="../NVIDIA H100 (cloud)")
    publish(record(DECODE, TUNED, gpu=renamed))
    assert lookup(DECODE, renamed.name).source == "measured"
    assert (lookup(DECODE).config, lookup(DECODE).source) == (TUNED, "nearest")
    assert "same architecture and SM count" in lookup(DECODE).reason
    assert lookup(DECODE, "b200").source == "predicted"


def test_tables_are_read_again_only_on_reload():
    assert blocktune.lookup(*DECODE.shape, gpu="h100").source == "predicted"
    publish(record(DECODE, TUNED))
    assert blocktune.lookup(*DECODE.shape, gpu="h100").source == "predicted"
    assert lookup(DECODE).source == "measured"


def test_a_repeated_lookup_checks_nothing_again_and_follows_the_home(monkeypatch, tmp_path):
    publish(record(DECODE, TUNED))
    first = blocktune.lookup(*DECODE.shape, gpu="h100", exact=False)
    with monkeypatch.context() as patch:
        patch.delattr(Problem, "create")
        assert blocktune.lookup(*DECODE.shape, gpu="h100", exact=False) is first
    monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / "another"))
    assert blocktune.lookup(*DECODE.shape, gpu="h100", exact=False).source == "predicted"


@pytest.mark.parametrize("change", [{"m": True}, {"m": 1.0}, {"exact": 0}, {"exact": []}, {"dtype": ["fp8"]}], ids=str)
def test_an_answer_in_the_cache_lets_no_bad_argument_through(change):
    arguments = {"m": 1, "n": 8, "k": 8, "exact": False}
    blocktune.lookup(**arguments)
    with pytest.raises(InputError):
        blocktune.lookup(**arguments | change)


def test_a_size_in_a_tensor_is_read_each_time():
    publish(record(DECODE, TUNED))
    m = torch.tensor(DECODE.m)
    assert blocktune.lookup(m, DECODE.n, DECODE.k, gpu="h100").source == "measured"
    assert blocktune.lookup(m.sub_(4), DECODE.n, DECODE.k, gpu="h100").source == "nearest"


def test_a_read_only_home_serves_and_nothing_is_written_there(home, caplog):
    publish(record(DECODE, TUNED))
    paths = [home, *home.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    # Root may write all the same, and then the times show it.
    written = [path.stat().st_mtime_ns for path in paths]
    case = sample(4, 64, 256, prepared=True)
    assert lookup(DECODE).config == TUNED
    assert case.mismatch(case.gemm()) is None
    assert ([path.stat().st_mtime_ns for path in paths], caplog.messages) == (written, [])


def test_a_home_that_cannot_be_made_serves_predictions(home):
    home.write_text("a file")
    assert lookup(DECODE).source == "predicted"


def test_a_home_that_cannot_be_entered_is_named_once_and_serves_predictions(home, monkeypatch, caplog):
    # Unlike a lack of permission, a name that is too long stops root too.
    monkeypatch.setenv("BLOCKTUNE_HOME", str(home.with_name("x" * 300)))
    assert [blocktune.lookup(m, 8, 8, gpu="h100").source for m in (1, 2)] == ["predicted"] * 2
    assert ["x" * 300 in warning for warning in caplog.messages] == [True]


def test_writers_at_once_lose_nothing():
    with ThreadPoolExecutor(8) as writers:
        list(writers.map(publish, [record(replace(DECODE, m=m), TUNED) for m in range(1, 25)]))
    assert sorted(entry.problem.m for entry in read_table(gemm_table(H100, "fp8"), GEMM)) == list(range(1, 25))


@pytest.mark.parametrize(
    ("sound", "damaged", "message"),
    [
        ("stages: 7", "stages: 700", "do not fit shared memory"),
        ("stages: 7", "stages: many", "stages is 'many'"),
        ("stages: 7", "stagez: 7", "'stagez' is not an axis"),
        ("m: 16,", "m: -16,", "m is -16"),
        ("us: 10.0", "us: .nan", "us is nan"),
        ("source: measured", "sauce: measured", "'source' is missing"),
    ],
)
def test_a_bad_entry_is_named_skipped_and_kept(caplog, sound, damaged, message):
    publish(record(DECODE, TUNED))
    path = gemm_table(H100, "fp8")
    path.write_text(path.read_text().replace(sound, damaged, 1))
    publish(record(replace(DECODE, m=4096), Config()))
    assert lookup(DECODE).source == "predicted"
    assert blocktune.lookup(4096, 7168, 2048, gpu="h100").source == "measured"
    [warning] = caplog.messages
    assert f"Entry 1 of {path}" in warning
    assert message in warning
    assert damaged.rstrip(",") in path.read_text()


@pytest.mark.parametrize("content", [b"", b"entries: [", b"\xff\x00\x01", b"- 1", b"format: 2"])
def test_a_table_that_cannot_be_read_gives_one_warning_and_is_never_overwritten(caplog, content):
    path = gemm_table(H100, "fp8")
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    assert lookup(DECODE).source == "predicted"
    assert [str(path) in warning for warning in caplog.messages] == [True]
    with pytest.raises(StoreError):
        publish(record(DECODE, TUNED))
    assert path.read_bytes() == content


def test_prepare_gives_the_layout_that_was_tuned():
    case = sample(4, 64, 256)
    assert not blocktune.prepare(case.b, case.b_scale, dtype="fp8").layout.preshuffle
    publish(record(Problem.create(99, 64, 256, prepared=True), Config(preshuffle=True)))
    blocktune.reload()
    weight = blocktune.prepare(case.b, case.b_scale, dtype="fp8")
    assert weight.layout.preshuffle
    assert case.mismatch(blocktune.gemm(case.a, weight, case.a_scale, None)) is None


def test_a_config_is_frozen_and_picklable():
    config = lookup(DECODE).config
    assert pickle.loads(pickle.dumps(config)) == config
    with pytest.raises(dataclasses.FrozenInstanceError):
        config.stages = 2


@pytest.mark.parametrize("gpu", GPUS)
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    m=st.integers(0, 2**20), n=st.integers(0, 2**17), half_k=st.integers(0, 2**15), dtype=st.sampled_from(list(DTYPES))
)
def test_every_problem_has_a_legal_config(gpu, m, n, half_k, dtype):
    config = blocktune.lookup(m, n, 2 * half_k, dtype, gpu).config
    assert why_illegal(Problem.create(m, n, 2 * half_k, dtype), config, GPUS[gpu]) is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"m": -1}, "m is -1"),
        ({"m": 1.5}, "m is 1.5"),
        ({"gpu": "tpu"}, "gpu is 'tpu', expected one of h100"),
        ({"group_k": 48}, "group_k for fp8 is 48"),
        ({"dtype": "mxfp4", "quant": "a"}, "quant for mxfp4 is 'a'"),
        ({"colour": 1}, "setting is 'colour'"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        blocktune.lookup(**{"m": 8, "n": 8, "k": 8} | arguments)


def test_a_home_in_format_1_opens_whole(home, caplog):
    copytree(HOME_FORMAT_1, home)
    assert lookup(DECODE).config == TUNED
    assert lookup(replace(DECODE, dtype="mxfp4", group_n=1, group_k=32, prepared=True)).config.preshuffle
    assert [trial.outcome.status for trial in every_trial(GEMM)] == ["ok", "crash", "ok"]
    assert caplog.messages == []
