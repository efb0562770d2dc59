"""Stored trials as a DataFrame, and as Optuna's studies."""

from shutil import copytree

import optuna
import pytest
from helpers import HOME_FORMAT_1, failed, record, run_cli
from optuna.storages.journal import JournalFileBackend, JournalStorage

import blocktune
from blocktune import Config
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS
from blocktune.results.exchange.writer import default_columns
from blocktune.results.store.trials import append_trial, every_trial


def test_load_gives_every_trial(home):
    copytree(HOME_FORMAT_1, home)
    trials = blocktune.results.load()
    assert trials[["dtype", "tile_m", "status", "source"]].to_numpy().tolist() == [
        ["fp8", 16, "ok", "measured"],
        ["fp8", 64, "crash", "measured"],
        ["mxfp4", 64, "ok", "predicted"],
    ]
    assert trials.us.isna().tolist() == [False, True, False]


def test_load_does_not_escape_text_as_csv_does(home):
    copytree(HOME_FORMAT_1, home)
    append_trial(failed(every_trial(GEMM)[0], detail="=1+1"))
    assert "=1+1" in blocktune.results.load().detail.tolist()


def test_an_empty_home_loads_as_columns_with_no_rows():
    trials = blocktune.results.load()
    assert (len(trials), list(trials.columns)) == (0, default_columns())


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        ('"batch": 1', '"batch": true'),
        ('"swap": true', '"swap": 1'),
        ('"sms": 132', '"sms": 132.0'),
        ('"batch"', '"batches"'),
        ('"us": 10.0', '"us": true'),
        ('"measured"', '["measured"]'),
    ],
)
def test_a_line_is_checked_though_it_equals_a_sound_one(home, caplog, sound, damaged):
    copytree(HOME_FORMAT_1, home)
    path = next(home.glob("trials/*/fp8-*"))
    line = path.read_text().splitlines()[0]
    respaced = line.replace('": ', '":')
    path.write_text("\n".join([line, line.replace(sound, damaged), respaced]))
    first, third, _ = every_trial(GEMM)
    assert first == third
    assert "Skipped line 2 of" in caplog.text


def test_stored_trials_are_exported_as_studies(tmp_path):
    problem = Problem.create(64, 512, 1024)
    for trial in (
        record(problem, Config(), 9.0),
        record(problem, Config(stages=4), 7.0),
        record(problem, Config(), gpu=GPUS["h200"]),
    ):
        append_trial(trial)
    append_trial(failed(record(problem, Config(stages=5))))
    assert run_cli("export", "--format", "optuna", "-o", tmp_path / "studies.log").returncode == 0
    storage = JournalStorage(JournalFileBackend(str(tmp_path / "studies.log")))
    h100, h200 = (optuna.load_study(study_name=name, storage=storage) for name in optuna.get_all_study_names(storage))
    assert (h100.best_params, [trial.value for trial in h100.trials]) == ({"stages": 4}, [9.0, 7.0, None])
    assert ("H200" in h200.study_name, len(h200.trials)) == (True, 1)
