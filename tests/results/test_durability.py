"""A full disk, and several processes on one store."""

import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from helpers import H100, files_in, gemm_table, record
from searches import FIXED, STAGES, RecordedEvaluator, wait_until
from typer.testing import CliRunner

from blocktune import Config, StoreError
from blocktune.cli import app
from blocktune.configs.paths import writing
from blocktune.configs.table_file import best_records, publish
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.results.exchange.merge import ImportBatch, merge
from blocktune.results.store.trials import append_trial, every_trial, merge_trials, trials_path
from blocktune.spaces.space import Space
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import run_search

PROBLEM = Problem.create(64, 64, 1024)
# It waits for the other process after the slow imports, so that the two really overlap.
SEARCH = """
import sys, time
from pathlib import Path
from searches import FIXED, H100, STAGES
from blocktune.kernels.gemm.problem import Problem
from blocktune.spaces.space import Space
from blocktune.tuner.evaluators.gpu import GpuEvaluator
from blocktune.tuner.search import SearchOptions, run_search
from blocktune.tuner.workers.pool import WorkerPool
ready, own = Path(sys.argv[1]), int(sys.argv[2])
problems = [Problem.create(m, 64, 1024) for shared in range(1, 7) for m in (shared, own + shared)]
with WorkerPool("faulty_jobs") as workers:
    (ready / f"ready {own}").touch()
    while not (ready / "go").exists():
        time.sleep(0.01)
    list(run_search(problems, SearchOptions(Space.create(FIXED | {"stages": STAGES}), 8), GpuEvaluator(workers, H100)))
"""


@contextmanager
def disk_full_at(size):
    """A write past this size of file fails part-way."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        with patch.object(sys, "dont_write_bytecode", True):  # Python would keep a .pyc that was cut short.
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def search(trials):
    evaluator = RecordedEvaluator(lambda config: 100.0 - config.stages)
    return list(run_search([PROBLEM], SearchOptions(Space.create(FIXED | {"stages": STAGES}), trials), evaluator))


def test_a_search_that_fills_the_disk_keeps_its_trials_and_resumes(caplog):
    search(3)
    with disk_full_at(trials_path(PROBLEM, H100).stat().st_size * 11 // 6), pytest.raises(StoreError, match="jsonl"):
        search(8)
    assert len(every_trial(GEMM)) == 5
    assert search(8)[0].best.config.stages == 20
    assert sorted(trial.config.stages for trial in every_trial(GEMM)) == STAGES
    assert caplog.messages == []


def test_a_table_or_an_import_that_does_not_fit_leaves_the_files_as_they_were(home):
    first, second = (record(Problem.create(64, 64, 1024, exact=exact), Config()) for exact in (False, True))
    append_trial(first)
    publish(first)
    stored = files_in(home)
    with disk_full_at(gemm_table(H100, "fp8").stat().st_size + 50):
        with pytest.raises(StoreError, match=r"fp8\.yaml"):
            publish(second)
        with pytest.raises(StoreError, match="jsonl"):
            merge([ImportBatch([second], [second])])
    assert files_in(home) == stored


@pytest.mark.parametrize("format", ["csv", "yaml", "optuna"])
def test_a_failed_export_leaves_the_file_that_it_was_to_replace(tmp_path, format):
    append_trial(record(PROBLEM, Config()))
    output, link = tmp_path / "out" / "export", tmp_path / "link"
    output.parent.mkdir()
    output.write_text("last week's")
    output.chmod(0o600)
    link.symlink_to(output)
    arguments = ["export", "--all-trials", "--format", format, "-o", str(link)]
    with disk_full_at(100):
        result = CliRunner().invoke(app, arguments)
    assert isinstance(result.exception, StoreError)
    assert [path.read_text() for path in output.parent.iterdir()] == ["last week's"]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    assert ("pointer" in output.read_text(), output.stat().st_mode & 0o777) == (True, 0o600)


def test_two_searches_and_an_import_on_one_store_lose_nothing(tmp_path, caplog):
    runs = [
        subprocess.Popen([sys.executable, "-c", SEARCH, tmp_path, own], cwd=Path(__file__).parents[1] / "support")
        for own in ("100", "200")
    ]
    imported = []
    try:
        wait_until(lambda: len(list(tmp_path.glob("ready *"))) == 2)
        (tmp_path / "go").touch()
        while any(run.poll() is None for run in runs):
            m, number = len(imported) % 6 + 1, len(imported) + 1
            imported.append(record(Problem.create(m, 64, 1024, exact=True), Config(), float(number)))
            merge([ImportBatch(imported[-1:], [])])
    finally:
        for run in runs:
            run.kill()
    assert [run.wait() for run in runs] == [0, 0]
    caplog.clear()
    trials, sizes = every_trial(GEMM), [own + m for own in (0, 100, 200) for m in range(1, 7)]
    assert set(imported) == {trial for trial in trials if trial.problem.exact}
    searched = {(trial.problem.m, trial.config.stages) for trial in trials if not trial.problem.exact}
    assert searched == {(m, stages) for m in sizes for stages in STAGES}
    assert {winner.problem.m: winner.config.stages for winner in best_records(GEMM)} == dict.fromkeys(sizes, 20)
    assert caplog.messages == []


def test_every_writer_waits_for_the_one_that_holds_the_folder():
    first, second = (record(PROBLEM, Config(stages=stages)) for stages in (2, 3))
    trials = trials_path(PROBLEM, H100)
    with ThreadPoolExecutor(3) as threads, writing(trials), writing(gemm_table(H100, "fp8")):
        jobs = (append_trial, first), (merge_trials, trials, [second]), (publish, first)
        writes = [threads.submit(*job) for job in jobs]
        assert not wait(writes, timeout=0.5).done
    assert (set(every_trial(GEMM)), best_records(GEMM)) == ({first, second}, [first])
