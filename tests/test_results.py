"""Stored trials as a DataFrame."""

from dataclasses import replace
from pathlib import Path
from shutil import copytree

import pytest

import blocktune
from blocktune.configs.records import Outcome, Status
from blocktune.results.export import COLUMNS
from blocktune.results.store import append_trial, every_trial

STORED = Path(__file__).parent / "data" / "home-format-1"


def test_load_gives_every_trial(home):
    copytree(STORED, home)
    trials = blocktune.results.load()
    assert trials[["dtype", "tile_m", "status", "source"]].to_numpy().tolist() == [
        ["fp8", 16, "ok", "measured"],
        ["fp8", 64, "crash", "measured"],
        ["mxfp4", 64, "ok", "predicted"],
    ]
    assert trials.us.isna().tolist() == [False, True, False]


def test_load_does_not_escape_text_as_csv_does(home):
    copytree(STORED, home)
    append_trial(replace(every_trial()[0], outcome=Outcome(Status.CRASH, detail="=1+1")))
    assert "=1+1" in blocktune.results.load().detail.tolist()


def test_an_empty_home_loads_as_columns_with_no_rows():
    trials = blocktune.results.load()
    assert (len(trials), tuple(trials.columns)) == (0, COLUMNS)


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
    copytree(STORED, home)
    path = next(home.glob("trials/*/fp8-*"))
    line = path.read_text().splitlines()[0]
    respaced = line.replace('": ', '":')
    path.write_text("\n".join([line, line.replace(sound, damaged), respaced]))
    first, third, _ = every_trial()
    assert first == third
    assert "Skipped line 2 of" in caplog.text
