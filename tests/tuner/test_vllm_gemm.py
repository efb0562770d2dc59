"""Searches of the kernel of vLLM and SGLang, and their files."""

import json
import math
import re
from dataclasses import replace

import pytest
from helpers import H100, gemm_table, record, run_cli
from searches import RecordedEvaluator
from typer.testing import CliRunner

import blocktune
from blocktune import Config, InputError, StoreError
from blocktune.cli import app
from blocktune.configs.records import PREDICTED
from blocktune.configs.table_file import best_records, publish, read_table, table_path
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS
from blocktune.kernels.vllm_gemm.base import installed_kernels
from blocktune.kernels.vllm_gemm.config import VllmConfig, has_vllm
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM, VllmProblem, _installed_version
from blocktune.results.engines.importer import engine_space, imported_configs
from blocktune.results.exchange.importer import import_paths
from blocktune.results.store.trials import append_trial, every_trial, stored_trials
from blocktune.spaces.space import Space
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import run_search

PROBLEM = VllmProblem.create(2048, 7168, 2048)
ENTRY = {"BLOCK_SIZE_M": 32, "BLOCK_SIZE_N": 64, "BLOCK_SIZE_K": 128, "GROUP_SIZE_M": 8, "num_warps": 2}
AMD_OPTIONS = {"kpack": 2, "matrix_instr_nonkdim": 16}


def file_name(device="NVIDIA_H100_80GB_HBM3", block="[128,128]", n=7168, dtype="fp8_w8a8"):
    return f"N={n},K=2048,device_name={device},dtype={dtype},block_shape={block}.json"


@pytest.fixture
def saved(tmp_path):
    def save(content, name=None, encoding="utf-8"):
        path = tmp_path / "theirs" / (name or file_name())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=4), encoding=encoding)
        return path

    return save


def exported(engine, folder):
    return CliRunner().invoke(app, ["export", "--format", engine, "-o", str(folder)], catch_exceptions=False)


def bowl(best):
    """Times that grow with the distance from one point, whatever the cost model thinks."""

    def time_of(config):
        ours, theirs = config.as_dict(), best.as_dict()
        apart = sum(abs(math.log2(ours[name] / theirs[name])) for name in list(theirs)[:6])
        return 10 + apart + (config.extra != best.extra)

    return time_of


def tuned(time_of, problem=PROBLEM, gpu=H100, trials=None):
    evaluator = RecordedEvaluator(time_of)
    evaluator.gpu = gpu
    space = engine_space([problem], gpu, Space(VLLM_GEMM))
    [result] = run_search([problem], SearchOptions(space, trials, starting_configs=imported_configs), evaluator)
    return result.best.config, evaluator.tried


@pytest.mark.parametrize("m", [1, 48, 4096])
def test_the_search_finds_the_best_point_wherever_it_lies(m, monkeypatch, tmp_path):
    points = Space(VLLM_GEMM).points(replace(PROBLEM, m=m), H100).legal
    for number, best in enumerate(points[7 :: len(points) // 4]):
        monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / str(number)))
        winner, tried = tuned(bowl(best), replace(PROBLEM, m=m))
        assert winner == best
        assert len(tried) == len(set(tried)) < min(100, len(points) / 2)


def test_a_neighbours_winner_is_tried_early():
    needle = VllmConfig(32, 256, 64, 64, 8, 5)
    neighbour = record(replace(PROBLEM, m=3072), needle, versions=VLLM_GEMM.versions())
    append_trial(neighbour)
    publish(neighbour)
    assert tuned(lambda config: 1.0 if config == needle else 9.0, trials=2)[1][1] == needle


def test_a_search_resumes_unless_the_kernel_has_changed(monkeypatch):
    time_of = bowl(VllmConfig(BLOCK_SIZE_N=128))
    first = tuned(time_of, trials=5)[1]
    more = tuned(time_of, trials=120)[1]
    assert (len(first), len(more), len({*first, *more})) == (5, 115, 120)
    monkeypatch.setattr(VLLM_GEMM, "kernel_version", "design-0")
    winner, tried = tuned(time_of, trials=5)
    assert (winner, tried[:5]) == (VllmConfig(BLOCK_SIZE_N=128), first)


def test_results_never_reach_our_own_kernels():
    before = blocktune.lookup(*PROBLEM.shape, gpu="h100")
    winner, _ = tuned(bowl(VllmConfig()), trials=3)
    blocktune.reload()
    assert blocktune.lookup(*PROBLEM.shape, gpu="h100") == before
    assert best_records(GEMM) == every_trial(GEMM) == []
    with pytest.raises(InputError, match="expected a Config"):
        Config.from_dict(winner)
    # Nor if their table is copied among ours.
    assert read_table(gemm_table(H100, "fp8", VLLM_GEMM), GEMM) == []


def test_an_imported_config_can_win_on_any_budget_and_its_options_spread(saved):
    import_paths(
        [saved({"1": ENTRY | {"num_warps": 8}, "1500": ENTRY | AMD_OPTIONS}, file_name("AMD_Instinct_MI300X"))]
    )
    imported = VllmConfig.from_entry(ENTRY | AMD_OPTIONS | {"num_stages": 2})
    assert tuned(bowl(imported), gpu=GPUS["mi300x"], trials=1)[0] == imported
    better = replace(imported, num_warps=4, GROUP_SIZE_M=16, BLOCK_SIZE_N=128)
    assert tuned(bowl(better), gpu=GPUS["mi300x"])[0] == better
    assert imported_configs(PROBLEM, H100) == [VllmConfig.from_entry(ENTRY | {"num_stages": 3})]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        (file_name(block="[128, 128]"), "utf-8-sig"),
        (file_name().replace(".json", " (1).JSON"), "utf-16"),
        ("configs/" + file_name().replace("=", "%3D").replace(",", "%2C"), "utf-8"),
    ],
)
def test_a_folder_imports_as_it_was_downloaded(saved, tmp_path, caplog, name, encoding):
    saved({"16": ENTRY, "2048": ENTRY | {"BLOCK_SIZE_K": 256}}, name, encoding)
    saved({"16": ENTRY}, file_name(dtype="int8_w8a8"))
    saved("\0", f"._{file_name()}")
    assert list(import_paths([tmp_path / "theirs"]).engine_files.values()) == [{16: ENTRY}]
    assert imported_configs(PROBLEM, H100) == [VllmConfig.from_entry(ENTRY)]
    assert "Skipped 1 JSON files" in caplog.text
    assert re.search("Skipped m = 2048 .* BLOCK_SIZE_K is 256", caplog.text)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"1": {', "is not JSON"),
        ("[]", "expected a config for 1 to"),
        ({"many": ENTRY}, "m is 'many'"),
        ({"1": ENTRY, "01": ENTRY}, "1 is listed 2 times"),
        ({"4": 7}, "at m = 4, the config is 7"),
        ({"4": {"BLOCK_SIZE_M": 16}}, "BLOCK_SIZE_N is missing"),
        ({"4": ENTRY | {"num_warps": "4"}}, "num_warps is '4'"),
        ({"4": ENTRY | {"ptx_options": "-v"}}, "ptx_options is '-v'"),
    ],
)
def test_a_damaged_file_is_named_and_nothing_is_imported(saved, home, content, message):
    saved({"1": ENTRY}, file_name(n=1024))
    with pytest.raises(InputError, match=message) as raised:
        import_paths([saved(content).parent])
    assert file_name() in str(raised.value)
    assert not home.exists()


def test_a_file_needs_its_name(saved):
    with pytest.raises(InputError, match="must give the weight"):
        import_paths([saved({"1": ENTRY}, "tuned.json")])


def test_an_export_adds_to_the_file_that_is_there(saved):
    path = saved({"4096": ENTRY, "16": ENTRY})
    winner = VllmConfig.from_entry(ENTRY | AMD_OPTIONS | {"num_stages": 5})
    publish(record(replace(PROBLEM, m=16, out_dtype="fp16"), winner))
    publish(record(replace(PROBLEM, m=16), VllmConfig(), source=PREDICTED))
    publish(record(Problem.create(*PROBLEM.shape), Config()))
    assert exported("vllm", path.parent).stdout == f"{path}\n"
    assert list(json.loads(path.read_text()).items()) == [("16", winner.as_dict()), ("4096", ENTRY)]


@pytest.mark.parametrize(("engine", "block"), [("vllm", "[128,128]"), ("sglang", "[128, 128]")])
def test_a_prediction_displaces_no_entry_of_a_file_that_is_there(saved, engine, block):
    path = saved({"16": ENTRY}, file_name(block=block))
    content = path.read_bytes()
    publish(*(record(replace(PROBLEM, m=m), VllmConfig(), source=PREDICTED) for m in (16, 17)))
    result = exported(engine, path.parent)
    assert (path.read_bytes(), result.stdout) == (content, "")
    assert "Predicted configs left out: 2." in result.stderr
    publish(record(PROBLEM, VllmConfig(num_stages=5)))
    exported(engine, path.parent)
    assert json.loads(path.read_text()) == {"16": ENTRY, "2048": VllmConfig(num_stages=5).as_dict()}


def test_predictions_join_a_file_that_has_only_our_own_entries(tmp_path):
    for m in (16, 32):
        publish(record(replace(PROBLEM, m=m), VllmConfig(), source=PREDICTED))
        exported("vllm", tmp_path)
    assert list(json.loads((tmp_path / file_name()).read_text())) == ["16", "32"]


def test_an_export_for_an_engine_fails_if_a_table_cannot_be_read(tmp_path):
    publish(record(PROBLEM, VllmConfig()), record(PROBLEM, VllmConfig(), gpu=GPUS["h200"]))
    table_path(PROBLEM, GPUS["h200"]).write_text("entries: [")
    with pytest.raises(StoreError, match=r"h200/fp8\.yaml cannot be read"):
        exported("vllm", tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").iterdir()] == [file_name()]


def test_a_damaged_file_of_the_engine_is_kept_and_the_others_are_written(tmp_path, caplog):
    publish(record(PROBLEM, VllmConfig()), record(PROBLEM, VllmConfig(), gpu=GPUS["h200"]))
    (damaged := tmp_path / file_name()).write_text("{")
    with pytest.raises(StoreError, match="repair or delete"):
        exported("vllm", tmp_path)
    [other] = tmp_path.glob("*H200*.json")
    assert (damaged.read_text(), json.loads(other.read_text())) == ("{", {"2048": VllmConfig().as_dict()})
    assert "is not JSON" in caplog.text


@pytest.mark.parametrize(
    ("name", "memory_gib", "model"),
    [
        ("AMD Instinct MI300X VF", 191, "MI300X"),
        ("AMD Instinct MI300X HF", 191, "MI300X_HF"),
        ("AMD Instinct MI325 OAM", 255, "MI325X"),
        ("AMD Radeon Graphics", 191, "MI300X"),
        ("AMD Radeon Graphics", 255, "MI325X"),
    ],
)
def test_an_amd_gpu_has_each_engines_own_name(saved, tmp_path, name, memory_gib, model):
    gpu, vllms = replace(GPUS["mi300x"], name=name, memory_gib=memory_gib), file_name(f"AMD_Instinct_{model}")
    publish(record(PROBLEM, VllmConfig(), gpu=gpu))
    for engine, file in (("vllm", vllms), ("sglang", file_name(name.replace(" ", "_"), "[128, 128]"))):
        assert exported(engine, tmp_path).stdout == f"{tmp_path / file}\n"
    import_paths([saved({"16": ENTRY | AMD_OPTIONS}, vllms)])
    assert imported_configs(PROBLEM, gpu) == [VllmConfig.from_entry(ENTRY | AMD_OPTIONS, "hip")]


def test_sglang_gets_no_step_that_is_shorter_than_a_block(tmp_path):
    tuned(bowl(VllmConfig(BLOCK_SIZE_K=64)))
    for engine, block, tile_k in (("vllm", "[128,128]", 64), ("sglang", "[128, 128]", 128)):
        assert "-backend triton" in exported(engine, tmp_path).stderr
        assert json.loads((tmp_path / file_name(block=block)).read_text()) == {
            "2048": VllmConfig(BLOCK_SIZE_K=tile_k).as_dict()
        }


@pytest.mark.parametrize(
    ("problem", "gpu", "message"),
    [
        (Problem.create(8, 512, 512, "mxfp4"), "h100", "dtype is 'mxfp4'"),
        (Problem.create(8, 512, 512, group_n=1), "h100", "group_n is 1"),
        (Problem.create(8, 512, 512, fnuz=True), "h100", "fnuz is True"),
        (Problem.create(2**16, 2**15, 512), "h100", "too large"),
        (PROBLEM, "a100", "no FP8"),
    ],
)
def test_what_their_kernel_cannot_run_is_refused(problem, gpu, message):
    with pytest.raises(InputError, match=message):
        VLLM_GEMM.problem_like(problem, GPUS[gpu])


def test_import_search_and_export_with_no_such_gpu(saved, tmp_path):
    theirs = saved({"16": ENTRY | AMD_OPTIONS}, file_name("AMD_Instinct_MI300X"))
    assert run_cli("import", theirs).returncode == 0
    searched = run_cli("search", "--target", "vllm", "--shape", "16,7168,2048", "--gpu", "mi300x", "--trials", 2)
    assert re.search("Tuning .*vLLM's", searched.stderr)
    trials = stored_trials(VllmProblem.create(16, 7168, 2048, fnuz=True), GPUS["mi300x"])
    assert [(trial.outcome.status, trial.source) for trial in trials] == [("ok", PREDICTED)] * 2
    written = run_cli("export", "--format", "vllm", "-o", tmp_path / "out")
    assert "1 of these 1 configs are predicted" in written.stderr
    [best] = best_records(VLLM_GEMM)
    assert json.loads((tmp_path / "out" / theirs.name).read_text()) == {"16": best.config.as_dict()}


# It has the parameters of vLLM's kernel, and is only compiled.
STAND_IN = """
import triton
import triton.language as tl

@triton.jit
def {name}(
    A, B, C, As, Bs, M, N, K, group_n, group_k, stride_am, stride_ak, stride_bk, stride_bn, stride_cm, stride_cn,
    stride_As_m, stride_As_k, stride_Bs_k, stride_Bs_n, BLOCK_SIZE_M: tl.constexpr, BLOCK_SIZE_N: tl.constexpr,
    BLOCK_SIZE_K: tl.constexpr, GROUP_SIZE_M: tl.constexpr, {more}
):
    tl.static_assert(A.dtype.element_ty == tl.float8e4nv and C.dtype.element_ty == tl.bfloat16)
    # Triton makes a constant of each argument that is 1.
    tl.static_assert(stride_ak * stride_bk * stride_cn * stride_As_k * stride_Bs_k == 1)
    tl.store(C, tl.load(As) * tl.load(Bs))
"""


@pytest.mark.parametrize(
    ("source", "kernel", "warning"),
    [
        (STAND_IN.format(name="_w8a8_triton_block_scaled_mm", more="C_LARGE: tl.constexpr"), "vllm-", ""),
        (STAND_IN.format(name="_w8a8_block_fp8_matmul", more="bias"), "design-", "other parameters"),
    ],
    ids=["known", "changed"],
)
def test_vllms_kernel_is_tuned_where_it_is_installed(tmp_path, monkeypatch, caplog, request, source, kernel, warning):
    module = tmp_path / "site/vllm/model_executor/layers/quantization/utils/fp8_utils.py"
    module.parent.mkdir(parents=True)
    module.write_text(source)
    (tmp_path / "site/vllm/__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "site")
    for cached in (has_vllm, installed_kernels, _installed_version):
        cached.cache_clear()
        request.addfinalizer(cached.cache_clear)
    [row] = blocktune.search("8,576,1024", target="vllm", gpu="l40s", trials=1).to_dict("records")
    assert (row["status"], row["BLOCK_SIZE_N"], row["kernel"][: len(kernel)]) == ("ok", 128, kernel)
    assert warning in caplog.text if warning else not caplog.text


@pytest.mark.gpu
def test_a_search_on_the_gpu_passes_its_checks():
    [row] = blocktune.search("24,576,7168", target="vllm", trials=12).to_dict("records")
    assert (row["source"], row["failed"], row["trials"]) == ("measured", 0, 12)
