"""What holds for every command."""

import re
import shlex
from pathlib import Path

import pytest
import typer
from support import record
from typer.testing import CliRunner

from blocktune import Config
from blocktune.cli import app
from blocktune.configs.tables import publish
from blocktune.kernels.problem import Problem
from blocktune.results.export import export_text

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
    text = CliRunner().invoke(app, [name, "--help"], color=True).stdout
    [example] = re.findall(rf"Example: blocktune {name} (.*?)\n\n", text, re.DOTALL)
    COMMANDS[name].make_context(name, shlex.split(example))
    assert "\x1b" not in text


@pytest.mark.parametrize("command", QUICK_RUNS)
def test_piped_output_has_no_colour_codes(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr("blocktune.tuner.workshop.jobs_for", lambda target: "faulty_jobs")
    problem = Problem.of(8, 64, 128)
    publish(record(problem, Config()))
    Path("best.csv").write_text(export_text([record(problem, Config(stages=2), 20.0)], "csv"))
    result = CliRunner().invoke(app, command, color=True, catch_exceptions=False)
    assert result.stdout
    assert "\x1b" not in result.output


def test_only_the_display_can_colour_any_commands_output():
    sources = (Path(__file__).parents[1] / "api" / "cli").glob("*.py")
    styled = [path.name for path in sources if re.search(r"\b(rich|secho|style)\b|\\(x1b|033)", path.read_text())]
    assert styled == ["display.py"]
