"""Where a tuned kernel may be defined, and how its results reach later processes and other machines."""

import json
import linecache
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from helpers import H100, run_cli
from user_kernels import configs, grid, scale

import blocktune
from blocktune import autotune
from blocktune.configs import tables
from blocktune.configs.records import MEASURED, Outcome, Status
from blocktune.configs.stored_kernels import nearest_entry, stored_entry
from blocktune.configs.table_file import best_records, publish
from blocktune.kernels.operation import operation_named
from blocktune.kernels.runtime.pickling import in_file, source_hash
from blocktune.tuner.autotune import search
from blocktune.tuner.workers.pool import WorkerPool

EXAMPLES = Path(__file__).parents[2] / "examples"
HELPERS = """
import triton, triton.language as tl
OFFSET = tl.constexpr(1.0)
@triton.jit
def shifted(values):
    return values + OFFSET
"""
KERNEL = """
import torch, triton, triton.language as tl, blocktune
import {helpers} as helpers
from triton.language import cdiv
DEFAULT, FACTOR = 16, tl.constexpr(3.0)
x = torch.arange(64.0, device="cuda" if torch.cuda.is_available() else "cpu")

@triton.constexpr_function
def doubled(number):
    return 2 * number

@blocktune.autotune(space={{"HALF": [16, 32]}}, key=["n"], reference=lambda args: {{"out": 3 * args["x"] + 1}})
@triton.jit
def kernel(x, out, n, HALF: tl.constexpr, UNUSED: tl.constexpr = DEFAULT):
    at = tl.program_id(0) * doubled(HALF) + tl.arange(0, doubled(HALF))
    tl.store(out + at, helpers.shifted(tl.load(x + at) * FACTOR), at < cdiv(n, 1))

out = torch.zeros_like(x)
kernel[lambda args: (32 // args["HALF"],)](x, out, 64)
assert torch.equal(out, 3 * x + 1)
"""


def run_python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def launch(kernel, n=100, device="cpu"):
    out = torch.zeros(n, device=device)
    kernel[grid](torch.ones(n, device=device), out, n)
    assert out.unique().tolist() == [3]
    return kernel.best_config


@pytest.fixture
def no_tuning(monkeypatch):
    return lambda: monkeypatch.setattr(search, "tune", lambda *_: pytest.fail("It tuned again."))


def test_a_script_with_no_main_guard_tunes_once_and_then_loads_neither_optuna_nor_pandas(tmp_path):
    (tmp_path / "local_helpers.py").write_text(HELPERS)
    report = "import sys; print(sorted({'optuna', 'pandas'} & set(sys.modules)))"
    (script := tmp_path / "script.py").write_text(KERNEL.format(helpers="local_helpers") + report)
    assert run_python(script) == "['optuna']\n"
    trials = blocktune.results.load(op="kernel")
    script.write_text("# A comment moves every line.\n" + script.read_text())
    assert run_python(script) == "[]\n"
    assert blocktune.results.load(op="kernel").equals(trials)


def run_cell(name, source):
    """Runs code as a notebook does, with its source in linecache and in no file."""
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), scope := {"__name__": "__main__"})
    return scope


def test_a_notebook_cell_with_a_module_that_no_worker_could_import(monkeypatch):
    helpers = type(sys)("made_here")
    vars(helpers).update(run_cell("<cell 1>", HELPERS), __name__="made_here")
    monkeypatch.setitem(sys.modules, "made_here", helpers)
    assert run_cell("<cell 2>", KERNEL.format(helpers="made_here"))["kernel"].best_config
    assert set(blocktune.results.load(op="kernel").status) == {"ok"}


def test_the_hash_follows_helpers_and_constants_and_not_comments():
    def hash_of(text):
        user = "@triton.jit\ndef user(out):\n    tl.store(out, shifted(1.0))\n"
        return source_hash(run_cell(f"<{hash(text)}>", text + user)["user"])

    assert hash_of(HELPERS) == hash_of("\n" + HELPERS.replace("OFFSET\n", "OFFSET  # a remark\n"))
    assert len({hash_of(text) for text in (HELPERS, HELPERS.replace("1.0", "2.0"), HELPERS.replace("+", "-"))}) == 3


def test_a_library_ships_its_tables_in_its_package(tmp_path, monkeypatch):
    package = tmp_path / "site" / "library"
    package.mkdir(parents=True)
    (package / "helpers.py").write_text(HELPERS)
    (package / "kernels.py").write_text(KERNEL.format(helpers="library.helpers"))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(package.parent), os.environ.get("PYTHONPATH", "")]))
    run_python("-c", "import library.kernels")
    assert run_cli("export", "--op", "kernel", "-o", package / "best.csv").returncode == 0

    (package / "__init__.py").write_text("import blocktune\nblocktune.add_tables(__path__[0] + '/best.csv')")
    monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / "of a user"))
    run_python("-c", "import sys, library.kernels; assert not {'optuna', 'pandas'} & set(sys.modules)")
    assert not (tmp_path / "of a user").exists()


def test_results_are_exported_imported_reported_and_added_as_a_folder(tmp_path, home, monkeypatch, no_tuning):
    winner = launch(autotune(configs(), ["n"])(scale))
    no_tuning()
    assert run_cli("export", "--all-trials", "-o", tmp_path / "all.csv").returncode == 0
    trials = blocktune.results.load(op="scale")

    monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / "second"))
    assert run_cli("import", tmp_path / "all.csv").returncode == 0
    assert launch(autotune(configs(), ["n"])(scale)) == winner
    assert blocktune.results.load(op="scale").equals(trials)
    assert run_cli("report", "-o", tmp_path / "page.html").returncode == 0
    assert "scale dtypes=x:float32,out:float32" in (tmp_path / "page.html").read_text()
    assert "caller's arguments" in json.loads(run_cli("verify", "--json").stdout)["entries"][0]["detail"]

    monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / "third"))
    monkeypatch.setattr(tables, "_added", {})
    blocktune.add_tables(home)
    assert launch(autotune(configs(), ["n"])(scale)) == winner
    tables._added_records.cache_clear()
    with pytest.raises(blocktune.InputError, match="has no winners"):
        blocktune.add_tables(tmp_path / "shipped")


def test_another_key_or_list_of_configs_is_tuned_and_no_time_is_claimed_without_a_gpu():
    assert launch(autotune(configs(blocks=[32]), ["n"])(scale)).kwargs == {"BLOCK": 32}
    kernel = autotune(configs(blocks=[64]), ["n"])(scale)
    assert [launch(kernel, n).kwargs for n in (100, 50)] == [{"BLOCK": 64}] * 2
    trials = blocktune.results.load(op="scale")
    assert sorted(zip(trials.n, trials.BLOCK, strict=True)) == [(50, 64), (100, 32), (100, 64)]
    assert trials.us.isna().all()
    assert set(trials.source) == {"predicted"}


def test_a_gpu_gets_no_predicted_entry_and_under_capture_the_nearest_measured_one():
    launch(autotune(configs(blocks=[32]), ["n"])(scale))
    [entry] = best_records(operation_named("scale"))
    op = blocktune.Operation("scale")
    op.kernel_version = entry.versions.kernel

    def problem(**fields):
        return op.parse_problem(entry.problem.as_dict() | fields)

    assert stored_entry(problem(), H100, [entry.config], measured=False) == entry
    assert stored_entry(problem(), H100, [entry.config], measured=True) is None
    measured = replace(entry, source=MEASURED, outcome=Outcome(Status.OK, 5.0))
    others = problem(n=10), problem(n=4000), problem(n=900, dtypes="x:int8"), problem(n=900, source_hash="0")
    publish(*(replace(measured, problem=other) for other in others))
    blocktune.reload()
    assert nearest_entry(problem(n=900), H100, [entry.config]).problem == problem(n=4000)
    assert nearest_entry(problem(n=900), H100, []) is None


def test_an_operation_may_be_defined_in_the_running_script(tmp_path):
    search = "blocktune.search([{'rows': 2, 'columns': 8}], op=SOFTMAX, trials=1)"
    (tmp_path / "script.py").write_text((EXAMPLES / "softmax_operation.py").read_text() + search)
    run_python(tmp_path / "script.py")
    assert set(blocktune.results.load(op="softmax").status) == {"ok"}


@pytest.mark.parametrize("name", ["matmul", "attention", "rms_norm", "accumulate"])
def test_the_examples_pass_their_own_checks(name, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    example = __import__(name)
    tuned = getattr(example, f"{name}_kernel")
    few = [tuned.configs[0], tuned.configs[len(tuned.configs) // 3]]
    kernel = autotune(few, tuned.keys, reference=tuned._settings.reference)(tuned.fn)
    getattr(example, name)(*example.example_inputs(72, "cpu"), kernel=kernel)
    assert blocktune.results.load(op=f"{name}_kernel").status.tolist() == ["ok", "ok"]


@pytest.mark.gpu
def test_under_graph_capture_it_uses_the_nearest_config_and_says_so(caplog, no_tuning):
    kernel = autotune(configs(), ["n"])(scale)
    x, out = torch.ones(200, device="cuda"), torch.zeros(200, device="cuda")
    with pytest.raises(blocktune.SearchError, match="call it once before"), torch.cuda.graph(torch.cuda.CUDAGraph()):
        out.zero_()
        kernel[grid](x, out, 200)
    winner = launch(kernel, 100, "cuda")
    no_tuning()
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        kernel[grid](x, out, 200)
    graph.replay()
    assert torch.equal(out, 3 * x)
    assert kernel.best_config == winner
    assert "n=200" in caplog.text and "uses the config of scale n=100" in caplog.text
    assert len(kernel.cache) == 1


def test_under_torch_compile_it_tunes_outside_the_graph_and_then_needs_no_break(device):
    kernel = autotune(configs(), ["n"])(scale)

    def function(x):
        out = torch.empty_like(x)
        kernel[grid](x + 1, out, 100)
        return out + 1

    x = torch.zeros(100, device=device)
    assert torch.compile(function, backend="eager")(x).unique().tolist() == [4]
    if device == "cuda":
        torch.compiler.reset()
        assert torch.compile(function, fullgraph=True, backend="aot_eager")(x).unique().tolist() == [4]


@pytest.mark.gpu
def test_a_gluon_kernel_and_one_that_makes_its_own_descriptors():
    scope = run_cell("<gluon>", GLUON)
    x = torch.randn(256, 64, device="cuda")
    for name in "gluon_double", "descriptor_double":
        out = torch.zeros_like(x)
        kernel = autotune(space={"ROWS": [8, 16], "num_warps": [4]}, reference=lambda args: {"out": 2 * args["x"]})
        kernel(scope[name])[lambda args: (256 // args["ROWS"],)](x, out)
        assert torch.equal(out, 2 * x)
        assert set(blocktune.results.load(op=name).status) == {"ok"}


def test_a_gluon_kernel_is_refused_without_a_gpu_but_compiles_in_a_worker():
    kernel = run_cell("<gluon>", GLUON)["gluon_double"]
    with pytest.raises(blocktune.GpuError, match="Gluon"):
        autotune(space={"ROWS": [8]})(kernel)[(1,)](torch.ones(8, 64), torch.ones(8, 64))
    with WorkerPool(keep_server=True) as workers:
        tensor = torch.empty(8, 64, device="meta")
        call = blocktune.Call(in_file(kernel), (1,), (tensor, tensor), {"ROWS": 8})
        assert "st.global" in workers.submit("user_kernels:ptx_of", call, H100).result()


GLUON = """
import torch, triton, triton.language as tl
from triton.experimental import gluon
from triton.experimental.gluon import language as gl
triton.set_allocator(lambda size, alignment, stream: torch.empty(size, dtype=torch.int8, device="cuda"))
LAYOUT = gl.constexpr(gl.BlockedLayout([1], [32], [4], [0]))

@tl.core._aggregate
class Doubler:
    factor: gl.constexpr

    @gluon.constexpr_function
    def __init__(self, factor):
        self.factor = gl.constexpr(factor)

    @gluon.jit
    def apply(self, values):
        return values * self.factor

@gluon.jit
def gluon_double(x, out, ROWS: gl.constexpr):
    at = gl.program_id(0) * ROWS * 64 + gl.arange(0, ROWS * 64, LAYOUT)
    gl.store(out + at, Doubler(2).apply(gl.load(x + at)))

@triton.jit
def descriptor_double(x, out, ROWS: tl.constexpr):
    source = tl.make_tensor_descriptor(x, [256, 64], [64, 1], [ROWS, 64])
    target = tl.make_tensor_descriptor(out, [256, 64], [64, 1], [ROWS, 64])
    target.store([tl.program_id(0) * ROWS, 0], 2 * source.load([tl.program_id(0) * ROWS, 0]))
"""


def test_a_kernel_keeps_its_key_in_tritons_cache_on_the_way_to_a_worker():
    with WorkerPool(keep_server=True) as workers:
        assert workers.submit("builtins:getattr", in_file(scale), "cache_key").result() == scale.cache_key


def test_the_manuals_example_runs(tmp_path):
    page = (EXAMPLES.parent / "docs" / "autotune.md").read_text()
    example = page.partition("```python")[2].partition("```")[0]
    (tmp_path / "example.py").write_text(example + "assert torch.equal(out, x + y)")
    assert run_python(tmp_path / "example.py").startswith("BLOCK: ")
