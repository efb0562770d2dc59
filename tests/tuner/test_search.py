"""A search of many shapes, on an imagined GPU."""

from concurrent.futures import Future
from dataclasses import replace
from shutil import rmtree
from types import SimpleNamespace

import pytest
from helpers import H100
from searches import FIXED, STAGES, RecordedEvaluator, options
from simulation import SimulatedEvaluator

import blocktune
from blocktune import GpuError, InputError
from blocktune.configs.table_file import best_records
from blocktune.kernels.gemm.constraints import why_illegal
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.results.store.trials import stored_trials, trials_path
from blocktune.spaces.space import Space
from blocktune.tuner import search as winners
from blocktune.tuner.evaluators.gpu import GpuEvaluator
from blocktune.tuner.options import SAMPLERS, SearchOptions
from blocktune.tuner.samplers.guided import MIN_TRIALS
from blocktune.tuner.scheduler import ProblemQueue, run_interleaved
from blocktune.tuner.search import run_search
from blocktune.tuner.workers.pool import WorkerPool
from blocktune.tuner.workers.timing import time_interleaved, time_sustained

SPACE = Space.create({"pipeline": "specialized", "stages": [3, 4], "group_m": 8, "a_preshuffle_quant": False})
WEIGHTS = [(2112, 7168), (7168, 2048), (4096, 512)]
PROBLEMS = [Problem.create(m, n, k) for n, k in WEIGHTS for m in (1, 16, 32, 64, 128, 256, 512, 1024)]


def search(problems, evaluator=None, space=SPACE, **options):
    evaluator = evaluator or SimulatedEvaluator(space, problems[0].kind)
    return list(run_search(problems, SearchOptions(space, **options), evaluator)), evaluator


def test_shapes_need_fewer_trials_together_than_alone_and_all_end_near_their_best():
    results, evaluator = search(PROBLEMS)
    assert [tuned.best.problem for tuned in results] == PROBLEMS
    assert {entry.problem: entry.config for entry in best_records(GEMM)} == {
        t.best.problem: t.best.config for t in results
    }
    shares = [evaluator.share(tuned.best.problem, tuned.best.config) for tuned in results]
    assert sum(shares) / len(shares) > 0.99
    assert min(shares) > 0.93
    assert sum(tuned.trials for tuned in results) / len(results) < MIN_TRIALS
    first_trial = [call for call, _ in evaluator.calls].index("try")
    assert len({problem for _, problem in evaluator.calls[:first_trial]}) > 2


def test_a_search_learns_from_the_store_whatever_else_lies_there():
    first, second = PROBLEMS[:2]
    trials_path(replace(first, m=2), H100).parent.mkdir(parents=True)
    trials_path(replace(first, m=2), H100).write_text('{"format": 99}\n')
    (alone,), _ = search([first])
    (taught,), evaluator = search([second])
    assert taught.trials < MIN_TRIALS <= alone.trials
    assert evaluator.share(second, taught.best.config) > 0.98


def test_a_seed_repeats_a_search_of_many_shapes(monkeypatch, tmp_path):
    def trials(store):
        monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / store))
        search(PROBLEMS[::2], seed=3)
        return [stored_trials(problem, H100) for problem in PROBLEMS[::2]]

    assert trials("first") == trials("again")


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_each_sampler_makes_the_stated_trials_on_legal_points_and_resumes(sampler):
    problem = Problem.create(33, 64, 256)
    for trials in (5, 14):
        search([problem], trials=trials, sampler=sampler)
    configs = [trial.config for trial in stored_trials(problem, H100)]
    assert len(configs) == len(set(configs)) == 14
    assert not any(why_illegal(problem, config, H100) for config in configs)


def test_other_shapes_go_on_while_one_waits_for_a_compile():
    build, finished = Future(), []

    def start(problem):
        yield [build] if problem == PROBLEMS[0] else ()
        return problem

    for problem in run_interleaved(ProblemQueue(PROBLEMS), start):
        finished.append(problem)
        if len(finished) == len(PROBLEMS) - 1:
            build.set_result(None)
    assert (set(finished), finished[-1]) == (set(PROBLEMS), PROBLEMS[0])


def test_a_search_knows_the_binaries_of_earlier_ones_until_the_cache_is_emptied(monkeypatch, tmp_path):
    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path / "triton"))
    config = blocktune.Config(tile_n=32, tile_k=64, stages=2)
    with WorkerPool() as workers:
        for build in GpuEvaluator(workers, H100).pending_compiles(PROBLEMS[0], [config]):
            assert build.result().ok
    with WorkerPool() as workers:
        later = GpuEvaluator(workers, H100)
        assert (later.compiled(PROBLEMS[9]), later.compiled(replace(PROBLEMS[0], exact=True))) == ([config], [])
        assert later.pending_compiles(PROBLEMS[9], [replace(config, group_m=2)]) == []
    rmtree(tmp_path / "triton")
    with WorkerPool() as workers:
        assert GpuEvaluator(workers, H100).compiled(PROBLEMS[0]) == []


def test_an_unknown_sampler_is_refused():
    with pytest.raises(InputError, match="expected one of guided, tpe, qmc, random, grid"):
        blocktune.search([(64, 64, 64)], sampler="cmaes")


def test_a_prepared_weight_gets_one_layout_though_its_shapes_are_open_together():
    class Fickle(SimulatedEvaluator):
        def _outcome(self, problem, config):
            outcome = super()._outcome(problem, config)
            return replace(outcome, us=outcome.us * (0.7 if config.preshuffle == (problem.m == 16) else 1))

    problems = [Problem.create(m, n, 2048, prepared=True) for n in (1024, 2048) for m in (16, 64, 512)]
    space = Space.create(SPACE.given | {"stream_k": 0, "split_k": 1})
    results, _ = search(problems, Fickle(space, problems[0].kind), space)
    assert [tuned.best.config.preshuffle for tuned in results] == [True] * 6


def test_winners_that_wait_for_the_table_are_written_when_the_search_fails(monkeypatch):
    class Failing(SimulatedEvaluator):
        def rebenchmark(self, problem, configs):
            if len(rebenchmarked) == 5:
                raise GpuError("It fell off the bus.")
            rebenchmarked.add(problem)
            return super().rebenchmark(problem, configs)

    monkeypatch.setattr(winners, "WRITING_INTERVAL", 1e9)
    rebenchmarked, results = set(), []
    with pytest.raises(GpuError):
        results.extend(run_search(PROBLEMS, SearchOptions(SPACE, trials=2), Failing(SPACE, PROBLEMS[0].kind)))
    assert {entry.problem for entry in best_records(GEMM)} == {tuned.best.problem for tuned in results} == rebenchmarked


@pytest.mark.parametrize(("laps", "timings", "us"), [([30, 20, 10], 1, 30), ([20, 30, 40], 3, 30)])
def test_a_hopeless_config_is_timed_once(laps, timings, us):
    left = iter(laps)
    timer = SimpleNamespace(replay=lambda: None, start=lambda: left.__next__)
    assert time_interleaved({"it": timer}, 3, cutoff_us=25, back_to_back=True) == {"it": us}
    assert len(list(left)) == 3 - timings


def test_a_sustained_timing_starts_once_the_clock_has_settled():
    busy_us = 0

    def timer(rested, throttled):
        def run():
            nonlocal busy_us
            us = rested if busy_us < 250_000 else throttled
            busy_us += 2 * us
            return us

        return SimpleNamespace(calls=2, replay=run, microseconds=run, start=lambda: iter([run()]).__next__)

    timers = {"quick": timer(300, 380), "frugal": timer(310, 350)}
    assert time_interleaved(timers, 5, back_to_back=True) == {"quick": 300, "frugal": 310}
    assert time_sustained(timers, 5) == {"quick": 380, "frugal": 350}


def test_finalists_are_ranked_by_the_times_of_one_timing():
    class Drifting(RecordedEvaluator):
        """Its first final timing is so slow that a further config seems ahead, and its next one is less slow."""

        def rebenchmark(self, problem, configs):
            slowdown = next(slowdowns, 1.0)
            return [replace(each, us=slowdown * each.us) for each in super().rebenchmark(problem, configs)]

    slowdowns, space = iter([1.5, 1.1]), Space.create(FIXED | {"stages": STAGES[:2]})
    evaluator = Drifting(lambda config: {STAGES[0]: 100.0, STAGES[1]: 115.0}.get(config.stages, 900.0))
    (tuned,), _ = search([Problem.create(16, 7168, 2048)], evaluator, space)
    assert tuned.best.config.stages == STAGES[0]


def test_of_two_searches_at_once_the_faster_winner_stays():
    class Overtaken(SimulatedEvaluator):
        def rebenchmark(self, problem, configs):
            if not faster:
                faster.extend(search(PROBLEMS[:1], trials=40)[0])
            return [replace(outcome, us=2 * outcome.us) for outcome in super().rebenchmark(problem, configs)]

    faster = []
    search(PROBLEMS[:1], Overtaken(SPACE, PROBLEMS[0].kind), trials=2)
    assert best_records(GEMM) == [faster[0].best]


@pytest.mark.parametrize("source", ["measured", "predicted"])
@pytest.mark.parametrize("shipped", [False, True])
def test_a_narrow_search_reports_its_own_best_and_never_makes_lookup_slower(monkeypatch, source, shipped):
    if shipped:
        monkeypatch.delenv("BLOCKTUNE_SHIPPED")
    problem = Problem.create(16, 7168, 2048)
    served = blocktune.lookup(*problem.shape, gpu="h100").config
    evaluator = RecordedEvaluator(lambda config: 5.0 if config == served else 50.0)
    evaluator.source = source
    (tuned,), _ = search(
        [problem], evaluator, Space.create({"pipeline": "pointer", "tile_n": 32, "tile_k": 64}), trials=2
    )
    assert (tuned.best.config.pipeline, tuned.best.outcome.us) == ("pointer", 50)
    assert blocktune.lookup(*problem.shape, gpu="h100").config == served
    assert [(entry.config, entry.outcome.us) for entry in best_records(GEMM)] == [(served, 5)]


@pytest.mark.parametrize("damaged", ["*.cubin", "__grp__*"])
def test_a_damaged_binary_in_tritons_cache_is_compiled_again(monkeypatch, tmp_path, damaged):
    def build():
        with WorkerPool(cores=1) as workers:
            return workers.build(PROBLEMS[0], blocktune.Config(tile_n=32, stages=2), H100, True).result()

    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path / "triton"))
    assert build().ok
    [path] = (tmp_path / "triton").glob(f"*/{damaged}")
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    assert build().ok
    assert path.read_bytes() == whole


@pytest.mark.parametrize("trials", [3, 16, 50])
def test_overlapping_rounds_run_each_trial_once(trials):
    evaluator = RecordedEvaluator(lambda config: 10.0 + config.stages)
    problem = Problem.create(16, 7168, 2048)
    [result] = run_search([problem], options(trials, overlap=8), evaluator)
    assert result.trials == trials == len(set(evaluator.tried[:trials]))
