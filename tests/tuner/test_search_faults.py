"""The search against workers that really crash and hang. A config's stages decide its fate; more stages are faster."""

import json
import math
import os
import signal
import subprocess
import sys
from concurrent.futures import wait
from pathlib import Path

import psutil
import pytest
from helpers import H100, gemm_table, record
from searches import FIXED, STAGES, is_gone, wait_until

import blocktune
from blocktune import Config, MachineError, SearchError, StoreError
from blocktune.configs.table_file import publish
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.operation import Versions
from blocktune.results.store.trials import append_trial, stored_trials, trials_path
from blocktune.spaces.space import Space
from blocktune.tuner.evaluators.gpu import GpuEvaluator
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import run_check, run_search
from blocktune.tuner.workers.pool import WorkerPool

PROBLEM = Problem.create(64, 64, 1024)


def search(stages=STAGES, hang_seconds=60, **options):
    with WorkerPool("faulty_jobs") as workers:
        evaluator = GpuEvaluator(workers, H100, hang_seconds)
        return next(
            run_search([PROBLEM], SearchOptions(Space.create(FIXED | {"stages": stages}), **options), evaluator)
        )


def statuses():
    return {trial.config.stages: trial.outcome.status for trial in stored_trials(PROBLEM, H100)}


@pytest.fixture
def faults(monkeypatch):
    return lambda by_stages: monkeypatch.setenv("FAULTS", json.dumps(by_stages))


@pytest.fixture
def tried(monkeypatch, tmp_path):
    """The worker and the stages of each call on the GPU."""
    log = tmp_path / "log"
    log.touch()
    monkeypatch.setenv("TRIAL_LOG", str(log))
    return lambda: [tuple(map(int, line.split())) for line in log.read_text().splitlines()]


def test_trials_run_ahead_and_those_behind_a_failure_run_again_in_a_new_worker(faults, tried):
    faults({15: "wrong"})
    configs = [Config(**FIXED | {"stages": stages}) for stages in STAGES]
    with WorkerPool("faulty_jobs") as workers:
        evaluator = GpuEvaluator(workers, H100)
        wait([workers.build(PROBLEM, config, H100) for config in configs])
        for config in configs:
            evaluator.queue_trial(PROBLEM, config, math.inf)
        wait_until(lambda: len(tried()) == len(configs))
        outcomes = [evaluator.evaluate(PROBLEM, config) for config in reversed(configs)]
    assert [outcome.us for outcome in reversed(outcomes)] == [87, 86, None, 84, 83, 82, 81, 80]
    first_worker = tried()[0][0]
    assert [stages for worker, stages in tried() if worker != first_worker] == STAGES[3:]


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("compiler error", "compile_error"),
        ("compiler abort", "compile_error"),
        ("misfit", "invalid"),
        ("segfault", "crash"),
        ("sticky", "crash"),
        ("hang", "timeout"),
        ("wrong", "wrong_answer"),
        ("flaky", "wrong_answer"),
    ],
)
def test_a_failure_is_that_trials_result_and_harms_no_other(faults, fault, status):
    faults({14: fault, 20: fault})
    tuned = search(hang_seconds=2 if fault == "hang" else 60)
    assert statuses() == dict.fromkeys(STAGES, "ok") | {14: status, 20: status}
    assert (tuned.trials, tuned.failed) == (8, 2)
    assert tuned.best.config.stages == blocktune.lookup(*PROBLEM.shape, gpu="h100").config.stages == 19


def test_one_worker_serves_all_sound_trials(tried):
    search()
    assert len({worker for worker, _ in tried()}) == 1


def test_the_race_corrects_a_lucky_timing(faults):
    faults({13: "lucky"})
    best = search().best
    assert (best.config.stages, best.outcome.us) == (20, 80.0)


def test_the_stored_best_is_raced_and_stays_if_it_is_faster():
    publish(record(PROBLEM, Config(**FIXED | {"stages": 25}), us=500.0, versions=Versions("3.0.0", "old")))
    assert search().best.outcome.us == 75.0
    found = blocktune.lookup(*PROBLEM.shape, gpu="h100")
    assert (found.config.stages, found.stale) == (25, False)


def test_a_stored_best_with_a_flattering_time_loses_the_race():
    publish(record(PROBLEM, Config(**FIXED | {"stages": 9}), us=0.5))
    assert search().best.config.stages == 20


def test_a_stored_best_that_has_become_wrong_is_withdrawn(faults):
    publish(record(PROBLEM, Config(**FIXED | {"stages": 25})))
    faults(dict.fromkeys([13, 25], "wrong"))
    with pytest.raises(SearchError, match=r"No config passed .* \(1 wrong_answer\).*1 of 4 elements are wrong"):
        search([13])
    assert blocktune.lookup(*PROBLEM.shape, gpu="h100").source == "predicted"


def test_a_stored_best_outlives_a_search_in_which_everything_crashed(faults):
    publish(record(PROBLEM, Config(**FIXED | {"stages": 25})))
    faults(dict.fromkeys([13, 25], "segfault"))
    with pytest.raises(SearchError):
        search([13])
    assert blocktune.lookup(*PROBLEM.shape, gpu="h100").config.stages == 25
    faults({})
    search([13])
    assert statuses() == {13: "ok"}


def test_a_full_disk_ends_the_search_and_no_config_is_blamed(faults):
    faults({20: "full disk"})
    with pytest.raises(MachineError, match="No space left on device"):
        search()
    assert set(statuses().values()) <= {"ok"}
    faults({})
    assert search().best.config.stages == 20


def test_trials_is_a_total_that_includes_stored_ones():
    assert search(trials=3).trials == 3
    assert search(trials=5).trials == 5
    assert search(trials=2).trials == 5
    assert len(stored_trials(PROBLEM, H100)) == len(statuses()) == 5


def test_a_tier_tries_its_share_of_the_points_and_resumes():
    with WorkerPool("faulty_jobs") as workers:
        options = SearchOptions(Space.create({"pipeline": "tma"}), tier="ci")
        problems = [Problem.create(m, 512, 1024) for m in (64, 128, 256)]
        for _ in range(2):
            assert [tuned.trials for tuned in run_search(problems, options, GpuEvaluator(workers, H100))] == [
                22,
                21,
                21,
            ]
    assert len(stored_trials(problems[0], H100)) == 22


def test_a_check_only_sweep_finds_the_wrong_config_and_stores_nothing(faults, home):
    faults({15: "wrong"})
    with WorkerPool("faulty_jobs") as workers:
        sweep = run_check(
            [PROBLEM], SearchOptions(Space.create(FIXED | {"stages": STAGES})), GpuEvaluator(workers, H100)
        )
        found = {config.stages: outcome.status for _, config, outcome in sweep}
    assert found == dict.fromkeys(STAGES, "ok") | {15: "wrong_answer"}
    assert not home.exists()


def test_trials_of_another_triton_are_kept_but_not_trusted():
    append_trial(record(PROBLEM, Config(**FIXED | {"stages": 13}), us=0.1, versions=Versions("3.0.0", "old")))
    assert search().best.config.stages == 20
    assert len(stored_trials(PROBLEM, H100)) == 9


def test_a_search_that_is_out_of_time_still_names_a_winner():
    tuned = search(seconds=1e-9)
    assert tuned.trials == 1
    assert blocktune.lookup(*PROBLEM.shape, gpu="h100").source == "measured"


def test_a_torn_last_line_loses_only_its_own_trial():
    search(trials=4)
    path = trials_path(PROBLEM, H100)
    path.write_bytes(path.read_bytes()[:-40])
    assert search().trials == 8
    assert len(stored_trials(PROBLEM, H100)) == len(statuses()) == 8


def test_a_damaged_table_stops_the_search_before_it_starts_and_is_left_as_it_is():
    path = gemm_table(H100, "fp8")
    path.parent.mkdir(parents=True)
    path.write_text("entries: [")
    with pytest.raises(StoreError, match=r"fp8\.yaml"):
        search()
    assert (path.read_text(), statuses()) == ("entries: [", {})


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_search_keeps_its_trials_leaves_no_worker_and_resumes(faults, tried, stop):
    search(STAGES[:3])
    faults({20: "hang"})
    program = "import signal, test_search_faults as t; signal.signal(2, signal.default_int_handler); t.search()"
    with subprocess.Popen(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parent,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stderr=subprocess.DEVNULL,
    ) as run:
        wait_until(lambda: any(stages == 20 for _, stages in tried()))
        children = psutil.Process(run.pid).children(recursive=True)
        os.kill(run.pid, stop)
    wait_until(lambda: all(map(is_gone, children)))
    assert set(statuses()) == {stages for _, stages in tried() if stages in STAGES} - {20}

    faults({})
    assert search().best.config.stages == 20
    assert len(stored_trials(PROBLEM, H100)) == len(statuses()) == 8
