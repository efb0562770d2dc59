"""An operation that is defined outside the package gets all that the GEMM gets."""

import json
import math
from pathlib import Path

import pytest
from helpers import H100, record, run_cli
from searches import RecordedEvaluator

import blocktune
from blocktune import Config
from blocktune._problems import find_operation
from blocktune.kernels.gemm.problem import Problem
from blocktune.results.exchange.writer import export_text
from blocktune.spaces.space import Space
from blocktune.spaces.workloads.files import read_shape_file
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import run_search

EXAMPLE = Path(__file__).parents[1] / "examples" / "softmax_operation.py"
PLACE, PROBLEM = f"{EXAMPLE}:SOFTMAX", {"rows": 6, "columns": 100}
SPACE = {"ROWS": [2, 4], "num_warps": [1, 2]}


def succeeds(*arguments):
    done = run_cli(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_is_searched_resumed_looked_up_exported_imported_verified_and_reported(tmp_path, monkeypatch):
    softmax = find_operation(PLACE)
    assert blocktune.search([PROBLEM], op=softmax, space=SPACE, trials=2).trials.tolist() == [2]
    first = blocktune.results.load(op="softmax")
    best = blocktune.search([PROBLEM], op=softmax, space=SPACE, trials=3).iloc[0]
    trials = blocktune.results.load(op="softmax")
    assert trials[:2].equals(first)
    assert len(trials.drop_duplicates(["ROWS", "num_warps"])) == len(trials) == 3
    assert set(trials.status) == {"ok"}

    choice = blocktune.lookup(PROBLEM, op=softmax)
    assert (choice.origin, choice.config.ROWS, choice.config.num_warps) == ("user", best.ROWS, best.num_warps)

    for name in ("all.csv", "all.yaml"):
        succeeds("export", "--all-trials", "-o", tmp_path / name)
        monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / f"home of {name}"))
        succeeds("import", tmp_path / name)
        assert blocktune.results.load(op="softmax").equals(trials)
        assert blocktune.lookup(PROBLEM, op=softmax) == choice

    [entry] = json.loads(succeeds("verify", "--op", PLACE, "--json"))["entries"]
    assert (entry["problem"], entry["verdict"]) == (PROBLEM, "ok" if entry["us"] else "compiled")
    succeeds("report", "-o", tmp_path / "report.html")
    assert str(choice.config) in (tmp_path / "report.html").read_text()


def test_a_wrong_kernel_is_never_stored(tmp_path):
    blocktune.search([{"rows": 1, "columns": 2}], op=PLACE, space={"ROWS": 1, "num_warps": 1})  # It starts workers.
    (tmp_path / "wrong_softmax.py").write_text(EXAMPLE.read_text().replace("(row < rows)", "(row < rows - 1)"))
    wrong = find_operation(f"{tmp_path}/wrong_softmax.py:SOFTMAX")
    with pytest.raises(blocktune.SearchError, match="100 of 600 elements are wrong"):
        blocktune.search([PROBLEM], op=wrong, space={"ROWS": 2, "num_warps": 1})
    assert blocktune.lookup(PROBLEM, op=wrong).origin == "model"


class Bowl(blocktune.Operation):
    """Its times rise with the distance from one point, and it has no cost model."""

    axes = dict.fromkeys("abcd", (1, 2, 4, 8, 16, 32))

    @staticmethod
    def time_of(config):
        best = {"a": 4, "b": 16, "c": 2, "d": 8}
        return 10 * math.exp(0.1 * sum(math.log2(getattr(config, axis) / value) ** 2 for axis, value in best.items()))


@pytest.mark.parametrize("seed", range(3))
def test_the_guided_sampler_finds_the_best_of_1296_configs_in_96_trials_with_no_cost_model(seed):
    op = Bowl("bowl")
    problem = op.parse_problem({"size": 1000})
    [result] = run_search([problem], SearchOptions(Space(op), 96, seed=seed), RecordedEvaluator(op.time_of))
    assert result.best.outcome.us == 10

    near = blocktune.lookup({"size": 1200}, op=op, gpu=H100.name)
    assert (near.source, near.config) == ("nearest", result.best.config)


@pytest.mark.parametrize("format", ["csv", "yaml"])
def test_an_export_that_holds_its_results_is_still_a_shape_file(format, tmp_path):
    op = Bowl("bowl")
    winners = [
        record(op.parse_problem({"m": 1}), op.parse_config({"a": 1})),
        record(Problem.create(8, 64, 256), Config()),
    ]
    (path := tmp_path / f"best.{format}").write_text(export_text([], format, winners))
    assert [workload.shape for workload in read_shape_file(path)] == [(8, 64, 256)]
