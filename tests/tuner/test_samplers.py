"""The search on recorded H100 timings."""

import statistics
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import H100, current_versions
from searches import RecordedEvaluator, options

import blocktune
from blocktune.kernels.gemm.constraints import why_illegal
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.results.landscape import read_landscapes
from blocktune.results.store.trials import TrialStore, stored_trials
from blocktune.spaces.space import Space
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.samplers.candidates import Candidates, PointSet
from blocktune.tuner.samplers.transfer import TrialHistory
from blocktune.tuner.search import run_search
from blocktune.tuner.study import ProblemStudy


@pytest.fixture(scope="module")
def landscape():
    recorded = read_landscapes([Path(__file__).parents[1] / "data" / "h100-fp8.csv.gz"])
    return {site.problem: times for site, times in recorded.items()}


def tune(problem, space, evaluator, trials=None):
    [result] = run_search([problem], SearchOptions(space, trials), evaluator)
    return result


def replay(problem, times, **budget):
    evaluator = RecordedEvaluator(times.__getitem__)
    candidates = Candidates(PointSet(list(times), problem.kind, H100))
    history = TrialHistory(TrialStore(H100, "measured", current_versions()))
    study = ProblemStudy(problem, candidates, evaluator, history, options(**budget))
    list(study.rounds())
    return evaluator.tried, study


def test_the_default_search_finds_nearly_the_best_of_every_shape(landscape):
    shares = [min(times.values()) / min(map(times.get, replay(p, times)[0])) for p, times in landscape.items()]
    assert statistics.mean(shares) > 0.99
    assert min(shares) > 0.95


def test_the_cost_models_own_choice_is_near_the_best(landscape):
    shares = []
    for problem, times in landscape.items():
        choice = GEMM.cost_model(list(times), problem.kind, H100).microseconds(problem).argmin()
        shares.append(min(times.values()) / list(times.values())[choice])
    assert statistics.mean(shares) > 0.92


def test_the_trials_correct_a_cost_model_that_is_wrong(landscape):
    problem = Problem.create(1024, 1536, 7168)
    times = {config: us * (5 if config.pipeline == "specialized" else 1) for config, us in landscape[problem].items()}
    assert min(times.values()) / min(map(times.get, replay(problem, times)[0])) > 0.9


def test_every_point_is_proposed_once_and_is_in_the_optuna_study(landscape):
    problem = Problem.create(6144, 7168, 2048)
    tried, study = replay(problem, landscape[problem], trials=10_000)
    assert len(tried) == len(set(tried)) == len(landscape[problem])
    assert study.study.best_value == min(landscape[problem].values())


def test_a_seed_repeats_its_search(landscape, monkeypatch, tmp_path):
    problem = Problem.create(64, 7168, 2048)

    def tried(seed, store):
        monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / store))
        return replay(problem, landscape[problem], trials=40, seed=seed)[0]

    assert tried(1, "first") == tried(1, "again") != tried(2, "other")


def test_only_legal_points_are_tried_where_tma_cannot_go():
    problem = Problem.create(33, 70, 1000)
    tune(problem, Space.create(), RecordedEvaluator(lambda config: 50.0 + config.stages), trials=40)
    configs = [trial.config for trial in stored_trials(problem, H100)]
    assert len(set(configs)) == 40
    assert {(config.pipeline, why_illegal(problem, config, H100)) for config in configs} == {("pointer", None)}


def test_a_weights_layout_is_searched_once_and_then_holds_for_every_m():
    small = Problem.create(16, 7168, 2048, prepared=True)

    def best(problem, shuffled_factor):
        def time_of(config):
            us = GEMM.cost_model([config], problem.kind, H100).microseconds(problem)[0]
            return float(us) * (shuffled_factor if config.preshuffle else 1)

        return tune(problem, Space.create({"pipeline": "specialized"}), RecordedEvaluator(time_of)).best.config

    assert best(small, 0.8).preshuffle
    assert best(replace(small, m=512), 1.2).preshuffle
    assert blocktune.lookup(4096, 7168, 2048, gpu="h100", prepared=True).config.preshuffle
    assert not best(replace(small, prepared=False), 0.8).preshuffle
    assert not best(replace(small, n=4096), 1.2).preshuffle
