"""`blocktune verify`, mostly against the workers of `faulty_jobs`: a config takes 100 µs less its stages."""

import json
import math
from dataclasses import replace

import pytest
import yaml
from helpers import H100, current_versions, gemm_table, record, run_cli
from searches import FIXED
from typer.testing import CliRunner

import blocktune
from blocktune import Config, GpuError, InputError
from blocktune.cli import app
from blocktune.configs.records import MEASURED, PREDICTED, Outcome, Status
from blocktune.configs.table_file import best_records, publish
from blocktune.kernels.errors import TooLargeError
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS
from blocktune.kernels.operation import Versions
from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM
from blocktune.results.exchange.merge import ImportBatch, merge
from blocktune.results.store.trials import every_trial
from blocktune.tuner.verify import Verification

OLD = Versions("3.0.0", "old")


def entry(stages, us=None, **fields):
    problem, config = Problem.create(stages, 64, 1024), Config(**FIXED | {"stages": stages})
    return record(problem, config, us or 100.0 - stages, **{"versions": OLD} | fields)


def found(stages):
    return blocktune.lookup(stages, 64, 1024, gpu="h100")


def verdicts(report):
    return {row["problem"] and row["problem"]["m"]: row["verdict"] for row in report["entries"]}


@pytest.fixture
def verify(monkeypatch):
    monkeypatch.setattr("blocktune.tuner.workers.pool.JOBS", "faulty_jobs")

    def run(*flags, faults=()):
        monkeypatch.setenv("FAULTS", json.dumps(dict(faults)))
        result = CliRunner().invoke(app, ["verify", *flags], catch_exceptions=False)
        return result.exit_code, json.loads(result.stdout) if "--json" in flags else result.stdout

    return run


class ScriptedEvaluator:
    """Answers with the times, outcomes and errors that it was given for each m."""

    gpu = H100

    def __init__(self, answers):
        self.answers, self.source, self.calls = answers, MEASURED, []

    def precompile(self, problem, config):
        self.calls.append(("precompile", problem.m))

    def evaluate(self, problem, config, cutoff_us=math.inf):
        self.calls.append(("evaluate", problem.m))
        answer = self.answers[problem.m].pop(0)
        answer = answer() if callable(answer) else answer
        if isinstance(answer, Exception):
            raise answer
        return answer if isinstance(answer, Outcome) else Outcome(Status.OK, answer)

    def rebenchmark(self, problem, configs):
        return [self.evaluate(problem, config) for config in configs]


def verified(evaluator, threshold=0.1, op=GEMM):
    verification = Verification(evaluator, threshold, op)
    verification.run()
    return [finding.verdict for finding in verification.findings]


def test_what_broke_or_slowed_is_listed_and_the_rest_is_renewed(verify):
    other_gpu = entry(13, gpu=GPUS["b200"])
    publish(entry(13, 85.0), entry(14, 50.0), entry(15), entry(16), entry(17), entry(18, 1.0, source=PREDICTED))
    publish(other_gpu)
    status, report = verify("--json", faults={15: "wrong", 16: "segfault", 17: "compiler error"})
    assert (status, report["timed"]) == (1, True)
    assert verdicts(report) == {13: "ok", 14: "slower", 15: "broken", 16: "broken", 17: "broken", 18: "ok"}
    renewed = entry(13, 87.0, versions=current_versions())
    still_predicted = entry(18, 1.0, source=PREDICTED, versions=current_versions())
    assert set(best_records(GEMM)) == {renewed, entry(14, 50.0), entry(16), entry(17), still_predicted, other_gpu}
    assert (found(13).stale, found(14).stale) == (False, True)
    assert found(15).config.stages != 15

    [loss] = merge([ImportBatch([], [entry(15)])]).losses
    assert loss.reason == "it has given a wrong answer"


def test_retuning_replaces_slow_wrong_and_illegal_entries(verify):
    publish(entry(13), entry(14, 50.0), entry(15), replace(entry(16), config=Config(tile_m=48)))
    status, text = verify("--retune", faults={15: "wrong"})
    assert status == 0
    assert text.count("tuned again") == 3
    assert all(words in " ".join(text.split()) for words in ("72% slower", "withdrawn", "cannot run"))
    status, report = verify("--json", faults={15: "wrong"})
    assert (status, verdicts(report)) == (0, dict.fromkeys([13, 14, 15, 16], "ok"))
    assert {(found(m).source, found(m).stale) for m in (13, 14, 15, 16)} == {("measured", False)}


def test_damage_is_broken_and_left_for_its_owner():
    publish(entry(13), entry(14))
    document = yaml.safe_load(gemm_table(H100, "fp8").read_text())
    document["entries"][1]["problem"] = "lost"
    gemm_table(H100, "fp8").write_text(yaml.dump(document))
    gemm_table(H100, "mxfp4").write_text("entries: [")
    assert verified(ScriptedEvaluator({13: [87.0]})) == ["ok", "broken", "broken"]
    assert "lost" in gemm_table(H100, "fp8").read_text()
    assert gemm_table(H100, "mxfp4").read_text() == "entries: ["


def test_all_compile_ahead_and_only_a_winner_that_is_slow_each_time_has_slowed():
    publish(entry(13, 10.0), entry(14, 10.0), entry(15, 10.0))
    evaluator = ScriptedEvaluator({13: [12.0, 11.9, 10.2], 14: [12.0, 12.5, 11.5], 15: [10.9]})
    assert verified(evaluator) == ["ok", "slower", "ok"]
    assert evaluator.calls == [("precompile", m) for m in (13, 14, 15)] + [
        ("evaluate", m) for m in (13, 14, 15, 13, 14, 13, 14)
    ]
    assert verified(ScriptedEvaluator({13: [10.2], 14: [12.0], 15: [10.9]}), threshold=0.25) == ["ok"] * 3


def test_small_losses_add_up_until_they_are_seen():
    publish(entry(13, 10.0, versions=current_versions()))
    assert verified(ScriptedEvaluator({13: [10.8]})) == ["ok"]
    assert verified(ScriptedEvaluator({13: [11.6] * 3})) == ["slower"]


@pytest.mark.parametrize("error", [GpuError, TooLargeError])
def test_a_lost_or_full_gpu_blames_no_entry_and_keeps_what_was_renewed(error):
    publish(entry(13), entry(14))
    with pytest.raises(error):
        verified(ScriptedEvaluator({13: [87.0], 14: [error("no luck")]}))
    assert [(found(m).config.stages, found(m).stale) for m in (13, 14)] == [(13, False), (14, True)]


def test_a_failure_is_a_trial_until_the_winner_passes_again():
    publish(entry(13))
    for answer in (Outcome(Status.CRASH), 87.0, 87.0):
        verified(ScriptedEvaluator({13: [answer]}))
    assert [trial.outcome.status for trial in every_trial(GEMM)] == ["crash", "ok"]


@pytest.mark.parametrize("answer", [87.0, Outcome(Status.WRONG_ANSWER)])
def test_a_winner_that_a_search_stores_meanwhile_stays(answer):
    newer = replace(entry(20, versions=current_versions()), problem=entry(13).problem)
    publish(entry(13))
    verified(ScriptedEvaluator({13: [lambda: publish(newer) or answer]}))
    assert best_records(GEMM) == [newer]


def engine_entry(stages, kernel="design-0"):
    ours = entry(stages, versions=Versions("3.0.0", kernel))
    return replace(ours, problem=VLLM_GEMM.problem_like(ours.problem, H100), config=VllmConfig(num_stages=stages))


def test_the_engines_winners_are_verified_on_the_kernel_that_they_are_for():
    publish(engine_entry(13), other := engine_entry(14, "vllm-0"), entry(15))
    assert verified(ScriptedEvaluator({13: [87.0]}), op=VLLM_GEMM) == ["ok", "unchecked"]
    assert {r.problem.m: r.versions for r in best_records(VLLM_GEMM)} == {13: VLLM_GEMM.versions(), 14: other.versions}


def test_plain_verify_covers_the_engines_tables(verify):
    publish(entry(13), engine_entry(14), engine_entry(15))
    assert verdicts(verify("--json", "--target", "vllm")[1]) == {14: "ok", 15: "ok"}
    status, text = verify(faults={15: "wrong"})
    assert (status, "15,64,1024 fp8 (--target vllm)" in text, "2 ok, 1 broken" in text) == (1, True, True)


def test_with_no_such_gpu_winners_are_compiled_and_no_measurement_is_renewed():
    gpu, config = GPUS["l40s"], Config(tile_m=16, tile_n=32, stages=2)
    measured, predicted = (
        record(Problem.create(m, 64, 256), config, 5.0, source, gpu, OLD)
        for m, source in ((16, MEASURED), (32, PREDICTED))
    )
    publish(measured, predicted)
    result = run_cli("verify", "--gpu", "l40s", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["timed"], verdicts(report)) == (0, False, {16: "compiled", 32: "compiled"})
    assert [row["us"] for row in report["entries"]] == [None, None]
    assert "nothing is timed" in result.stderr
    assert best_records(GEMM) == [measured, replace(predicted, versions=current_versions())]
    assert every_trial(GEMM) == []


@pytest.mark.parametrize("threshold", ["-1", "nan"])
def test_a_threshold_is_a_percentage(verify, threshold):
    with pytest.raises(InputError, match="expected a percentage"):
        verify(f"--threshold={threshold}")


@pytest.mark.gpu
def test_a_real_gpu_renews_a_good_winner_and_retunes_a_slow_one():
    blocktune.search(["16,1024,1024", "32,1024,1024"], trials=2)
    good, slow = best_records(GEMM)
    publish(replace(good, versions=OLD), replace(slow, outcome=Outcome(Status.OK, slow.outcome.us / 3)))
    result = run_cli("verify", "--threshold", 50, "--json")
    assert result.returncode == 1, result.stderr
    assert verdicts(json.loads(result.stdout)) == {good.problem.m: "ok", slow.problem.m: "slower"}
    assert run_cli("verify", "--threshold", 50, "--retune").returncode == 0
    assert {winner.versions for winner in best_records(GEMM)} == {current_versions()}
    assert min(winner.outcome.us for winner in best_records(GEMM)) > slow.outcome.us / 2
