"""What a search of the engines' expert kernel takes, and its files. tests/engines has the tests that need vLLM."""

import json
from dataclasses import replace

import pytest
import torch
from helpers import H100, record
from searches import RecordedEvaluator
from typer.testing import CliRunner

import blocktune
from blocktune import InputError
from blocktune._problems import asked_problems
from blocktune._search import _for_engine, _problems_by_operation
from blocktune.cli import app
from blocktune.configs.records import PREDICTED
from blocktune.configs.table_file import best_records, publish
from blocktune.kernels.operation import Versions
from blocktune.kernels.runtime.compat import triton_version
from blocktune.kernels.vllm_experts import op as experts_op
from blocktune.kernels.vllm_experts.inputs import aligned
from blocktune.kernels.vllm_experts.op import VLLM_EXPERTS
from blocktune.kernels.vllm_experts.problem import ExpertsProblem
from blocktune.kernels.vllm_gemm.base import Installed
from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM, VllmProblem
from blocktune.results.engines.importer import imported_configs
from blocktune.results.exchange.importer import import_paths
from blocktune.spaces.space import Space
from blocktune.spaces.workloads.token_counts import DEFAULT_M
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import run_search

QWEN = ExpertsProblem(512, 128, 8, 2048, 768)
MODEL = {"model_type": "qwen3_moe", "num_hidden_layers": 1, "hidden_size": 2048, "num_attention_heads": 32}
MODEL |= {"num_key_value_heads": 4, "num_experts": 128, "num_experts_per_tok": 8, "moe_intermediate_size": 768}
NAME = "E=128,N=768,device_name=NVIDIA_H100_80GB_HBM3,dtype=fp8_w8a8,block_shape=[128,128].json"
WINNER = VllmConfig(32, 256, 64, 16, 8, 4)
ENTRY = VllmConfig().as_dict()


@pytest.fixture(autouse=True)
def probe(monkeypatch):
    """The answer of the search for vLLM's kernel, which no test here launches."""
    found = {VLLM_EXPERTS.name: Installed("vllm-0")}
    monkeypatch.setattr(experts_op, "installed_kernels", lambda: found)
    return found


@pytest.fixture
def model(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps(MODEL))
    return tmp_path


def asked(*shapes, **request):
    return _problems_by_operation(VLLM_GEMM, shapes, {"dtype": None, "task": None} | request, Space(VLLM_GEMM))


def winner(problem=QWEN, config=WINNER, **others):
    return record(problem, config, versions=Versions(triton_version(), "vllm-0"), **others)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_a_model_gives_one_gpus_experts_at_the_engines_token_counts(model):
    assert asked(model=model)[VLLM_EXPERTS] == [replace(QWEN, m=m) for m in DEFAULT_M]
    assert asked(model=model, tp=2, m=512)[VLLM_EXPERTS] == [replace(QWEN, intermediate=384)]
    assert asked(model=model, tp=4, ep=4, m=512)[VLLM_EXPERTS] == [replace(QWEN, experts=32, ep=4)]
    assert asked(experts="128,8,2048,768", m=512) == {VLLM_EXPERTS: [QWEN]}


@pytest.mark.parametrize(("tp", "reason"), [(1, "vLLM is not installed"), (4, "intermediate size is 192")])
def test_a_models_dense_layers_are_tuned_where_its_experts_cannot_be(model, probe, caplog, tp, reason):
    probe[VLLM_EXPERTS.name] = Installed(None, "vLLM is not installed")
    assert {op: len(problems) for op, problems in asked(model=model, tp=tp, m=1).items()} == {VLLM_GEMM: 2}
    [line] = caplog.messages
    assert line.startswith("The experts are not tuned") and reason in line
    with pytest.raises(InputError, match=reason):
        asked("1,128,128", experts=(128, 8, 2048, 768 // tp))


@pytest.mark.parametrize(
    ("settings", "message"), [({"dtype": "bf16xmxfp4"}, "dtype is 'bf16xmxfp4'"), ({"group_n": 1}, "group_n is 1")]
)
def test_other_formats_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        blocktune.search(experts="128,8,2048,768", target="vllm", **settings)


def test_experts_in_other_blocks_do_not_become_dense_problems(model, caplog):
    problems = asked_problems((), None, None, model=model, m=1, group_k=64, for_engine=True)
    assert [problem.shape for problem in problems] == [(1, 2560, 2048), (1, 2048, 2048)]
    assert caplog.messages == ["The experts are not tuned: they are not FP8 in blocks of 128."]


def test_each_tile_has_one_experts_rows_and_foreign_rows_have_none():
    ids = torch.tensor([2, -1, 0, 2, 2, -1], dtype=torch.int32)
    rows, owners, end = aligned(ExpertsProblem(3, 3, 2, 128, 128, ep=2), ids, 2)
    assert (rows.tolist(), owners.tolist(), end.tolist()) == ([2, 6, 0, 3, 4, *[6] * 7], [0, 2, 2, -1, -1, -1], [6])


def test_a_search_starts_from_vllms_default_and_from_imported_entries(tmp_path):
    theirs = replace(WINNER, BLOCK_SIZE_K=128, GROUP_SIZE_M=8)
    entry = theirs.as_dict() | {"BLOCK_SIZE_K": 256, "USE_TMA": True, "SPLIT_K": 1}
    (tmp_path / NAME).write_text(json.dumps({"triton_version": "3.5.0", "1": ENTRY, "400": entry}))
    for other in ("_down.json", ",per_channel_quant=True.json"):
        (tmp_path / NAME.replace(".json", other)).write_text(json.dumps({"512": ENTRY}))
    assert run("import", tmp_path).stdout.split()[-4:] == ["vllm", "128", "768", "2"]
    assert imported_configs(QWEN, H100) == [theirs]
    assert imported_configs(VllmProblem.create(512, 768, 128), H100) == []

    evaluator = RecordedEvaluator(lambda config: 1.0 if config == theirs else 3.0)
    [result] = run_search(*_for_engine([QWEN], SearchOptions(Space(VLLM_EXPERTS), 2), H100), evaluator)
    assert (evaluator.tried[0], result.best.config, result.speedup) == (VllmConfig(64, 128, 128, 32, 4, 3), theirs, 3)


def test_an_imported_entry_that_a_search_would_skip_can_win_on_any_budget(tmp_path):
    problem, theirs = replace(QWEN, m=1), VllmConfig(16, 256, 128, 16, 4, 2)
    assert VLLM_EXPERTS.why_not_tried(problem, theirs, H100)
    (tmp_path / NAME).write_text(json.dumps({"1": theirs.as_dict()}))
    run("import", tmp_path)
    evaluator = RecordedEvaluator(lambda config: 1.0 if config == theirs else 3.0)
    [result] = run_search(*_for_engine([problem], SearchOptions(Space(VLLM_EXPERTS), 1), H100), evaluator)
    assert result.best.config == theirs


def test_an_export_adds_to_the_file_that_is_there(tmp_path):
    theirs = {"triton_version": "3.5.0", "1": ENTRY | {"USE_TMA": False}, "512": ENTRY}
    (tmp_path / NAME).write_text(json.dumps(theirs))
    publish(winner(), winner(replace(QWEN, m=2), source=PREDICTED))
    result = run("export", "--format", "vllm", "-o", tmp_path)
    assert json.loads((tmp_path / NAME).read_text()) == theirs | {"512": WINNER.as_dict()}
    assert f"VLLM_TUNED_CONFIG_FOLDER is {tmp_path}." in result.stderr and "-backend" not in result.stderr


def test_sglangs_file_is_in_the_folder_of_this_triton(tmp_path):
    publish(winner(), record(VllmProblem.create(1, 128, 128), VllmConfig()))
    path = tmp_path / "configs" / f"triton_{triton_version().replace('.', '_')}" / NAME.replace(",128]", ", 128]")
    assert run("export", "--format", "sglang", "--op", "vllm_experts", "-o", tmp_path).stdout == f"{path}\n"
    assert json.loads(path.read_text()) == {"512": WINNER.as_dict()}
    with pytest.raises(InputError, match="op for sglang is 'gemm'"):
        run("export", "--format", "sglang", "--op", "gemm", "-o", tmp_path)


def test_layers_whose_files_have_one_name_are_not_mixed(tmp_path, caplog):
    publish(winner(), *(winner(replace(QWEN, m=m, hidden=1024), VllmConfig(), source=PREDICTED) for m in (1, 512)))
    run("export", "--format", "vllm", "-o", tmp_path)
    assert json.loads((tmp_path / NAME).read_text()) == {"512": WINNER.as_dict()}
    assert "for experts=128,8,2048,768 fp8, not for experts=128,8,1024,768" in caplog.text


def test_results_are_looked_up_reported_and_moved_with_no_vllm(tmp_path, monkeypatch, probe):
    probe[VLLM_EXPERTS.name] = Installed(None, "vLLM is not installed")
    publish(stored := winner())
    assert blocktune.lookup(QWEN.as_dict(), op="vllm_experts", gpu="h100").config == WINNER
    run("report", "-o", tmp_path / "report.html")
    assert str(WINNER) in (tmp_path / "report.html").read_text()
    assert "--target vllm are left out" in run("export").stderr
    run("export", "--op", "vllm_experts", "-o", tmp_path / "best.csv")
    monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / "elsewhere"))
    import_paths([tmp_path / "best.csv"])
    assert best_records(VLLM_EXPERTS) == [stored]
