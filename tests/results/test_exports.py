"""Where `export` and `report` write, in which format, and what they never replace or give away."""

import gzip
import os
from pathlib import Path
from shutil import copytree

import pytest
from helpers import HOME_FORMAT_1, failed, files_in
from typer.testing import CliRunner

from blocktune import InputError, StoreError
from blocktune.cli import app
from blocktune.kernels.gemm.op import GEMM
from blocktune.results.store.trials import append_trial, every_trial

TABLE, TRIALS = "configs/nvidia-h100-80gb-hbm3/fp8.yaml", "trials/nvidia-h100-80gb-hbm3/fp8-16x7168x2048.jsonl"
ALL_TRIALS = ["export --all-trials", "export --all-trials --format yaml", "export --format optuna", "report"]
COMMANDS = pytest.mark.parametrize("command", ["export", *ALL_TRIALS])


@pytest.fixture(autouse=True)
def stored(home, tmp_path, monkeypatch):
    copytree(HOME_FORMAT_1, home)
    monkeypatch.chdir(tmp_path)


def run(command, output=None):
    arguments = command.split() + (["-o", str(output)] if output else [])
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("name", "format"),
    [("a.yaml", "yaml"), ("a.YML", "yaml"), ("a.yaml.gz", "yaml"), ("a.csv.gz", "csv"), ("a.gz", "csv"), ("a", "csv")],
)
def test_the_suffix_gives_the_format(name, format):
    run("export", name)
    content = Path(name).read_bytes()
    assert (gzip.decompress(content) if name.endswith(".gz") else content).decode() == run(f"export --format {format}")
    assert run(f"import {name}") == "New trials: 0. New winners: 0.\n"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("export --format csv", "a.yaml"),
        ("export --format yaml", "a.csv.gz"),
        ("export --format optuna", "a.db"),
        ("export --format vllm", "a.yaml"),
        ("export", "a.json"),
        ("export", "a.xlsx"),
        ("report", "a.csv"),
    ],
)
def test_a_name_that_says_another_format_is_refused(command, name):
    with pytest.raises(InputError, match=r"says another|expected a folder for them"):
        run(command, name)
    assert not Path(name).exists()


@COMMANDS
def test_an_empty_home_replaces_no_file(command, monkeypatch):
    run(command, "good")
    good = Path("good").read_bytes()
    monkeypatch.setenv("BLOCKTUNE_HOME", "mistyped")
    with pytest.raises(StoreError, match="no results to write in mistyped, so good is left"):
        run(command, "good")
    assert Path("good").read_bytes() == good


@pytest.mark.parametrize(
    ("command", "name", "old", "new"),
    [
        ("export", TABLE, "format: 1", "format: 2"),
        ("export --format yaml", TABLE, "measured", "guessed"),
        ("report", TABLE, "entries:", "entries: ["),
        *((command, TRIALS, '"crash"', '"crush"') for command in ALL_TRIALS),
    ],
)
def test_a_partial_output_fails_and_replaces_no_file(home, command, name, old, new):
    run(command, "good")
    good = Path("good").read_bytes()
    (home / name).write_text((home / name).read_text().replace(old, new))
    with pytest.raises(StoreError, match=f"{name} cannot be read, so good is left"):
        run(command, "good")
    assert Path("good").read_bytes() == good
    with pytest.raises(StoreError, match="the output lacks them"):
        run(command, "rest")
    assert "mxfp4" in Path("rest").read_text()


def test_a_closed_folder_makes_an_export_partial(home, monkeypatch):
    def scandir(path, real=os.scandir):  # Permissions do not stop root.
        if Path(path) == (home / TABLE).parent:
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    with pytest.raises(StoreError, match="nvidia-h100-80gb-hbm3 cannot be read"):
        run("export")


def test_a_line_that_a_crash_cut_short_stops_no_export(home):
    Path("all.csv").write_text("last week's")
    whole = run("export --all-trials")
    with (home / TRIALS).open("a") as stream:
        stream.write((home / TRIALS).read_text()[:400])
    run("export --all-trials", "all.csv")
    assert Path("all.csv").read_text() == whole


@COMMANDS
def test_no_output_lands_on_a_table_or_on_trials(home, tmp_path, command):
    copytree(home, "other")
    Path("link").symlink_to(home / TABLE)
    before = files_in(tmp_path)
    for output in (home / TABLE, home / TRIALS, (home / TABLE).with_stem("new"), "link", f"other/{TABLE}"):
        with pytest.raises(InputError, match=r"stored tables or trials|says another"):
            run(command, output)
    assert files_in(tmp_path) == before
    run(command, home / "beside")


@pytest.mark.parametrize("command", ALL_TRIALS)
def test_a_stored_path_leaves_in_no_output(home, command):
    detail = f"/home/someone/lib/site-packages/triton/compiler.py:3: cannot open '{home}/x', /tmp/someone/k.ptx"
    append_trial(failed(every_trial(GEMM)[0], detail=detail))
    before = files_in(home)
    run(command, "out")
    text = Path("out").read_text()
    assert ("compiler.py:3: cannot open" in text, "someone" in text, str(home) in text) == (True, False, False)
    if "--all-trials" in command:
        run("import out")
        assert {path: content for path, content in files_in(home).items() if path.name != ".lock"} == {
            path: content for path, content in before.items() if path.name != ".lock"
        }
