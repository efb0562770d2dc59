"""Stored trials as a DataFrame."""

from dataclasses import replace
from pathlib import Path
from shutil import copytree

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
