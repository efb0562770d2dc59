"""Exports and stores, imported on another machine."""

import csv
import io
import re
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
import yaml
from helpers import H100, failed, files_in, gemm_table, record, run_cli
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import blocktune
from blocktune import Config, InputError, StoreError
from blocktune.configs.records import PREDICTED, Outcome, Status
from blocktune.configs.table_file import best_records, publish
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import Versions
from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM
from blocktune.results.engines.config_file import EngineFile
from blocktune.results.engines.importer import store_files
from blocktune.results.exchange import importer, reader
from blocktune.results.exchange.importer import import_paths
from blocktune.results.exchange.merge import ImportBatch, merge
from blocktune.results.exchange.reader import csv_export_rows, read_export, yaml_export_rows
from blocktune.results.exchange.writer import default_columns, export_text
from blocktune.results.landscape import ProblemOnGpu, read_landscapes
from blocktune.results.store.trials import append_trial, every_trial, stored_trials, trials_path

PROBLEM = Problem.create(16, 512, 1024)
RARE = Gpu("=NVIDIA H20 «Ü», ../rev;2", "sm_90", 78, 95, 60)
OLD = Versions("3.0.0", "00123e456789")
FORMATS = pytest.mark.parametrize("format", ["csv", "yaml"])


def prepared(m, preshuffle, **fields):
    return record(Problem.create(m, 512, 1024, prepared=True), Config(preshuffle=preshuffle), **fields)


def results():
    return every_trial(GEMM), set(best_records(GEMM))


def resaved(text, change, **dialect):
    stream = io.StringIO()
    header, *rows = csv.reader(io.StringIO(text))
    csv.writer(stream, **dialect).writerows([header, *change(rows)])
    return stream.getvalue()


@pytest.fixture
def theirs(tmp_path, monkeypatch):
    """Another machine's home, its results, and its exports."""
    with monkeypatch.context() as patch:
        patch.setenv("BLOCKTUNE_HOME", str(tmp_path / "theirs"))
        first, second = record(PROBLEM, Config(), 9.5), record(PROBLEM, Config(stages=4), 7.125)
        rare = record(Problem.create(8, 64, 256, "nvfp4", prepared=True), Config(), 1234.5, gpu=RARE, versions=OLD)
        guess = record(Problem.create(32, 512, 1024, exact=True), Config(), 3.0, PREDICTED)
        for trial in (first, second, failed(first, detail='@SUM(1;"2" , 3)'), first, failed(first), rare, guess):
            append_trial(trial)
        untried = record(Problem.create(64, 512, 1024), Config(stages=2), 20.0, versions=OLD)
        publish(replace(second, outcome=Outcome(Status.OK, 7.25)), rare, guess, untried)
        trials, winners = every_trial(GEMM), best_records(GEMM)
        for format in ("csv", "yaml"):
            (tmp_path / f"all.{format}").write_text(export_text(trials, format, winners))
            (tmp_path / f"best.{format}").write_text(export_text([], format, winners))
        return trials, set(winners)


@pytest.mark.parametrize("name", ["all.csv", "all.yaml", "best.csv", "best.yaml", "theirs", "theirs/configs"])
def test_nothing_is_lost_and_a_second_import_changes_nothing(theirs, tmp_path, home, name):
    import_paths([tmp_path / name])
    assert results() == (theirs[0] if name.startswith("all") or name == "theirs" else [], theirs[1])
    stored = files_in(home)
    again = import_paths([tmp_path / name, tmp_path / "best.csv", home]).merged
    assert (files_in(home), again.trials, again.winners, again.losses) == (stored, 0, [], [])


def test_the_commands_carry_a_store_to_an_unknown_gpus_lookup(theirs, tmp_path):
    assert run_cli("import", tmp_path / "all.yaml").stdout == "New trials: 7. New winners: 4.\n"
    assert run_cli("export", "--all-trials").stdout == (tmp_path / "all.csv").read_text()
    assert blocktune.lookup(8, 64, 256, "nvfp4", prepared=True, gpu=RARE.name).source == "measured"


def test_a_store_comes_whole_or_file_by_file_with_its_engines_part(tmp_path, home, monkeypatch):
    ours = record(PROBLEM, Config())
    engines = record(VLLM_GEMM.parse_problem(PROBLEM.as_dict()), VllmConfig(), versions=Versions("3.6.0", "design-1"))
    for trial in (ours, engines):
        append_trial(trial)
    publish(ours, engines)
    store_files({EngineFile("N=512,K=1024", "NVIDIA_H200", "vllm"): {16: VllmConfig().as_dict()}})
    stored = files_in(home)
    loose = [tmp_path / f"{number} {path.name}" for number, path in enumerate(stored) if path.name != ".lock"]
    for path, content in zip(loose, (stored[path] for path in stored if path.name != ".lock"), strict=True):
        path.write_bytes(content)
    for name, sources in (("whole", [home]), ("loose", loose)):
        monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / name))
        import_paths(sources)
        assert files_in(tmp_path / name) == stored


@FORMATS
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.sampled_from("'\"=-#,; \t\r\n\\e1:é😀~"), max_size=12))
@example("null")
@example("'=1")
@example("123456789012")
def test_any_text_comes_back(format, text):
    trial = failed(record(PROBLEM, Config(), gpu=replace(RARE, name=text or "x")), detail=text)
    rows = (csv_export_rows if format == "csv" else yaml_export_rows)(export_text([trial], format, []))
    assert read_export(Path("export"), rows).trials == [trial]


def test_an_export_is_plain_yaml_and_csv_with_the_rows_of_load(theirs, tmp_path):
    import_paths([tmp_path / "theirs"])
    rows = pd.DataFrame(yaml.safe_load((tmp_path / "all.yaml").read_text())["results"])
    trials = rows[rows.trial.notna()].reset_index()[list(default_columns())]
    pd.testing.assert_frame_equal(trials, blocktune.results.load())
    assert pd.read_csv(tmp_path / "all.csv").best_us.dropna().tolist() == rows.best_us.dropna().tolist()


def test_the_further_columns_are_no_axes_of_a_landscape(theirs, tmp_path):
    landscape = read_landscapes([tmp_path / "all.csv"])
    assert landscape[ProblemOnGpu(PROBLEM, H100)] == {Config(): float("inf"), Config(stages=4): 7.125}
    assert {key.gpu for key in landscape} == {H100, RARE}


def test_an_export_that_a_spreadsheet_has_sorted_and_saved_is_the_same(theirs, tmp_path):
    def localized(cell):
        return cell.upper() if cell in ("True", "False") else re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", cell)

    text = resaved(
        (tmp_path / "all.csv").read_text(), lambda rows: [map(localized, r) for r in rows[::-1]], delimiter=";"
    )
    (tmp_path / "saved.csv").write_text(text, encoding="utf-8-sig")
    import_paths([tmp_path / "saved.csv"])
    assert results() == theirs


def test_a_column_of_the_users_own_is_skipped(theirs, tmp_path, caplog):
    pd.read_csv(tmp_path / "all.csv").assign(remarks="fast").to_csv(tmp_path / "noted.csv")
    import_paths([tmp_path / "noted.csv"])
    assert results() == theirs
    assert "Skipped the column 'remarks'" in caplog.text


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("all.csv", "'00123e456789", "1.23E+11", "line 2 has '1.23E\\+11' for kernel, which a spreadsheet"),
        ("all.csv", "'00123e456789", "123456789", "for kernel, which a spreadsheet"),
        ("all.csv", "3.0.0", "03.06.2000", "for triton, which a spreadsheet"),
        ("all.csv", "3.0.0", "3/6/2000", "for triton, which a spreadsheet"),
        ("all.csv", "3.0.0", "36680", "for triton, which a spreadsheet"),
        ("all.csv", ",1\n", ",2\n", "its format is 2, and this blocktune reads format 1"),
        ("all.csv", ",1\n", "\n", "cut short"),
        (
            "all.yaml",
            "  status:",
            "  late_trigger: true\n  status:",
            "column 'late_trigger', which may be a setting or an axis",
        ),
        ("all.csv", ",source,", ",origin,", "no column source"),
        ("all.csv", "pointer,64", "pointer,", "line 2, tile_m is empty"),
        ("all.csv", "False", "FALSCH", "fnuz is 'FALSCH', expected true or false"),
        ("all.csv", "sm_90", "sm_99", "arch is 'sm_99'"),
        ("all.yaml", "format: 1", "format: 2", "its format is 2"),
        ("all.yaml", "stages: 4", "stages: true", "stages is 'true'"),
        ("all.yaml", "stages: 4", "stages: [4]", "expected one plain value"),
        ("all.yaml", "us: 9.5", "us: -1", "us is '-1'"),
        ("all.yaml", "us: 9.5", "us: null", "us is None, expected a positive"),
        ("all.yaml", "status: crash", "status: 'crash", "not YAML"),
        ("theirs/configs/nvidia-h100-80gb-hbm3/fp8.yaml", "format: 1", "format: 2", "its format is 2"),
        ("theirs/trials/nvidia-h100-80gb-hbm3/fp8-32x512x1024.jsonl", '"format": 1', '"format": 2', "its format is 2"),
    ],
)
def test_bad_input_is_named_and_nothing_is_stored(theirs, tmp_path, home, name, old, new, message):
    path = tmp_path / name
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message) as raised:
        import_paths([tmp_path / "best.csv", tmp_path / name.split("/")[0]])
    assert path.name in str(raised.value)
    assert not home.exists()


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(importer, "MAX_IMPORT_MIB", 1)
    (tmp_path / "large.csv").write_bytes(b"0" * (2**20 + 1))
    with pytest.raises(InputError, match="larger than 1 MiB"):
        import_paths([tmp_path / "large.csv"])


def test_a_damaged_table_here_stops_the_import_before_any_trial_is_stored(theirs, tmp_path, home):
    gemm_table(H100, "fp8").parent.mkdir(parents=True)
    gemm_table(H100, "fp8").write_text("entries: [")
    stored = files_in(home)
    with pytest.raises(StoreError, match=r"fp8\.yaml"):
        import_paths([tmp_path / "all.csv"])
    assert files_in(home) == stored


@pytest.mark.parametrize(
    ("columns", "message"),
    [(["trial", "best_us"], "expected the columns trial and best_us"), (["swap"], "no column swap")],
)
def test_an_export_that_has_lost_a_column_is_refused(theirs, tmp_path, home, columns, message):
    pd.read_csv(tmp_path / "all.csv").drop(columns=columns).to_csv(tmp_path / "cut.csv", index=False)
    with pytest.raises(InputError, match=message):
        import_paths([tmp_path / "cut.csv"])
    assert not home.exists()


def test_a_setting_or_an_axis_that_is_newer_than_an_export_has_its_default(tmp_path, monkeypatch, caplog):
    newer, winner = ["exact", "early_trigger"], record(PROBLEM, Config(stages=4))
    monkeypatch.setattr(reader, "_REQUIRED", [name for name in reader._REQUIRED if name not in newer])
    rows = pd.read_csv(io.StringIO(export_text([winner], "csv", [winner])), dtype=str)
    rows.drop(columns=newer).to_csv(tmp_path / "old.csv", index=False)
    import_paths([tmp_path / "old.csv"])
    assert (results(), caplog.messages) == (([winner], {winner}), [])


def test_a_configs_last_trial_here_stays_the_latest_unless_the_other_store_has_gone_on_from_it():
    passed, again = record(PROBLEM, Config(), 9.0), record(PROBLEM, Config(), 8.0)
    wrong, crashed = failed(passed, Status.WRONG_ANSWER), failed(passed)
    append_trial(wrong)
    with trials_path(PROBLEM, H100).open("a") as stream:
        stream.write('{"format": 1, "torn')
    merge([ImportBatch([passed], [])])
    assert stored_trials(PROBLEM, H100) == [passed, wrong]
    merge([ImportBatch([crashed, wrong, again], [])])
    assert stored_trials(PROBLEM, H100) == [crashed, passed, wrong, again]
    assert '"torn\n' in trials_path(PROBLEM, H100).read_text()


@pytest.mark.parametrize(
    ("our_fields", "their_fields", "replaced"),
    [
        ({"us": 10.0}, {"us": 9.0}, True),
        ({"us": 10.0}, {"us": 10.0}, False),
        ({"us": 10.0, "versions": OLD}, {"us": 1.0, "source": PREDICTED}, False),
        ({"us": 1.0, "source": PREDICTED}, {"us": 10.0, "versions": OLD}, True),
        ({"us": 10.0}, {"us": 1.0, "versions": OLD}, False),
        ({"us": 1.0, "versions": OLD}, {"us": 10.0}, True),
        ({"us": 10.0, "versions": OLD}, {"us": 1.0, "versions": Versions("2.0.0", "older")}, False),
    ],
)
def test_of_two_winners_one_is_named_and_kept_as_a_trial(home, our_fields, their_fields, replaced):
    ours, theirs = record(PROBLEM, Config(), **our_fields), record(PROBLEM, Config(stages=4), **their_fields)
    publish(ours)
    [loss] = merge([ImportBatch([], [theirs])]).losses
    winner, loser = (theirs, ours) if replaced else (ours, theirs)
    assert (results(), loss.loser, loss.was_ours) == (([loser], {winner}), loser, replaced)
    assert loss.reason
    stored = files_in(home)
    merge([ImportBatch([], [theirs])])
    assert files_in(home) == stored


def test_a_prepared_weight_keeps_the_layout_that_was_measured_here():
    publish(prepared(16, True))
    merged = merge([ImportBatch([], [prepared(16, False, us=1.0), prepared(32, False), prepared(64, True)])])
    assert best_records(GEMM) == [prepared(16, True), prepared(64, True)]
    assert ["another layout" in loss.reason for loss in merged.losses] == [True, True]


def test_a_measured_layout_goes_before_a_predicted_one_and_the_first_import_before_the_next():
    publish(prepared(16, True, source=PREDICTED))
    merge([ImportBatch([], [prepared(32, False)]), ImportBatch([], [prepared(64, True)])])
    assert {blocktune.lookup(m, 512, 1024, prepared=True, gpu="h100").config.preshuffle for m in (16, 32, 64)} == {
        False
    }
    assert prepared(64, True) not in best_records(GEMM)


def test_a_gpus_name_stays_inside_the_home_whatever_it_is(tmp_path, home):
    names = ["../../up", "/", "x" * 5000 + "a", "x" * 5000 + "b"]
    winners = [record(PROBLEM, Config(), gpu=replace(H100, name=name)) for name in names]
    (tmp_path / "all.csv").write_text(export_text(winners, "csv", winners))
    import_paths([tmp_path / "all.csv"])
    assert set(best_records(GEMM)) == set(every_trial(GEMM)) == set(winners)
    assert {path.parts[0] for path in files_in(tmp_path)} == {"all.csv", "home"}


def test_another_gpu_of_the_same_name_is_refused(home):
    publish(record(PROBLEM, Config()))
    stored, smaller = files_in(home), record(PROBLEM, Config(), 1.0, gpu=replace(H100, sms=114))
    with pytest.raises(InputError, match=r"132 SMs.*114 SMs"):
        merge([ImportBatch([smaller], [smaller])])
    assert files_in(home) == stored
