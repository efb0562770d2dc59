"""Tuning the expert kernel of real vLLM, and the files that real vLLM and SGLang then load."""

import json
import re
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest
from engine_runs import logs_of, started
from helpers import H100, record, run_cli

import blocktune
from blocktune.configs.table_file import best_records
from blocktune.kernels.gpus import GPUS
from blocktune.kernels.vllm_experts.op import VLLM_EXPERTS
from blocktune.kernels.vllm_experts.problem import ExpertsProblem
from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.results.engines.exporter import export_engine_files
from blocktune.results.engines.importer import imported_configs
from blocktune.results.exchange.importer import import_paths
from blocktune.results.store.trials import every_trial

needs_vllm = pytest.mark.skipif(not find_spec("vllm"), reason="needs vLLM; see tests/engines/run")
QWEN = ExpertsProblem(1, 128, 8, 2048, 768)
WINNERS = {1: VllmConfig(16, 32, 128, 1, 4, 5), 512: VllmConfig(32, 256, 64, 16, 8, 4)}
ENTRIES = [config.as_dict() for config in WINNERS.values()]


def export(engine, folder, *gpus):
    winners = [record(replace(QWEN, m=m), config, gpu=gpu) for m, config in WINNERS.items() for gpu in gpus]
    export_engine_files(engine, folder, winners, [])


def found_by(step, folder, **variables):
    logs_of(started("in_experts_kernel.py", step, folder, **variables))
    return json.loads((folder / "found.json").read_text())


@needs_vllm
def test_trials_run_vllms_kernel_as_vllm_does_and_vllm_loads_the_export(tmp_path):
    gpus = H100, replace(GPUS["h200"], name="NVIDIA H200 NVL")
    export("vllm", tmp_path, *gpus)
    assert found_by("in_vllm", tmp_path, VLLM_TUNED_CONFIG_FOLDER=str(tmp_path)) == {gpu.name: ENTRIES for gpu in gpus}


@pytest.mark.exhaustive
@pytest.mark.skipif(not find_spec("sglang"), reason="needs SGLang")
def test_sglang_loads_the_export_for_both_gemms(tmp_path):
    export("sglang", tmp_path, H100)
    assert found_by("in_sglang", tmp_path, SGLANG_MOE_CONFIG_DIR=str(tmp_path)) == [[each, each] for each in ENTRIES]


@needs_vllm
@pytest.mark.exhaustive
def test_what_is_compiled_ahead_is_what_a_trial_launches(tmp_path):
    found = found_by("compile_for_h100", tmp_path, TRITON_INTERPRET="0")
    assert len({specialization for specialization, *_ in found}) == len(set(map(tuple, found))) == 4


@needs_vllm
@pytest.mark.exhaustive
def test_the_files_that_vllm_ships_are_imported():
    import_paths([Path(find_spec("vllm").origin).parent / "model_executor/layers/fused_moe/configs"])
    configs = imported_configs(ExpertsProblem(64, 256, 8, 7168, 256), GPUS["h200"])
    assert configs and not [config for config in configs if config.why_illegal() or config.extra != "{}"]


@needs_vllm
@pytest.mark.exhaustive
def test_a_model_is_searched_verified_and_exported_with_no_such_gpu(tmp_path):
    model = {"model_type": "qwen3_moe", "num_hidden_layers": 1, "hidden_size": 256, "num_attention_heads": 4}
    model |= {"num_key_value_heads": 4, "num_experts": 8, "num_experts_per_tok": 2, "moe_intermediate_size": 128}
    (tmp_path / "config.json").write_text(json.dumps(model))
    searched = run_cli("search", "--target", "vllm", "--model", tmp_path, "--m", "1,80", "--gpu", "l40s", "--trials", 2)
    assert re.findall("Tuning (.*)", searched.stderr) == ["vLLM's own dense kernel.", "vLLM's own expert kernel."]
    assert searched.returncode == 0 and "failed" not in searched.stdout
    assert "6 compiled" in run_cli("verify", "--target", "vllm", "--gpu", "l40s").stdout
    written = run_cli("export", "--format", "vllm", "--op", "vllm_experts", "-o", tmp_path / "out").stdout.strip()
    winners = {str(best.problem.m): best.config.as_dict() for best in best_records(VLLM_EXPERTS)}
    assert json.loads(Path(written).read_text()) == winners and winners.keys() == {"1", "80"}


@needs_vllm
@pytest.mark.gpu
def test_a_search_on_the_gpu_passes_its_checks():
    rows = blocktune.search(experts="128,8,2048,768", m=[1, 48, 1024], target="vllm", trials=12).to_dict("records")
    assert [(row["source"], row["trials"]) for row in rows] == [("measured", 12)] * 3
    # A tile may be too large for the shared memory, which is no fault of the kernel's.
    assert {trial.outcome.status for trial in every_trial(VLLM_EXPERTS)} <= {"ok", "invalid"}
