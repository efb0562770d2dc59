import re
from pathlib import Path

import pytest
from helpers import H100, gemm_table

from blocktune.configs.table_file import read_table
from blocktune.kernels.gemm.config import AXES
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.spaces.space import Space

ROOT = Path(__file__).parents[1]


def first_example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


@pytest.mark.parametrize("page", ["README.md", "docs/runtime.md"])
def test_the_python_example_runs(page):
    names = {}
    exec(first_example(page, "python"), names)
    assert names["out"].shape == (len(names["a"]), len(names["b"]))


def test_the_example_model_is_converted_and_runs():
    names = {}
    exec(first_example("docs/layers.md", "python"), names)
    assert (names["report"].converted, names["out"].shape) == (("0", "2"), (2, 8, 64))


def test_the_example_table_loads():
    path = gemm_table(H100, "fp8")
    path.parent.mkdir(parents=True)
    path.write_text(first_example("docs/files.md", "yaml"))
    assert [entry.problem.shape for entry in read_table(path, GEMM)] == [(16, 7168, 2048)]


def test_the_example_space_has_legal_points(tmp_path):
    (tmp_path / "space.yaml").write_text(first_example("docs/spaces.md", "yaml"))
    assert Space.create(tmp_path / "space.yaml").points(Problem.create(512, 512, 512), H100).legal


def test_every_axis_is_described():
    assert [axis for axis in AXES if f"`{axis}`" not in (ROOT / "docs/spaces.md").read_text()] == []
