"""What users stored with a release opens whole, with no warning. These tests use public names and commands only."""

import csv
import io
import pickle
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
import torch
from typer.testing import CliRunner

import blocktune
from blocktune.cli import app

RELEASE = Path(__file__).parents[1] / "data" / "release-c1edbba"
EXPORTS, PICKLES = RELEASE / "exports", RELEASE / "pickles"
SETTINGS = ("batch", "quant", "group_n", "group_k", "out_dtype", "fnuz", "layout", "prepared", "exact")
SUFFIXES = pytest.mark.parametrize("suffix", ["pkl", "pt"])


@pytest.fixture
def quiet(caplog):
    yield
    assert caplog.get_records("call") == []


@pytest.fixture
def released_home(home, quiet):
    return shutil.copytree(RELEASE / "home", home)


def output_of(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def released_rows(name):
    """An export no longer has the folders that a message names."""
    return rows_of((EXPORTS / name).read_text().replace("/home/user/.venv/lib/site-packages/triton/", ""))


def require_export(name):
    """Today's export may have further columns."""
    expected = released_rows(name)
    rows = rows_of(output_of("export", *["--all-trials"] * (name == "all.csv")))
    assert [{column: row[column] for column in expected[0]} for row in rows] == expected


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def test_lookup_serves_every_winner(released_home):
    winners = released_rows("best.csv")
    assert len(winners) == 6
    for row in winners:
        values = {name: int(v) if v.isdigit() else {"True": True, "False": False}.get(v, v) for name, v in row.items()}
        problem = {name: values[name] for name in ("m", "n", "k", "dtype", "gpu", *SETTINGS)}
        choice, columns = blocktune.lookup(**problem), list(row)
        axes = columns[columns.index("pipeline") : columns.index("status")]
        assert choice.config == blocktune.Config(**{axis: values[axis] for axis in axes})
        assert (choice.source, choice.origin) == (row["source"], "user")
    assert blocktune.lookup(4096, 384, 512, prepared=True, gpu="h100").config.preshuffle


def test_every_trial_is_there(released_home):
    require_export("best.csv")
    require_export("all.csv")
    statuses = blocktune.results.load().status.value_counts().to_dict()
    assert statuses == {"ok": 11, "invalid": 1, "compile_error": 1, "crash": 1, "timeout": 1, "wrong_answer": 1}


def test_the_report_has_the_benchmark(released_home, tmp_path):
    output_of("report", "-o", tmp_path / "report.html")
    assert '"name":"cuBLAS","us":17.25' in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("engine", ["vllm", "sglang"])
def test_the_engines_get_the_same_files(released_home, tmp_path, engine):
    output_of("export", "--format", engine, "-o", tmp_path / engine)
    assert contents(tmp_path / engine) == contents(EXPORTS / engine)
    assert output_of("import", EXPORTS / engine).split()[-4:] == [engine, "512", "1024", "2"]


def test_a_home_imports_whole(quiet):
    text = output_of("import", RELEASE / "home")
    assert "New trials: 22. New winners: 8." in text
    assert "New results of blocktune bench: 1." in text
    assert "AMD_Instinct_MI300X" in text
    require_export("all.csv")


@pytest.mark.parametrize("name", ["best.csv", "best.yaml", "all.csv", "all.yaml"])
def test_an_export_imports_to_the_same_results(quiet, name):
    output_of("import", EXPORTS / name)
    require_export(name.replace("yaml", "csv"))


def test_a_homes_own_exports_change_nothing_in_it(released_home, tmp_path):
    output_of("export", "--all-trials", "-o", tmp_path / "today.csv")
    output_of("import", *EXPORTS.glob("all.*"), *EXPORTS.glob("best.*"), tmp_path / "today.csv")
    assert contents(released_home) == contents(RELEASE / "home")


def test_an_older_export_does_not_bring_a_withdrawn_config_back(released_home):
    assert "it has given a wrong answer" in output_of("import", EXPORTS / "before-withdrawal.csv")
    require_export("best.csv")


def test_a_shipped_table_opens_and_its_withdrawn_config_may_run_on_the_new_kernel(released_home, monkeypatch):
    monkeypatch.setenv("BLOCKTUNE_SHIPPED", str(RELEASE / "shipped"))
    blocktune.reload()
    choice = blocktune.lookup(48, 640, 2048, gpu="h100")
    assert (choice.source, choice.origin, choice.stale) == ("measured", "shipped", True)


def test_recorded_shapes_are_read(quiet):
    recorded = rows_of((RELEASE / "recorded.csv").read_text())
    listed = rows_of(output_of("shapes", "--shapes", RELEASE / "recorded.csv"))
    assert [{column: row[column] for column in recorded[0]} for row in listed] == recorded


def loaded(name, suffix="pt", weights_only=False):
    path = PICKLES / f"{name}.{suffix}"
    return pickle.loads(path.read_bytes()) if suffix == "pkl" else torch.load(path, weights_only=weights_only)


def as_bytes(tensor):
    return tensor.contiguous().view(torch.uint8).tolist()


@SUFFIXES
def test_a_config_a_choice_and_a_report_unpickle(released_home, suffix):
    config, choice, report = loaded("values", suffix).values()
    assert {config} == {blocktune.Config(pipeline="tma", swap=True, stages=5)}
    assert config.as_dict() == blocktune.Config(pipeline="tma", swap=True, stages=5).as_dict()
    assert isinstance(choice, blocktune.Choice)
    assert choice.config == blocktune.lookup(16, 384, 512, prepared=True, gpu="h100").config
    assert (choice.source, choice.origin, choice.stale) == ("measured", "user", False)
    assert (report.converted, report.left_alone) == (("0",), {"2": "skip names it"})
    assert "skip names it" in str(report)


@SUFFIXES
def test_a_prepared_weight_of_each_layout_gives_the_same_product(suffix):
    weight_type = blocktune.PreparedWeight  # torch.load takes one once this has been imported.
    weights, expected = loaded("weights", suffix, weights_only=True), loaded("expected")
    assert len(weights) == 8
    for name, weight in weights.items():
        (a, a_scale), plain, out = expected[name].values()
        assert isinstance(weight, weight_type)
        assert list(map(as_bytes, weight.plain())) == list(map(as_bytes, plain))
        torch.testing.assert_close(blocktune.gemm(a, weight, a_scale, None, dtype=name.split()[0]), out)


def require_outputs(modules):
    expected = loaded("expected")
    # That release added the bias after rounding, so the same bits need the same order.
    with torch.no_grad(), patch.object(blocktune.nn.Linear, "_fuses_bias", False):
        outputs = {name: module(expected["x"]) for name, module in modules.items()}
    torch.testing.assert_close(outputs, expected["modules"])


@SUFFIXES
def test_layers_and_a_model_give_the_same_outputs_and_state(suffix):
    modules = loaded("modules", suffix)
    require_outputs(modules)
    for name, state in loaded("state_dicts").items():
        ours = modules[name].state_dict()
        assert {key: as_bytes(ours[key].flatten()) for key in state} == {
            key: as_bytes(tensor.flatten()) for key, tensor in state.items()
        }


def test_state_dicts_load_into_new_layers():
    modules = {dtype: blocktune.nn.Linear(192, 16, dtype=dtype) for dtype in ("fp8", "mxfp4", "nvfp4", "bf16xnvfp4")}
    modules["model"] = torch.nn.Sequential(torch.nn.Linear(192, 16), torch.nn.GELU(), torch.nn.Linear(16, 8)).bfloat16()
    blocktune.nn.convert(modules["model"], "fp8", skip="2")
    for name, state in loaded("state_dicts", weights_only=True).items():
        modules[name].load_state_dict(state)
    require_outputs(modules)
