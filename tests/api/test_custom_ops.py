"""`gemm` and `quantize` under `torch.compile`, and with autograd about."""

import subprocess
import sys
from itertools import cycle

import numpy as np
import pytest
import torch
from helpers import sample

import blocktune
from blocktune import Config, ConfigError, InputError
from blocktune.kernels.formats import DTYPES, FORMATS
from blocktune.kernels.tensors import as_bytes
from blocktune.spaces.workloads.request import requested_problems

SHUFFLED = Config(preshuffle=True, b_preshuffle_quant=True)


@pytest.fixture(autouse=True)
def fresh_compiler():
    torch.compiler.reset()


def compiled(function, **options):
    return torch.compile(function, **{"backend": "aot_eager", "fullgraph": True} | options)


def opcheck(function, *arguments):
    """Checks each call of our operators that the compiler makes of this function, and gives their names."""
    names = []

    class Checking(torch.fx.Interpreter):
        def call_function(self, target, args, kwargs):
            if getattr(target, "namespace", None) == "blocktune":
                assert set(torch.library.opcheck(target, args, kwargs).values()) == {"SUCCESS"}
                names.append(target.name())
            return super().call_function(target, args, kwargs)

    graphs = []
    compiled(function, backend=lambda graph, inputs: graphs.append((graph, inputs)) or graph)(*arguments)
    [(graph, inputs)] = graphs
    Checking(graph).run(*inputs)
    return names


@pytest.mark.parametrize(
    ("dtype", "settings"), [("fp8", {"layout": "cc"}), ("nvfp4", {"batch": 2}), ("bf16xmxfp4", {"prepared": True})]
)
def test_gemm_passes_opcheck(device, dtype, settings):
    a, b, a_scale, b_scale = sample(5, 24, 160, dtype, device, **settings).arguments
    if "prepared" in settings:
        b, b_scale = blocktune.prepare(b, b_scale, dtype=dtype, config=SHUFFLED), None
    alpha = torch.tensor(0.5, device=device)
    assert opcheck(lambda: blocktune.gemm(a, b, a_scale, b_scale, dtype=dtype, alpha=alpha)) == ["blocktune::gemm"]


@pytest.mark.parametrize(("fmt", "options"), [("fp8", {"group": (4, 64)}), ("nvfp4", {"tensor_scale": 0.5})])
def test_quantize_passes_opcheck(device, fmt, options):
    x = torch.randn(2, 160, 5, device=device).mT
    assert opcheck(lambda: blocktune.quantize(x, fmt, **options)) == ["blocktune::quantize"]


@pytest.mark.parametrize(("dtype", "prepared"), list(zip(DTYPES, cycle([False, True]))))
def test_one_graph_serves_every_m_with_the_eager_result(dtype, prepared):
    _, b, _, b_scale = sample(1, 24, 160, dtype).arguments
    if prepared:
        b, b_scale = blocktune.prepare(b, b_scale, dtype=dtype, config=SHUFFLED), None

    def layer(x):
        a, a_scale = blocktune.quantize(x, dtype) if dtype in FORMATS else (x, None)
        return blocktune.gemm(a, b, a_scale, b_scale, dtype=dtype)

    fast = compiled(layer, dynamic=True)
    for m, stance in ((7, "default"), (16, "fail_on_recompile"), (130, "fail_on_recompile")):
        x = torch.randn(m, 160).bfloat16()
        with torch.compiler.set_stance(stance):
            torch.testing.assert_close(fast(x), layer(x), rtol=0, atol=0)


def test_each_m_is_looked_up_when_it_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("BLOCKTUNE_RECORD", str(tmp_path / "shapes.csv"))
    cases, fast = [sample(m, 24, 160, layout="cr") for m in (5, 9)], compiled(blocktune.gemm, dynamic=True)
    for case in cases:
        assert case.mismatch(fast(*case.arguments)) is None
    assert requested_problems(tmp_path / "shapes.csv", None, None) == [case.operands.problem for case in cases]


@pytest.mark.parametrize(
    "options",
    [
        {"alpha": -0.3, "out_dtype": torch.float16, "exact": True, "config": Config(tile_m=16, split_k=2)},
        {"alpha": torch.tensor([-0.3]), "out_dtype": "fp16", "config": {"pipeline": "tma", "tile_n": 32}},
    ],
)
def test_every_option_is_taken_when_compiled(options):
    case = sample(5, 24, 256, fnuz=True)
    found = compiled(lambda *tensors: blocktune.gemm(*tensors, **options), dynamic=True)(*case.arguments)
    torch.testing.assert_close(found, blocktune.gemm(*case.arguments, **options), rtol=0, atol=0)


def test_out_is_filled_when_compiled():
    case, buffer = sample(5, 24, 256, out_dtype="fp16"), torch.zeros(5, 30, dtype=torch.float16)
    compiled(lambda out: blocktune.gemm(*case.arguments, out=out[:, :24]))(buffer)
    assert case.mismatch(buffer[:, :24]) is None
    assert not buffer[:, 24:].any()


@pytest.mark.parametrize(
    ("fmt", "options"),
    [("bf8_fnuz", {"group": (128, 128)}), ("mxfp8", {}), ("nvfp4", {"tensor_scale": torch.tensor(0.01)})],
)
def test_quantize_gives_the_same_bytes_when_compiled(fmt, options):
    x = torch.randn(130, 160, requires_grad=True)
    found = compiled(lambda x: blocktune.quantize(x, fmt, **options), dynamic=True)(x)
    for tensor, expected in zip(found, blocktune.quantize(x, fmt, **options), strict=True):
        assert (tensor.dtype, tensor.requires_grad) == (expected.dtype, False)
        assert torch.equal(as_bytes(tensor), as_bytes(expected))


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"b_scale": torch.ones(5, 2)}, InputError, r"b_scale has shape \[5, 2\]"),
        ({"dtype": "bf8"}, InputError, "a is torch.float8_e4m3fn, expected torch.float8_e5m2"),
        ({"dtype": "fp7"}, InputError, "dtype is 'fp7'"),
        ({"a_scale": 2.0}, InputError, "a_scale is float"),
        ({"out": torch.empty(2, 5, 24).bfloat16()}, InputError, r"out has shape \[2, 5, 24\]"),
        ({"alpha": torch.ones((), requires_grad=True)}, InputError, "alpha requires a gradient"),
        ({"config": {"pad_k": False}}, ConfigError, "tile_k does not divide k"),
        ({"config": {"stages": float("nan")}}, ConfigError, "stages is nan"),
        ({"config": "fast"}, ConfigError, "config is 'fast'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_keep_their_class_when_compiled(change, error, message):
    arguments = dict(zip(("a", "b", "a_scale", "b_scale"), sample(5, 24, 160).arguments, strict=True)) | change
    with pytest.raises(error, match=message):
        compiled(lambda: blocktune.gemm(**arguments), fullgraph=False)()


@pytest.mark.parametrize("tensor_scale", [None, 1.0])
def test_nvfp4_checks_its_range_in_each_compiled_call(device, tensor_scale):
    fast, x = compiled(lambda x: blocktune.quantize(x, "nvfp4", None, tensor_scale)), torch.ones(4, 32, device=device)
    assert torch.equal(fast(x)[0], blocktune.quantize(x, "nvfp4")[0])
    with pytest.raises(InputError, match="out of NVFP4's range"):
        fast(x * 0.001)


def test_numpy_numbers_are_taken_when_compiled():
    x, half = torch.randn(5, 160), np.float32(0.5)

    def square():
        a, scale = blocktune.quantize(x, "nvfp4", tensor_scale=half)
        return blocktune.gemm(a, a, scale, scale, dtype="nvfp4", alpha=half)

    assert torch.equal(compiled(square, fullgraph=False)(), square())


@pytest.mark.parametrize("name", ["a", "b", "a_scale", "b_scale", "alpha"])
def test_a_parameter_is_refused_only_while_autograd_records(name):
    case = sample(5, 24, 160)
    arguments = dict(zip(("a", "b", "a_scale", "b_scale"), case.arguments, strict=True), alpha=torch.ones(()))
    arguments[name] = torch.nn.Parameter(arguments[name])
    with pytest.raises(InputError, match=f"^{name} requires a gradient"):
        blocktune.gemm(**arguments)
    for mode in (torch.no_grad, torch.inference_mode):
        with mode():
            assert case.mismatch(blocktune.gemm(**arguments)) is None


def test_a_weight_made_from_parameters_is_a_constant():
    case = sample(5, 24, 160)
    weight = blocktune.prepare(torch.nn.Parameter(case.b), torch.nn.Parameter(case.b_scale), dtype="fp8")
    assert case.mismatch(blocktune.gemm(case.a, weight, case.a_scale, None)) is None


def test_the_first_use_of_the_names_may_be_inside_a_compiled_function():
    program = """
import torch, blocktune

@torch.compile(backend="eager", fullgraph=True)
def square(x):
    a, scale = blocktune.quantize(x, "fp8")
    return blocktune.gemm(a, a, scale, scale)

print(square(torch.ones(2, 128)).tolist())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == str([[128.0] * 2] * 2)
