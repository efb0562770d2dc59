"""The report's figures, and its command."""

import subprocess
import sys
from dataclasses import replace

import pytest
from helpers import H100, current_versions, failed, record, run_cli

from blocktune import Config
from blocktune.configs.records import PREDICTED, Status
from blocktune.configs.table_file import best_records, publish
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS
from blocktune.kernels.operation import Versions
from blocktune.results.report import searches
from blocktune.results.report.views import MAX_CAUSES, views_of
from blocktune.results.store.benchmarks import BenchmarkRecord, append_benchmark, every_benchmark
from blocktune.results.store.trials import append_trial, every_trial

DECODE = Problem.create(16, 7168, 2048)
OLD = Versions("3.5.0", "0123456789ab")


def stored_views():
    return views_of(every_trial(GEMM), best_records(GEMM), every_benchmark())


def tried(us, problem=DECODE, **axes):
    append_trial(record(problem, Config(**axes), us))


def store_failure(status, detail, problem=DECODE, **axes):
    append_trial(failed(record(problem, Config(**axes)), status, detail))


def only_row():
    [view] = stored_views()
    [row] = view["rows"]
    return row


def test_times_that_do_not_compare_stay_apart():
    append_trial(record(DECODE, Config(), 1.0, versions=OLD))
    append_trial(record(DECODE, Config(), 2.0, gpu=GPUS["h200"]))
    tried(3.0, replace(DECODE, exact=True))
    append_trial(record(DECODE, Config(), 4.0, source=PREDICTED))
    tried(5.0)
    tried(6.0, replace(DECODE, batch=2))
    append_benchmark(BenchmarkRecord(DECODE, H100, OLD, {"cublas": 7.0}))
    append_benchmark(BenchmarkRecord(DECODE, H100, current_versions(), {"blocktune": 8.0}, task="some_task"))

    views = stored_views()
    times = {
        (view["gpu"], view["kind"], view["current"]): [
            (row["measured"], row["us"], *(timing["us"] for timing in row["benchmark"])) for row in view["rows"]
        ]
        for view in views
    }
    assert times == {
        (H100.name, "fp8", True): [(True, 5.0), (False, 4.0), (True, 6.0)],
        (H100.name, "fp8", False): [(True, 1.0, 7.0)],
        (H100.name, "fp8 exact=True", True): [(True, 3.0)],
        (H100.name, "fp8, task some_task", True): [(True, None, 8.0)],
        ("NVIDIA H200", "fp8", True): [(True, 2.0)],
    }
    assert (len(views[0]["rows"]), views[-1]["versions"]) == (3, "Triton 3.5.0, kernel 0123456789ab")


def test_the_table_names_the_best_and_without_one_the_fastest_trial_does():
    tried(10.0, stages=2)
    tried(9.0, stages=4)
    assert [only_row()[name] for name in ("config", "us", "inTable")] == [str(Config(stages=4)), 9.0, False]
    publish(record(DECODE, Config(stages=2), 9.5))
    assert [only_row()[name] for name in ("config", "us", "inTable")] == [str(Config(stages=2)), 9.5, True]


def test_the_last_benchmark_counts():
    for us in (5.0, 6.0):
        append_benchmark(BenchmarkRecord(DECODE, H100, OLD, {"humming": us}, {"humming": "2 elements are wrong"}))
    assert only_row()["benchmark"] == [{"name": "humming", "us": 6.0, "imprecise": True}]


def test_a_config_keeps_its_first_place_and_its_last_outcome():
    for stages, us in enumerate([12.0, 1.0, 13.0, 10.0], 1):
        tried(us, stages=stages)
    store_failure(Status.WRONG_ANSWER, "", stages=2)
    tried(11.0, stages=1)
    row = only_row()
    assert (row["trials"], row["us"], row["failed"]) == (4, 10.0, [("wrong_answer", 1)])
    assert row["dots"] == [(1, 11.0), (3, 13.0), (4, 10.0)]
    assert row["improvements"] == [(1, 11.0), (4, 10.0)]


def test_a_long_search_loses_dots_but_no_improvement(monkeypatch):
    monkeypatch.setattr(searches, "MAX_DOTS", 4)
    for number in range(1, 11):
        tried(20.0 - number, group_m=number)
    assert (len(only_row()["dots"]), len(only_row()["improvements"])) == (4, 10)


def test_tiles_and_axes_are_judged_by_their_best_trials():
    tried(10.0)
    tried(11.0, stages=4)
    tried(20.0, tile_m=128)
    tried(90.0, tile_m=128, stages=4)
    tried(30.0, tile_m=256, warp_m=8)
    tried(50.0, pipeline="tma", split_k=2)
    row = only_row()
    assert row["tiles"] == [(64, 64, 10.0, 3), (128, 64, 20.0, 2), (256, 64, 30.0, 1)]
    assert dict(row["axisCosts"]) == {"stages": 1.1, "tile_m": 2.5, "warps": 3.0, "pipeline": 5.0}


def test_failures_that_differ_only_in_numbers_have_one_cause():
    store_failure(Status.CRASH, "The worker process died.")
    store_failure(Status.INVALID, "it needs 240000 bytes", stages=8)
    store_failure(Status.INVALID, "it needs 270000 bytes", stages=9)
    store_failure(Status.INVALID, "it needs 270000 bytes", replace(DECODE, m=32), stages=9)
    assert [tuple(cause.values()) for cause in stored_views()[0]["causes"]] == [
        ("invalid", True, 3, 2, "it needs 240000 bytes"),
        ("crash", True, 1, 1, "The worker process died."),
    ]


def test_rare_causes_are_counted_and_not_listed():
    for number in range(1, MAX_CAUSES + 4):
        store_failure(Status.CRASH, "x" * number, group_m=number)
    [view] = stored_views()
    assert (len(view["causes"]), view["moreCauses"]) == (MAX_CAUSES, 3)


def test_the_roof_is_that_of_the_gpu_and_the_dtype():
    tried(10.0)
    tried(10.0, Problem.create(16, 7168, 2048, "bf16xmxfp4"))
    append_trial(record(DECODE, Config(), gpu=replace(H100, name="Unheard of")))
    roofs = {(view["gpu"], view["kind"]): view["roof"] for view in stored_views()}
    # The data sheet's dense TFLOP/s and TB/s.
    assert roofs[H100.name, "fp8"] == pytest.approx({"flopsPerUs": 1979e6, "bytesPerUs": 3.35e6}, rel=0.1)
    assert roofs[H100.name, "bf16xmxfp4"]["flopsPerUs"] == pytest.approx(989e6, rel=0.1)
    assert roofs["Unheard of", "fp8"] == roofs[H100.name, "fp8"]


def test_an_empty_store_gives_a_page_that_says_so(tmp_path):
    page = tmp_path / "new folder" / "report.html"
    result = run_cli("report", "-o", page)
    assert (result.returncode, result.stdout) == (0, f"{page}\n")
    assert "no results" in result.stderr
    assert "no results" in page.read_text()


def test_an_output_that_cannot_be_written_is_named(tmp_path):
    result = run_cli("report", "-o", tmp_path)
    assert (result.returncode, result.stderr) == (1, f"Error: Cannot write {tmp_path}: Is a directory.\n")


def test_only_the_report_loads_the_plotting_library():
    program = """
import sys, blocktune, blocktune.cli
blocktune.gemm, blocktune.results
print([name for name in ("optuna", "pandas", "plotly") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-P", "-c", program], text=True).strip() == "[]"
