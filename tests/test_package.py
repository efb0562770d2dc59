"""The package as it is installed and imported."""

import pkgutil
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import blocktune

ROOT = Path(__file__).parents[1]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
SOURCES = {name: ROOT / folder for name, folder in SETUP["package-dir"].items()}


def test_the_wheel_lists_every_package():
    found = {
        ".".join([name, *path.parent.relative_to(folder).parts])
        for name, folder in SOURCES.items()
        for path in folder.rglob("*.py")
    }
    assert found == set(SETUP["packages"])


def test_every_job_that_is_named_as_text_exists():
    texts = (path.read_text() for folder in SOURCES.values() for path in folder.rglob("*.py"))
    jobs = {job for text in texts for job in re.findall(r'"(blocktune[\w.]*:\w+)"', text)}
    assert jobs
    assert all(map(pkgutil.resolve_name, jobs))


def test_every_public_name_loads():
    assert all(getattr(blocktune, name) for name in blocktune.__all__)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import blocktune; blocktune.gemm, blocktune.nn; blocktune.lookup(16, 256, 256)", {"optuna", "pandas"}),
        ("import blocktune.cli", {"optuna", "pandas", "torch"}),
    ],
)
def test_a_process_imports_only_what_it_runs(code, unwanted):
    modules = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert unwanted.intersection(modules.split()) == set()
