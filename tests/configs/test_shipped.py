"""The tables that come with the package, and their place between the user's and the prior."""

import os
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest
from helpers import H100, current_versions, record, sample
from simulation import SimulatedEvaluator

import blocktune
from blocktune import Config, GpuError
from blocktune.configs.table_file import best_records, publish, read_table, table_text, withdraw
from blocktune.configs.tables import SHIPPED, shipped_path
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS, gpu_at
from blocktune.kernels.grouped.op import GROUPED_GEMM
from blocktune.kernels.operation import Versions
from blocktune.results.store.trials import stored_trials
from blocktune.spaces.space import Space
from blocktune.tuner.evaluators.predicted import PredictedEvaluator
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import run_search
from blocktune.tuner.ship import ship, shipped_problems
from blocktune.tuner.workers.case import BenchmarkCase
from blocktune.tuner.workers.pool import WorkerPool

DECODE = Problem.create(16, 7168, 2048)
OURS = Config(pipeline="specialized", tile_m=16, swap=True, warp_m=1, warp_n=4, stages=6, dependent_launch=True)
THEIRS = replace(OURS, stages=7)


def table_of(gpu, dtype="fp8"):
    return shipped_path(Path(os.environ.get("BLOCKTUNE_SHIPPED", SHIPPED)), Problem.create(2, 2, 2, dtype), gpu)


def shipping(*records):
    path = table_of(records[0].gpu)
    path.parent.mkdir()
    path.write_text(table_text(records))
    return path


def lookup(problem, gpu="h100"):
    blocktune.reload()
    choice = blocktune.lookup(gpu=gpu, **problem.as_dict())
    return choice.config if choice.origin != "model" else None, choice.source, choice.origin


def test_the_users_come_first_then_the_shipped_then_the_nearest_then_the_prior():
    shipping(record(DECODE, OURS))
    publish(record(replace(DECODE, m=2), THEIRS), record(DECODE, THEIRS, source="predicted"))
    assert lookup(DECODE) == lookup(replace(DECODE, prepared=True)) == (OURS, "measured", "shipped")
    assert lookup(replace(DECODE, m=12)) == (OURS, "nearest", "shipped")
    assert "shipped, as measured for 16,7168,2048" in blocktune.lookup(12, 7168, 2048, gpu="h100").reason
    assert lookup(replace(DECODE, m=3)) == (THEIRS, "nearest", "user")
    assert lookup(replace(DECODE, m=8192)) == (None, "predicted", "model")
    publish(record(DECODE, THEIRS, gpu=replace(H100, name="NVIDIA H100 (cloud)")))
    assert lookup(DECODE) == (THEIRS, "nearest", "user")
    publish(record(DECODE, THEIRS))
    assert lookup(DECODE) == (THEIRS, "measured", "user")


def test_the_users_prediction_and_neighbour_are_not_crowded_out_by_shipped_neighbours():
    shipping(*(record(replace(DECODE, m=m), replace(OURS, pad_k=False)) for m in range(16, 40)))
    publish(record(replace(DECODE, m=12), THEIRS, source="predicted"))
    assert lookup(replace(DECODE, m=12)) == (THEIRS, "predicted", "user")
    publish(record(replace(DECODE, m=1, k=2064), THEIRS))
    assert lookup(replace(DECODE, k=2064)) == (THEIRS, "nearest", "user")


def test_a_config_that_was_withdrawn_as_wrong_does_not_come_back_as_shipped():
    shipping(record(DECODE, OURS))
    publish(record(DECODE, OURS))
    withdraw(record(DECODE, OURS))
    assert {lookup(problem)[2] for problem in (DECODE, replace(DECODE, m=12))} == {"model"}


def test_a_card_takes_its_own_table_or_else_that_of_one_like_it():
    shipping(record(DECODE, OURS))
    assert (lookup(DECODE, "h200"), lookup(DECODE, "b200")[2]) == ((OURS, "nearest", "shipped"), "model")
    shipping(record(DECODE, THEIRS, gpu=GPUS["h200"]))
    assert lookup(DECODE, "h200") == (THEIRS, "measured", "shipped")


@pytest.mark.parametrize(
    ("gpu", "table"), [("h800", "h100"), ("h100-nvl", "h100"), ("gh200", "h200"), ("h200-nvl", "h200")]
)
def test_a_gpu_with_no_table_takes_that_of_the_one_with_the_closest_memory(gpu, table):
    shipping(record(DECODE, OURS))
    shipping(record(DECODE, THEIRS, gpu=GPUS["h200"]))
    assert lookup(DECODE, gpu)[0] == lookup(DECODE, table)[0]


@pytest.mark.parametrize(
    ("triton", "kernel", "stale"),
    [("3.6.0", None, False), ("3.9.0+git1", None, False), ("3.0.0", None, True), ("3.6.0", "abc", True)],
)
def test_an_entry_is_stale_only_with_other_kernels_or_an_untested_triton(triton, kernel, stale):
    shipping(record(DECODE, OURS, versions=Versions(triton, kernel or current_versions().kernel)))
    assert blocktune.lookup(*DECODE.shape, gpu="h100").stale == stale


def test_a_prediction_in_the_shipped_folder_is_called_one():
    shipping(record(DECODE, OURS, source="predicted"))
    assert lookup(DECODE) == (OURS, "predicted", "shipped")
    assert lookup(replace(DECODE, m=8)) == (None, "predicted", "model")


def test_an_m_with_no_entry_takes_its_buckets_config_and_predicts_nothing():
    shipping(record(DECODE, OURS))
    publish(record(replace(DECODE, m=11), THEIRS))
    assert lookup(DECODE) == (OURS, "measured", "shipped")
    with patch("blocktune.configs.lookup.Predictor", side_effect=AssertionError):
        choices = {m: blocktune.lookup(m, 7168, 2048, gpu="h100") for m in range(9, 16)}
    assert (choices.pop(11).config, {choice.config for choice in choices.values()}) == (THEIRS, {OURS})
    assert (choices[9].source, choices[9].reason) == ("nearest", f"shipped, as measured for {DECODE} on {H100.name}")


def test_a_buckets_config_that_is_illegal_at_an_m_is_not_served_there():
    shipping(record(DECODE, OURS))
    with patch.object(GEMM, "why_illegal", lambda problem, config, gpu: config == OURS and problem.m == 12):
        assert lookup(replace(DECODE, m=12))[1:] == ("predicted", "model")


def test_buckets_are_few_and_narrow():
    ends = {m: DECODE.with_m(m).representative.m for m in range(1, 20_000)}
    assert all(m <= end == ends.get(end, end) and end - m < max(16, m / 4) for m, end in ends.items())
    assert len({ends[m] for m in range(1, 4097)}) == 53


@pytest.mark.parametrize("folder", ["missing", "home", "home/configs/nvidia-h100-80gb-hbm3"])
def test_a_mistyped_folder_loses_no_table(monkeypatch, tmp_path, caplog, folder):
    publish(record(Problem.create(1, 64, 64, "bf8"), Config()))
    monkeypatch.setenv("BLOCKTUNE_SHIPPED", str(tmp_path / folder))
    assert lookup(DECODE)[1:] == lookup(replace(DECODE, m=32))[1:] == ("measured", "shipped")
    assert ["no folder of tables" in message for message in caplog.messages] == [True]


def test_a_damaged_table_gets_one_warning_and_the_next_source_serves(caplog):
    path = shipping(record(DECODE, OURS))
    path.write_text("entries: [")
    assert {blocktune.lookup(m, 7168, 2048, gpu="h100").origin for m in (1, 16)} == {"model"}
    assert [str(path) in message for message in caplog.messages] == [True]


def test_shipping_writes_the_winners_and_a_later_search_starts_from_them(monkeypatch, tmp_path):
    evaluator = SimulatedEvaluator(Space.create(), DECODE.kind)
    ship([DECODE, replace(DECODE, m=512)], evaluator)
    shipped = read_table(table_of(H100), GEMM)
    assert set(shipped) == set(best_records(GEMM))
    monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / "another"))
    list(run_search([shipped[1].problem], SearchOptions(Space.create(), trials=1), evaluator))
    assert [trial.config for trial in stored_trials(shipped[1].problem, H100)] == [shipped[1].config]


def test_nothing_is_shipped_unmeasured():
    with WorkerPool() as workers, pytest.raises(GpuError, match="no GPU"):
        ship([DECODE], PredictedEvaluator(workers, H100))


@pytest.mark.parametrize("op", [GEMM, GROUPED_GEMM])
@pytest.mark.parametrize("gpu", ["h100", "h200"])
def test_the_real_tables_are_whole_and_of_these_kernels(monkeypatch, caplog, gpu, op):
    monkeypatch.delenv("BLOCKTUNE_SHIPPED")
    problems = [problem for problem in shipped_problems() if problem.op is op]
    paths = {shipped_path(SHIPPED, problem, GPUS[gpu]) for problem in problems}
    entries = [entry for path in paths for entry in read_table(path, op)]
    assert {entry.problem for entry in entries} == set(problems)
    assert {(entry.source, entry.versions.kernel) for entry in entries} == {("measured", op.kernel_version)}
    assert all(entry.config.weight_layout == op.weight_layout(entry.problem, entry.gpu) for entry in entries)
    choices = [blocktune.lookup(problem.as_dict(), gpu=gpu, op=op) for problem in problems]
    assert {(choice.origin, choice.stale) for choice in choices} == {("shipped", False)}
    assert caplog.messages == []


@pytest.mark.gpu
@pytest.mark.parametrize("at", range(0, len(shipped_problems()), 29))
def test_shipped_configs_are_right_on_this_card(monkeypatch, at):
    monkeypatch.delenv("BLOCKTUNE_SHIPPED")
    problem = shipped_problems()[at]
    choice = blocktune.lookup(problem.as_dict(), op=problem.op)
    assert choice.origin == "shipped"
    if problem.op is GEMM:
        case = sample(**problem.as_dict(), device="cuda")
        assert case.mismatch(case.gemm()) is None
    else:
        assert BenchmarkCase(problem, gpu_at(0)).evaluate([choice.config], 1)[0].ok


@pytest.mark.parametrize("tokens", [1, 100, 128, 5000])
def test_an_untuned_expert_layer_runs_the_specialized_kernel(monkeypatch, tokens):
    for origin in ("model", "shipped"):
        choices = blocktune.lookup(tokens, experts=(256, 8, 3072, 1536), gpu="h100")
        assert {(choice.config.pipeline, choice.origin) for choice in choices} == {("specialized", origin)}
        monkeypatch.delenv("BLOCKTUNE_SHIPPED", raising=False)
        blocktune.reload()
