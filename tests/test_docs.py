import re
import shlex
from pathlib import Path

import pytest
from helpers import H100, gemm_table
from typer.testing import CliRunner

import blocktune
from blocktune.cli import app
from blocktune.configs.table_file import read_table
from blocktune.kernels.gemm.config import AXES
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS
from blocktune.spaces.space import Space

ROOT = Path(__file__).parents[1]
MANUAL = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("docs/*.md"))
PAGES = ["README.md", "CHANGELOG.md", *MANUAL]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
# A path that starts in one of the repository's folders. Those with a placeholder are paths in a home.
REPOSITORY_PATH = re.compile(
    r"(?<![\w./>-])(?:\.ci|api|configs|docs|examples|kernels|results|spaces|tests|tuner)/(?!<)[\w./-]*"
)


def text_of(page):
    return (ROOT / page).read_text()


def examples(page, language):
    return [code for name, code in FENCED.findall(text_of(page)) if name == language]


def first_example(page, language):
    return examples(page, language)[0]


def links_of(page):
    prose = re.sub(r"`[^`]*`", "", FENCED.sub("", text_of(page)))
    return re.findall(r"\]\(([^)]+)\)", prose)


def anchors_of(path):
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", path.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_a_file_and_a_heading(page):
    def is_broken(link):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        return not target.exists() or (anchor and anchor not in anchors_of(target))

    assert list(filter(is_broken, links_of(page))) == []


@pytest.mark.parametrize("page", PAGES)
def test_the_paths_that_a_page_names_exist(page):
    assert [path for path in REPOSITORY_PATH.findall(text_of(page)) if not (ROOT / path.rstrip(".")).exists()] == []


def test_the_readme_links_to_every_page():
    assert set(MANUAL) - set(links_of("README.md")) == set()


def test_every_public_name_is_in_the_manual():
    words = set(re.findall(r"\w+", " ".join(map(text_of, MANUAL))))
    assert {*blocktune.__all__, *blocktune.nn.__all__, *blocktune.layouts.__all__} - words == set()


@pytest.mark.parametrize("page", ["README.md", "docs/runtime.md", "docs/formats.md"])
def test_the_python_example_runs(page):
    names = {}
    exec(first_example(page, "python"), names)
    assert names["out"].shape == (len(names["a"]), len(names["b"]))


def test_the_example_expert_layer_runs():
    names = {}
    exec(first_example("docs/experts.md", "python"), names)
    assert names["out"].shape == names["x"].shape


def test_the_example_model_is_converted_and_runs():
    names = {}
    exec(first_example("docs/layers.md", "python"), names)
    assert (names["report"].converted, names["out"].shape) == (("0", "2"), (2, 8, 64))


def test_the_example_operation_is_that_of_the_example_file():
    assert text_of("examples/softmax_operation.py").endswith(first_example("docs/operations.md", "python"))


def test_the_example_lookup_prints_what_the_page_shows(monkeypatch):
    monkeypatch.delenv("BLOCKTUNE_SHIPPED")
    command, _, shown = first_example("docs/runtime.md", "console").partition("\n")
    result = CliRunner().invoke(app, [*shlex.split(command)[2:], "--gpu", "h100"])
    assert (result.exit_code, result.stdout) == (0, shown)


def test_the_example_table_loads():
    path = gemm_table(H100, "fp8")
    path.parent.mkdir(parents=True)
    path.write_text(first_example("docs/files.md", "yaml"))
    assert [entry.problem.shape for entry in read_table(path, GEMM)] == [(16, 7168, 2048)]


@pytest.mark.parametrize(("language", "count"), [("csv", 2), ("yaml", 5)])
def test_the_example_shape_file_loads(tmp_path, language, count):
    (path := tmp_path / f"shapes.{language}").write_text(first_example("docs/workloads.md", language))
    result = CliRunner().invoke(app, ["shapes", "--shapes", str(path)])
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 1 + count)


def test_the_example_space_has_legal_points(tmp_path):
    (tmp_path / "space.yaml").write_text(first_example("docs/spaces.md", "yaml"))
    assert Space.create(tmp_path / "space.yaml").points(Problem.create(512, 512, 512), H100).legal


@pytest.mark.parametrize(("page", "names"), [("docs/spaces.md", AXES), ("docs/tuning.md", GPUS)])
def test_every_axis_and_gpu_alias_is_described(page, names):
    assert [name for name in names if f"`{name}`" not in text_of(page)] == []
