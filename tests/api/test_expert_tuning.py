"""Expert layers in a search, in `lookup`, in shape files and in stored results."""

import json
import shlex
from dataclasses import replace

import pytest
from helpers import H100, record
from typer.testing import CliRunner

import blocktune
from blocktune import Config, InputError
from blocktune._gemm.dispatch import search_command
from blocktune._problems import asked_problems, typed_problems
from blocktune.cli import app
from blocktune.configs.table_file import best_records, publish
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.grouped.op import GROUPED_GEMM
from blocktune.kernels.grouped.problem import ExpertLayer, GroupedProblem
from blocktune.results.store.trials import every_trial

LAYER = ExpertLayer(8, 2, 256, 128)
MODEL = {"model_type": "qwen3_moe", "num_hidden_layers": 1, "hidden_size": 256, "num_attention_heads": 4}
MODEL |= {"num_key_value_heads": 4, "num_experts": 8, "num_experts_per_tok": 2, "moe_intermediate_size": 128}


def run(command):
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def asked(shapes=(), dtype=None, task=None, **keywords):
    return asked_problems(shapes, dtype, task, **keywords)


@pytest.mark.parametrize("given", ["8,2,256,128", " 8 x 2 x 256 x 128", (8, 2, 256, 128), ["8,2,256,128"] * 2])
def test_a_layer_stands_for_the_problems_that_moe_runs(given):
    assert asked(experts=given, m=16) == list(LAYER.problems(16))


def test_the_default_token_counts_and_the_layers_settings():
    layer = ExpertLayer(8, 2, 256, 128, "bf16xmxfp4", "gpt_oss", bias=True, ep=4)
    found = asked(dtype="bf16xmxfp4", experts="8,2,256,128", activation="gpt_oss", bias=True, ep=4)
    counts = 1, 4, 16, 64, 128, 512, 1024, 4096, 8192
    assert found == [layer.problems(tokens)[at] for at in (0, 1) for tokens in counts]
    both = asked(["4,64,128"], experts="8,2,256,128", m=4, prepared=True)
    assert both == [Problem.create(4, 64, 128, prepared=True), *LAYER.problems(4)]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"experts": "8,2,256"}, "expected four whole numbers"),
        ({"experts": 8}, "expected four whole numbers"),
        ({"experts": "8,0,256,128"}, "top_k is 0"),
        ({"experts": "2,8,256,128"}, "top_k is 8, expected at most the number of experts"),
        ({"experts": "2048,2,256,128"}, "at most 1,024"),
        ({"dtype": "mxfp8"}, "dtype of experts is 'mxfp8'"),
        ({"ep": 16}, "ep is 16"),
        ({"tp": 2}, "tp is given without a model"),
        ({"prepared": True}, "prepared is given for an expert layer"),
        ({"task": "fp8_mm"}, "beside a task"),
        ({"experts": None, "shapes": "1,8,8", "ep": 2}, "ep is given without a model or experts"),
    ],
)
def test_refusals(keywords, message):
    with pytest.raises(InputError, match=message):
        asked(**{"experts": "8,2,256,128"} | keywords)


def test_lookup_gives_both_configs_of_a_layer():
    down = LAYER.problems(16)[1]
    publish(record(down, Config(stages=2, group_m=8), 5.0))
    first, second = blocktune.lookup(16, experts=(8, 2, 256, 128), gpu="h100")
    assert (first.source, second.source, second.config) == ("predicted", "measured", Config(stages=2, group_m=8))
    assert f"{down} on {H100.name}\n{second.config}\nmeasured" in run("lookup --experts 8,2,256,128 --m 16 --gpu h100")
    found = json.loads(run("lookup --experts 8,2,256,128 --m 16 --gpu h100 --json"))
    assert [(each["layer"], each["source"]) for each in found["problems"]] == [
        ("expert_gate_up", "predicted"),
        ("expert_down", "measured"),
    ]
    with pytest.raises(InputError, match="beside n, k or op"):
        blocktune.lookup(16, 256, 256, experts=(8, 2, 256, 128))
    with pytest.raises(InputError, match="lacks a size"):
        blocktune.lookup({"experts": 8}, op="grouped_gemm")


def test_the_listing_reads_back_as_the_same_problems(tmp_path):
    flags = "--shape 4,64,128 --experts 64,2,256,128 --ep 2 --m 1,64 --dtype bf16xnvfp4 --bias"
    (file := tmp_path / "shapes.csv").write_text(run(f"shapes {flags}"))
    assert asked(file) == asked(["4,64,128"], "bf16xnvfp4", experts="64,2,256,128", ep=2, m=[1, 64], bias=True)
    assert asked(file, prepared=True)[1:] == asked(file)[1:]


def test_a_column_of_experts_is_read_only_in_a_grouped_row(tmp_path):
    (file := tmp_path / "shapes.csv").write_text("m,n,k,op,experts\n4,64,128,,8\n4,64,128,grouped_gemm,8\n")
    assert asked(file) == [Problem.create(4, 64, 128), GroupedProblem.create(4, 64, 128, experts=8)]
    file.write_text("m,n,k,op\n4,64,128,grouped_gemm\n")
    with pytest.raises(InputError, match="line 2, experts is missing"):
        asked(file)


def test_a_warning_names_a_command_that_tunes_the_problem():
    gate_up, down = replace(LAYER, dtype="bf16xmxfp4", activation="gpt_oss", bias=True, ep=2).problems(16)
    listed = run(search_command(gate_up).replace("blocktune search", "lookup --json"))
    assert [each["problem"] for each in json.loads(listed)["problems"]] == [gate_up.as_dict(), down.as_dict()]
    assert typed_problems(GROUPED_GEMM, shlex.split(search_command(down))[-1]) == [down]


def test_a_models_dense_and_expert_layers_are_tuned_shared_and_reported(tmp_path, home, monkeypatch):
    monkeypatch.setattr("blocktune.tuner.workers.pool.JOBS", "faulty_jobs")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.json").write_text(json.dumps(MODEL))
    run("search --model config.json --tp 2 --ep 2 --m 1,32 --trials 1 --gpu h100")
    grouped = {problem for tokens in (1, 32) for problem in replace(LAYER, ep=2).problems(tokens)}
    assert {winner.problem for winner in best_records(GROUPED_GEMM)} == grouped
    assert len(best_records(GEMM)) == 4
    run("verify --op grouped_gemm")
    run("report -o report.html")
    assert "grouped_gemm fp8" in (tmp_path / "report.html").read_text()
    assert set(blocktune.results.load("grouped_gemm").experts) == {4}

    stored = set(best_records(GROUPED_GEMM)), set(every_trial(GROUPED_GEMM))
    for name in ("all.csv", "all.yaml"):
        run(f"export --all-trials -o {name}")
        assert grouped < set(asked(name))
    for number, source in enumerate(("all.csv", "all.yaml", home)):
        monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / f"home{number}"))
        run(f"import {source}")
        assert (set(best_records(GROUPED_GEMM)), set(every_trial(GROUPED_GEMM))) == stored


def test_the_function_returns_a_row_for_each_problem(monkeypatch):
    monkeypatch.setattr("blocktune.tuner.workers.pool.JOBS", "faulty_jobs")
    rows = blocktune.search(experts=(8, 2, 256, 128), m=16, trials=1, gpu="h100")
    assert rows[["m", "n", "k", "experts"]].to_numpy().tolist() == [[32, 256, 256, 8], [32, 256, 128, 8]]
