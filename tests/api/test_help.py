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
from blocktune.configs.table_file import publish
from blocktune.kernels.errors import MAX_MESSAGE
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


@pytest.mark.parametrize("name", COMMANDS)
def test_the_help_has_an_example_whose_flags_exist(name):
    result = CliRunner().invoke(app, [name, "--help"], color=True)
    assert result.exit_code == 0
    text = result.stdout
    [example] = re.findall(rf"Example: blocktune {name} (.*?)\n\n", text, re.DOTALL)
    COMMANDS[name].make_context(name, shlex.split(example))
    assert "\x1b" not in text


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
