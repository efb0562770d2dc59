"""Landscapes, the prior that is fitted to them, and the samplers that are replayed on them."""

import gzip
import json
import math
import statistics
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import H100, failed, record, run_cli
from searches import options

from blocktune import Config, InputError
from blocktune.configs import heuristic
from blocktune.configs import prior as prior_module
from blocktune.configs.heuristic import untuned_config
from blocktune.configs.prior import Predictor, Prior
from blocktune.configs.records import PREDICTED
from blocktune.kernels.gemm.config import WeightLayout
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS
from blocktune.kernels.operation import Versions
from blocktune.results.exchange.writer import export_text
from blocktune.results.landscape import ProblemOnGpu, read_landscapes
from blocktune.tuner.learn import fit_prior, prior_text
from blocktune.tuner.options import SAMPLERS
from blocktune.tuner.replay import replay, replay_held_out

RECORDED = Path(__file__).parents[1] / "data" / "h100-fp8.csv.gz"
PROBLEM = Problem.create(1024, 1536, 7168)
KEY = ProblemOnGpu(PROBLEM, H100)
TILES = [Config(pipeline="tma", tile_m=m, tile_n=n, stages=s) for m in (64, 128) for n in (64, 128) for s in (3, 4)]


@pytest.fixture(scope="module")
def recorded():
    return read_landscapes([RECORDED])


def modelled(problem, configs, factor=lambda config: 1):
    times = GEMM.cost_model(configs, problem.kind, H100).microseconds(problem)
    return {config: float(us) * factor(config) for config, us in zip(configs, times, strict=True)}


def taught(factor, dtype="fp8", configs=TILES):
    problems = [Problem.create(m, n, 4096, dtype) for m in range(256, 4096, 512) for n in range(1024, 6144, 1024)]
    return fit_prior({ProblemOnGpu(problem, H100): modelled(problem, configs, factor) for problem in problems})


def read(tmp_path, text):
    (tmp_path / "landscape.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_landscapes([tmp_path / "landscape.csv"])


@pytest.mark.parametrize(("trials", "least"), [(8, 0.96), (32, 0.99)])
def test_guided_finds_nearly_the_best_of_weights_that_its_prior_never_saw(recorded, trials, least):
    results = list(replay_held_out(recorded, options(trials), recorded))
    assert [result.trials for result in results] == [trials] * 26
    assert statistics.fmean(result.share for result in results) >= least


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_every_sampler_tries_each_point_once_and_stores_nothing(sampler, home):
    times = modelled(PROBLEM, TILES) | {Config(stages=2): math.inf, Config(stages=6): 1.0}
    other = {ProblemOnGpu(replace(PROBLEM, m=8), H100): {Config(stages=5): 3.0}}
    results = replay({KEY: times} | other, options(100, sampler=sampler))
    assert sorted((result.share, result.trials) for result in results) == [(1, 1), (1, 10)]
    assert not home.exists()


def test_guided_beats_every_other_sampler(recorded):
    some = dict(list(recorded.items())[::5])
    means = {
        name: statistics.fmean(r.share for r in replay(some, options(16, sampler=name), Prior())) for name in SAMPLERS
    }
    assert max(means, key=means.get) == "guided"
    assert len(set(means.values())) == len(SAMPLERS)


@pytest.mark.parametrize("dtype", ["fp8", "bf16xmxfp4"])
def test_the_prior_learns_what_the_cost_model_misses_and_carries_it_to_another_shape(dtype):
    prior = Prior(json.loads(prior_text(taught(lambda config: 1.2 if config.stages == 4 else 1, dtype))))
    problem = Problem.create(512, 3072, 2048, dtype)
    corrections = Predictor(TILES, problem.kind, H100, prior).correction(problem)
    assert corrections[1::2] - corrections[::2] == pytest.approx(math.log(1.2), abs=0.04)


def test_the_prior_leaves_alone_what_it_has_never_seen():
    prior = taught(lambda config: 1.2 if config.stages == 4 else 1)
    assert Predictor(TILES, PROBLEM.kind, GPUS["h200"], prior).correction(PROBLEM).any()
    assert not Predictor(TILES, PROBLEM.kind, GPUS["b200"], prior).correction(PROBLEM).any()
    fp4 = Problem.create(*PROBLEM.shape, "mxfp4")
    assert not Predictor(TILES, fp4.kind, H100, prior).correction(fp4).any()
    configs = [*TILES[:2], replace(TILES[0], stages=6), replace(TILES[0], pipeline="pointer")]
    three, four, six, pointer = Predictor(configs, PROBLEM.kind, H100, prior).correction(PROBLEM)
    assert three < six < four
    assert pointer == 0


def test_the_untuned_choice_follows_the_prior(monkeypatch):
    def choice(prior):
        monkeypatch.setattr(prior_module, "shipped_prior", lambda: prior)
        heuristic._best.cache_clear()
        heuristic._predictor.cache_clear()
        try:
            return untuned_config(PROBLEM, H100, WeightLayout())
        finally:
            heuristic._best.cache_clear()
            heuristic._predictor.cache_clear()

    assert choice(Prior()).pipeline == "specialized"
    slow = taught(lambda config: 10, configs=[replace(config, pipeline="specialized") for config in TILES])
    assert choice(slow).pipeline != "specialized"


def test_a_stale_prior_does_not_hide_what_the_cost_model_likes(recorded):
    def once_slow(config):
        return 4 if config.pipeline == "specialized" and config.tile_m * config.tile_n >= 128 * 64 else 1

    stale = fit_prior({key: modelled(key.problem, list(times), once_slow) for key, times in recorded.items()})
    large = {key: times for key, times in recorded.items() if key.problem.m >= 1024}
    assert statistics.fmean(result.share for result in replay(large, options(1), stale)) < 0.85
    assert min(result.share for result in replay(large, options(), stale)) > 0.97


def test_an_export_is_a_landscape(tmp_path):
    fp4, fast = Problem.create(16, 512, 512, "nvfp4", prepared=True), Config(swap=True, warp_m=1, warp_n=4)
    records = [
        record(PROBLEM, Config(stages=2), 1.0, versions=Versions("3.0.0", "old")),
        record(PROBLEM, Config(), 9.0),
        record(PROBLEM, Config(), 12.345),
        failed(record(PROBLEM, fast), detail='="a, b"'),
        record(PROBLEM, Config(stages=4), source=PREDICTED),
        record(fp4, fast, 2.5, gpu=GPUS["b200"]),
    ]
    expected = {KEY: {Config(): 12.345, fast: math.inf}, ProblemOnGpu(fp4, GPUS["b200"]): {fast: 2.5}}
    assert read(tmp_path, export_text(records, "csv")) == expected


CLEAN = "m,n,k,tile_m,swap,us\n1024,1536,7168,128,True,1234.5\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        gzip.compress(CLEAN.encode(), mtime=0),
        CLEAN.encode("utf-16"),
        "Timings\r\n\r\nM;N;K;Tile M;Swap;µs\r\n1024;1536;7168;128;TRUE;1.234,5\r\n",
        ',m,n,k,BLOCK_SIZE_M,swap,us,tflops\n0,1024,1536,7168,128.0,1,"1,234.5",18.25\n',
    ],
)
def test_a_landscape_is_read_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == {KEY: {Config(tile_m=128, swap=True): 1234.5}}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CLEAN.replace(",us", ",ms"), "no column us"),
        (CLEAN.replace("1234.5", "-1"), "line 2, us is '-1'"),
        (CLEAN.replace("1234.5", '"1,234"'), "line 2, us is '1,234', which may be"),
        (CLEAN.replace("1234.5", ""), "no measured time"),
        (CLEAN.replace("128", "0"), "line 2, tile_m is 0"),
        (CLEAN.replace("1024", "0"), "line 2, .* nothing to multiply"),
        (CLEAN.replace("1024", "many"), "line 2, m is 'many'"),
        (CLEAN.replace("swap", "tile_m"), "2 columns named tile_m"),
        (CLEAN.replace("swap", "BLOCK_SIZE_M"), "two columns mean"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "Cannot unpack"),
        ("m,n,k,pipeline,us\n8,8,8,tma,1\n8,8,8,pointr,2\n", "line 3, pipeline is 'pointr'"),
        ("", "no measured time"),
    ],
)
def test_a_bad_landscape_is_refused_with_its_cause(tmp_path, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(tmp_path, text)


def test_replay_learns_axes_that_are_not_ours(tmp_path):
    def landscape(name, sizes):
        rows = (f"{m},512,512,compv{p},{v},{10 + abs(v - 11) + p}" for m in sizes for p in (3, 4) for v in range(16))
        (tmp_path / name).write_text("\n".join(["m,n,k,pipeline,vector width,us", *rows]))
        return tmp_path / name

    new, old = landscape("new.csv", [96]), landscape("old.csv", range(64, 1024, 64))
    result = run_cli("replay", new, "--learn", old, "--trials", 1, "--json")
    assert json.loads(result.stdout) == {"mean": 1, "worst": 1, "shapes": 1, "trials": 1}
