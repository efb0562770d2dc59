"""The commands, run as a user runs them."""

import io
import json
from dataclasses import replace

import pandas as pd
import pytest
import torch
import yaml
from helpers import H100, failed, files_in, record, run_cli, sample
from typer.testing import CliRunner

import blocktune
from blocktune import Config
from blocktune.cli import app
from blocktune.cli.bench import _groups
from blocktune.configs.table_file import publish
from blocktune.kernels.gemm.config import AXES
from blocktune.kernels.gemm.problem import PROBLEM_FIELDS, Problem
from blocktune.results.store.trials import append_trial


def output_of(*arguments):
    result = run_cli(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_search_for_an_absent_gpu_predicts_stores_resumes_and_is_found(tmp_path):
    problem = "--shape", "100,576,1024", "--dtype", "fp8", "--gpu", "l40s"
    table = output_of("search", *problem, "--trials", 2)
    assert all(word in table for word in ("best config", "µs", "TFLOP/s", "GB/s", "vs untuned", "predicted"))
    assert "\x1b" not in table
    assert max(map(len, table.splitlines())) <= 100
    assert " ".join(table.split()).endswith(output_of("lookup", *problem).splitlines()[1])

    output_of("search", *problem, "--trials", 3)
    output_of("export", "--format", "csv", "--all-trials", "-o", tmp_path / "new folder" / "trials.csv")
    trials = pd.read_csv(tmp_path / "new folder" / "trials.csv")
    assert {*PROBLEM_FIELDS, "gpu", *AXES, "status", "source", "us", "triton", "kernel"} <= set(trials)
    assert len(trials) == len(trials.drop_duplicates(list(AXES))) == 3
    assert set(trials.source) == {"predicted"}

    [best] = yaml.safe_load(output_of("export", "--format", "yaml"))["results"]
    found = json.loads(output_of("lookup", *problem, "--json"))
    assert (found["source"], found["origin"], found["stale"]) == ("predicted", "user", False)
    assert found["config"] == {axis: best[axis] for axis in AXES}
    assert best["us"] == trials.us.min()


def test_search_from_python_gives_a_row_for_each_shape():
    rows = blocktune.search([(16, 256, 512), "64,256,512"], "bf16xmxfp4", trials=1, space={"pipeline": "pointer"})
    assert rows[["m", "dtype", "pipeline", "status", "trials"]].to_numpy().tolist() == [
        [m, "bf16xmxfp4", "pointer", "ok", 1] for m in (16, 64)
    ]


def test_a_shape_on_which_the_candidates_spill_still_gets_a_prediction():
    space = {"pipeline": "pointer", "tile_m": 128, "tile_n": 64, "tile_k": 128, "warp_m": 4, "swap": False}
    [row] = blocktune.search("3000,2880,2882", trials=1, space=space, gpu="l40s").to_dict("records")
    assert (row["status"], row["source"]) == ("ok", "predicted")
    assert "spills" in row["detail"]


def test_check_only_says_what_it_checked(home):
    arguments = "--shape", "64,256,512", "--gpu", "l40s", "--check-only", "--trials", 2
    assert output_of("search", *arguments).splitlines()[-1].startswith("2 configs: ")
    assert not home.exists()


def test_space_counts_and_normalizes(tmp_path):
    (tmp_path / "space.yaml").write_text("pipeline: tma\ntile_m: [64, 128, 256]\nstages: {min: 3, max: 6, step: 1}\n")
    arguments = "space", "--shape", "512,512,512", "--space", tmp_path / "space.yaml", "--gpu", "h100"
    summary = json.loads(output_of(*arguments, "--json"))
    assert summary["axes"]["tile_m"] == {"values": [64, 128, 256], "normalized": [0, 1 / 3, 1]}
    assert summary["rejected"]["the stages do not fit shared memory"] > 0
    assert f"{summary['legal']} legal points" in output_of(*arguments)


def test_every_setting_is_a_flag():
    flags = "--batch 2 --quant b --group-n 4 --group-k 64 --out-dtype fp16 --fnuz --layout cr --prepared --exact"
    found = json.loads(output_of("lookup", "--shape", "8,16,128", "--gpu", "h100", "--json", *flags.split()))
    assert list(found["problem"].values())[4:] == [2, "b", 4, 64, "fp16", True, "cr", True, True, False, False, "none"]
    found = json.loads(
        output_of("lookup", "--shape", "8,16,128", "--json", "--float-input", "--bias", "--activation=gelu")
    )
    assert list(found["problem"].values())[-3:] == [True, True, "gelu"]


def test_text_stays_text_in_a_spreadsheet():
    trial = record(Problem.create(8, 8, 128), Config(), gpu=replace(H100, name="=cmd()"))
    append_trial(failed(trial, detail='@SUM(1,"2")'))
    [row] = pd.read_csv(io.StringIO(output_of("export", "--all-trials"))).to_dict("records")
    assert (row["gpu"], row["detail"], row["status"]) == ("'=cmd()", '\'@SUM(1,"2")', "crash")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("search", "No shape is given"),
        ("search --shape 8,16", "expected three whole numbers"),
        ("search --shape=-8,16,32", "m is -8"),
        ("search --shape 0,16,32", "nothing to multiply"),
        ("search --shape 8,16,32 --dtype fp9", "dtype is 'fp9', expected one of fp8"),
        ("search --shape 8,16,33 --dtype mxfp4", "k is 33, expected an even number"),
        ("search --shape 8,16,32 --shape 900000,900000,128", "too large"),
        ("search --shape 8,16,32 --trials 0", "trials is 0"),
        ("search --shape 8,16,32 --time soon", "time is 'soon'"),
        ("search --shape 8,16,32 --space missing.yaml", "Cannot read the space file missing.yaml"),
        ("search --shape 8,16,32 --tier hourly", "tier is 'hourly'"),
        ("search --task sort", "task is 'sort'"),
        ("lookup --shape 8,16,32 --gpu tpu", "gpu is 'tpu'"),
        ("export --format xml", "format is 'xml'"),
        ("search --shape 8,16,32 --target tgi", "target is 'tgi'"),
        ("export --format vllm -o tuned", "only those of other kernels"),
        ("export --format sglang", "expected a folder for them"),
        ("import missing.json", "no such file or folder"),
        ("export -o /", "Cannot write /"),
        ("bench --set huge", "set is 'huge'"),
    ],
)
def test_bad_input_gets_one_sentence_and_changes_nothing(home, tmp_path, monkeypatch, command, message):
    monkeypatch.chdir(tmp_path)
    publish(record(Problem.create(8, 8, 128), Config()))
    before = files_in(home)
    result = CliRunner().invoke(app, command.split())
    assert isinstance(result.exception, blocktune.BlocktuneError)
    [line] = str(result.exception).splitlines()
    assert message in line
    assert (result.output, files_in(home)) == ("", before)


def test_a_process_prints_bad_input_as_one_line_and_exits_with_2():
    result = run_cli("search", "--shape", "8,16")
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout, line.startswith("Error: ")) == (2, "", True)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine with no GPU")
def test_bench_refuses_to_guess():
    result = run_cli("bench")
    assert (result.returncode, result.stdout) == (1, "")
    assert "needs a GPU" in result.stderr


@pytest.mark.gpu
def test_gemm_uses_what_the_search_measured(caplog):
    [row] = blocktune.search("24,1032,1040", trials=4).to_dict("records")
    found = blocktune.lookup(24, 1032, 1040)
    assert (row["source"], row["failed"], found.source) == ("measured", 0, "measured")
    assert found.config.as_dict() == {axis: row[axis] for axis in AXES}
    case = sample(24, 1032, 1040, device="cuda")
    assert case.mismatch(case.gemm()) is None
    assert caplog.messages == []


def test_the_benchmark_takes_sets_shapes_and_files_for_each_dtype(tmp_path):
    (tmp_path / "shapes.csv").write_text("m,n,k\n8,64,128\n")
    groups = _groups(["fp4"], ["4,64,128", str(tmp_path / "shapes.csv")], [])
    assert list(groups) == ["fp4 bf16xmxfp4", "fp4 bf16xnvfp4", "fp4 mxfp4", "fp4 nvfp4", "given"]
    assert [str(problem) for problem in groups["given"]] == ["4,64,128 fp8", "8,64,128 fp8"]
    assert {(problem.dtype, problem.prepared) for problem in groups["fp4 nvfp4"]} == {("nvfp4", True)}
    assert {name: len(problems) for name, problems in _groups([], [], []).items()} == {
        "prefill": 18,
        "mid": 9,
        "decode": 12,
    }
