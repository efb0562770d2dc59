"""The times that `blocktune bench` stores."""

import json
from contextlib import nullcontext
from dataclasses import replace
from shutil import copytree
from unittest.mock import Mock

import pytest
from helpers import H100, HOME_FORMAT_1, current_versions
from typer.testing import CliRunner

from blocktune import InputError, StoreError
from blocktune.cli import app
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.operation import Versions
from blocktune.results.exchange.importer import import_paths
from blocktune.results.store.benchmarks import BenchmarkRecord, append_benchmark, benchmarks_path, every_benchmark
from blocktune.spaces.workloads.presets import TASKS
from blocktune.tuner.bench import Comparison
from blocktune.tuner.evaluators.gpu import GpuEvaluator

DECODE = Problem.create(16, 7168, 2048)
TIMES = {"cublas": 15.0, "deepgemm": 12.5, "blocktune": 10.0}
RECORD = BenchmarkRecord(
    DECODE, H100, Versions("3.6.0", "0123456789ab"), TIMES, {"deepgemm": "3 of 114688 elements are wrong"}
)


@pytest.fixture
def bench(monkeypatch):
    """Runs the command with a stand-in for the GPU, which gives these comparisons."""

    def run(comparisons, *arguments, output=("--json",)):
        monkeypatch.setattr("blocktune.tuner.workers.pool.WorkerPool", nullcontext)
        monkeypatch.setattr("blocktune.tuner.bench.run.evaluator_for", lambda *_: Mock(GpuEvaluator, gpu=H100))
        for name in ("bench_gemm", "bench_task"):
            monkeypatch.setattr(f"blocktune.tuner.bench.run.{name}", lambda *_: comparisons)
        return CliRunner().invoke(app, ["bench", "--no-tune", *output, *arguments], catch_exceptions=False)

    return run


def test_comparisons_in_format_1_open(home, caplog):
    copytree(HOME_FORMAT_1, home)
    assert every_benchmark() == [RECORD]
    assert caplog.messages == []


@pytest.mark.parametrize("part", ["", "contests", "contests/nvidia-h100-80gb-hbm3.jsonl"])
def test_an_import_brings_comparisons_once_and_ours_stay_the_latest(part):
    ours, source = replace(RECORD, us={"blocktune": 9.0}), HOME_FORMAT_1 / part
    append_benchmark(ours)
    assert [import_paths([source]).benchmarks for _ in range(2)] == [1, 0]
    assert every_benchmark() == [RECORD, ours]


def test_comparisons_of_a_newer_format_stop_an_import_before_it_stores_anything(home, tmp_path):
    theirs = copytree(HOME_FORMAT_1, tmp_path / "theirs")
    (theirs / "contests" / "nvidia-h200.jsonl").write_text('{"format": 7}\n')
    with pytest.raises(InputError, match="its format is 7"):
        import_paths([theirs])
    assert not home.exists()


def test_bench_stores_each_comparison_as_it_ends(bench):
    def interrupted():
        yield Comparison(DECODE, TIMES, imprecise=RECORD.imprecise)
        raise KeyboardInterrupt

    assert bench(interrupted(), "--shape", "16,7168,2048").exit_code != 0
    assert every_benchmark() == [BenchmarkRecord(DECODE, H100, current_versions(), TIMES, RECORD.imprecise)]


def test_a_task_stores_only_the_times_of_right_answers(bench):
    task = next(iter(TASKS))
    bench(
        [Comparison(DECODE, {}), Comparison(DECODE, {"blocktune": 1.0}, outside=3), Comparison(DECODE, TIMES)],
        "--task",
        task,
    )
    assert [(comparison.task, comparison.us) for comparison in every_benchmark()] == [(task, TIMES)]


def test_the_tables_of_every_baseline_fit_100_columns(bench):
    fp8 = dict.fromkeys(("blocktune", "cublas", "deepgemm", "unscaled_cublas", "vllm_design"), 12345.6)
    fp4 = dict.fromkeys(("blocktune", "dense_cublas", "dot_scaled", "humming"), 23456.7)
    comparisons = [
        Comparison(Problem.create(3000, 51200, 25600), fp8),
        Comparison(Problem.create(3000, 51200, 25600, "bf16xnvfp4", prepared=True), fp4),
    ]
    text = bench(
        comparisons, "--shape", "3000,51200,25600", "--dtype", "fp8", "--dtype", "bf16xnvfp4", output=()
    ).stdout
    assert max(map(len, text.splitlines())) <= 100
    # Each time is in its shape's row, and again as the mean of its set.
    assert (text.count("12345.6"), text.count("23456.7")) == (2 * len(fp8), 2 * len(fp4))


def test_sustained_means_cover_only_the_shapes_that_have_such_times(bench):
    large = Comparison(Problem.create(4096, 7168, 2048), TIMES, sustained_us={"blocktune": 200.0, "deepgemm": 210.0})
    arguments = [Comparison(DECODE, TIMES), large], "--shape", "16,7168,2048", "--shape", "4096,7168,2048"
    means = json.loads(bench(*arguments).stdout)["sustained_means"]
    assert means["given"]["deepgemm"] == pytest.approx({"us": 210, "speedup": 1.05, "shapes": 1})
    rested, sustained = bench(*arguments, output=()).stdout.split("Sustained")
    assert ("(1.25x)" in rested, "210.0 (1.05x)" in sustained, "16,7168" in sustained) == (True, True, False)


def test_bench_prints_what_it_cannot_store(bench, home):
    home.write_text("a file, where the folder should be")
    result = bench([Comparison(DECODE, TIMES)], "--shape", "16,7168,2048")
    assert result.exit_code == 0
    assert json.loads(result.stdout)["shapes"][0]["us"] == TIMES
    assert "not stored. Cannot write" in result.stderr


@pytest.mark.parametrize(
    "damage",
    [{"us": {}}, {"us": {"cublas": 0}}, {"us": {"cublas": "9"}}, {"us": 9}, {"problem": {"m": 1}}, {"gpu": "h100"}],
    ids=str,
)
def test_a_damaged_line_is_skipped_with_a_warning(damage, caplog):
    append_benchmark(RECORD)
    path = benchmarks_path(H100)
    path.write_text(json.dumps(json.loads(path.read_text()) | damage) + "\n" + path.read_text())
    assert every_benchmark() == [RECORD]
    assert caplog.messages == [f"Skipped line 1 of {path}: cut short or damaged."]


def test_a_line_that_was_cut_short_does_not_spoil_the_next(caplog):
    append_benchmark(RECORD)
    benchmarks_path(H100).write_bytes(benchmarks_path(H100).read_bytes()[:50])
    append_benchmark(RECORD)
    assert every_benchmark() == [RECORD]
    assert len(caplog.messages) == 1


def test_a_newer_format_is_refused_by_name():
    append_benchmark(RECORD)
    benchmarks_path(H100).write_text('{"format": 2}\n')
    with pytest.raises(StoreError, match=r"hbm3\.jsonl: its format is 2, and this blocktune reads format 1"):
        every_benchmark()
