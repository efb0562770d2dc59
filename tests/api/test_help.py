"""What holds for every command."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from helpers import record
from typer.testing import CliRunner

from blocktune import Config, InputError
from blocktune.cli import app
from blocktune.cli.display import print_table
from blocktune.configs.table_file import best_records, publish
from blocktune.kernels.errors import MAX_MESSAGE
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.results.exchange.writer import export_text

COMMANDS = typer.main.get_command(app).commands
# A search's table is checked where one runs, and the benchmark needs a GPU.
QUICK_RUNS = [
    "lookup --shape 8,64,128 --gpu h100",
    "export",
    "space --shape 8,64,128 --gpu l40s",
    "shapes --shape 8,64,128",
    "replay best.csv --sampler grid",
    "import best.csv",
    "verify",
]


def widest(text):
    return max(map(len, text.splitlines()))


@pytest.mark.parametrize("name", COMMANDS)
def test_the_help_fits_100_columns_and_has_an_example_whose_flags_exist(name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    result = CliRunner().invoke(app, [name, "--help"], color=True)
    assert result.exit_code == 0
    text = result.stdout
    [example] = re.findall(rf"Example: blocktune {name} (.*?)\n\n", text, re.DOTALL)
    COMMANDS[name].make_context(name, shlex.split(example))
    assert "\x1b" not in text
    assert widest(text) <= 100


@pytest.mark.parametrize("command", QUICK_RUNS)
def test_piped_output_has_no_colour_codes(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr("blocktune.tuner.workers.pool.JOBS", "faulty_jobs")
    problem = Problem.create(8, 64, 128)
    publish(record(problem, Config(), 1000.0))
    Path("best.csv").write_text(export_text([record(problem, Config(stages=2), 20.0)], "csv"))
    result = CliRunner().invoke(app, command, color=True, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert result.stdout
    assert "\x1b" not in result.output
    assert command == "export" or command.startswith("lookup") or widest(result.stdout) <= 100


def test_a_wide_table_wraps_at_spaces_and_loses_no_word(capsys):
    problem = Problem.create(16384, 129280, 18432, batch=16, quant="b", group_n=4, fnuz=True, layout="cr", exact=True)
    config = " ".join(f"{axis}={value}" for axis, value in Config().as_dict().items())
    row = [str(problem), "NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition", "1234567.8", "4096 (1024 failed)"]
    print_table(["problem", "gpu", "µs", "trials"], [[*row, config]])
    text = capsys.readouterr().out
    _, _, *lines = text.splitlines()
    assert widest(text) <= 100
    assert sorted(" ".join(lines).split()) == sorted(" ".join([*row, config]).split())
    assert " ".join(text.split()).endswith(config)


def test_import_and_verify_show_whole_configs_within_100_columns(tmp_path, monkeypatch):
    monkeypatch.setattr("blocktune.tuner.workers.pool.JOBS", "faulty_jobs")
    problem = Problem.create(1024, 1536, 7168, out_dtype="fp16", exact=True)
    ours, theirs = record(problem, Config(), 1.0), record(problem, Config(pipeline="tma", stages=2, group_m=4), 20.0)
    publish(ours)
    (tmp_path / "best.csv").write_text(export_text([], "csv", [theirs]))
    imported = CliRunner().invoke(app, ["import", str(tmp_path / "best.csv")], catch_exceptions=False).stdout
    verified = CliRunner().invoke(app, ["verify", "--retune"], catch_exceptions=False).stdout
    assert widest(imported + verified) <= 100
    assert f"{theirs.config} It lost because the other takes 1 µs." in " ".join(imported.split())
    assert str(best_records(GEMM)[0].config) in " ".join(verified.split())


def test_an_error_that_quotes_any_input_is_short_and_has_no_control_characters():
    with pytest.raises(InputError) as refusal:
        Problem.create(1, 2, 4, "x" * 100_000)
    assert len(str(refusal.value)) <= MAX_MESSAGE
    assert re.fullmatch(r"dtype is 'x+ \.\.\. x+', expected one of fp8, .*", str(refusal.value))
    assert str(InputError("\x1b[31mred\r")) == r"\x1b[31mred\r"


def test_output_to_a_full_disk_is_one_line_of_error():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "blocktune", "shapes", "--shape", "1,2,4"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (1, "Error: [Errno 28] No space left on device\n")
