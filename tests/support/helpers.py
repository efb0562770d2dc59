"""Operands as a user holds them, and records as a search leaves them."""

import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import torch

import blocktune
from blocktune.configs.records import MEASURED, Outcome, Record, Status
from blocktune.configs.table_file import table_path
from blocktune.kernels.formats import BF16, DTYPES
from blocktune.kernels.gemm.config import AXES
from blocktune.kernels.gemm.inputs import Operands, random_operands
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.reference import gemm_reference
from blocktune.kernels.gemm.space import axes_without_effect
from blocktune.kernels.gpus import GPUS
from blocktune.kernels.quantization.launch import _launched
from blocktune.kernels.quantization.reference import dequantize
from blocktune.kernels.tensors import stored_dtype

H100 = GPUS["h100"]
HOME_FORMAT_1 = Path(__file__).parents[1] / "data" / "home-format-1"


@dataclass
class Sample:
    """The four tensors are views of the operands, so a change to one changes the reference too."""

    operands: Operands
    a: torch.Tensor
    b: torch.Tensor
    a_scale: torch.Tensor | None
    b_scale: torch.Tensor | None

    @property
    def arguments(self):
        return self.a, self.b, self.a_scale, self.b_scale

    def gemm(self, config=None, **options):
        problem = self.operands.problem
        b, b_scale = self.b, self.b_scale
        if problem.prepared:
            b, b_scale = blocktune.prepare(b, b_scale, dtype=problem.dtype, config=config), None
        out = torch.full_like(self.operands.out if problem.batch > 1 else self.operands.out[0], torch.nan)
        options = {"dtype": problem.dtype, "out": out, "exact": problem.exact, "config": config} | options
        return blocktune.gemm(self.a, b, self.a_scale, b_scale, **options)

    def mismatch(self, out, alpha=1.0):
        return gemm_reference(replace(self.operands, alpha=alpha)).mismatch(out.reshape(self.operands.out.shape))


def sample(m, n, k, dtype="fp8", device="cpu", seed=0, **settings):
    problem = Problem.create(m, n, k, dtype, **settings)
    operands = random_operands(problem, device, seed)

    def typed(stored, element):
        if stored is None:
            return None
        return (stored if problem.batch > 1 else stored[0]).view(stored_dtype(element))

    values = typed(operands.a, BF16 if problem.float_input else problem.a.element), typed(operands.b, problem.b.element)
    return Sample(operands, *values, typed(operands.a_scale, problem.a.scale), typed(operands.b_scale, problem.b.scale))


def quantize_in_triton(x, format, group_rows, tensor_scale):
    """The kernel's bytes of values, and scales, for x[rows, k] on any device."""
    return _launched(x, format, group_rows, tensor_scale)[:2]


def dequantized_linear(layer, sums=torch.float32, rounds=True):
    """What a `blocktune.nn.Linear` stands for, from its state alone, with a product in plain torch."""
    pair, state = DTYPES[layer.dtype], layer.state_dict()
    weight = dequantize(state["weight"], state["weight_scale_inv"], pair.b, pair.group_n)
    weight *= state.get("weight_tensor_scale", 1.0)

    def forward(x):
        a = x.reshape(-1, x.shape[-1]).bfloat16().float()
        if pair.a.scale:
            rows = 2.0 ** (a.abs().amax(1, keepdim=True).frexp().exponent - 11) if pair.a.name == "nvfp4" else 1.0
            a = dequantize(*blocktune.quantize(a / rows, pair.a.name), pair.a) * rows
        product, bias = a.to(sums) @ weight.to(sums).T, state.get("bias", torch.zeros(()))
        early, late = (bias, 0) if bias.dtype == torch.bfloat16 else (0, bias.to(x.dtype))
        out = (product + early).bfloat16().to(x.dtype) + late if rounds else product + bias
        return out.reshape(*x.shape[:-1], -1)

    return forward


def record(problem, config, us=10.0, source=MEASURED, gpu=H100, versions=None):
    return Record(problem, gpu, config, source, Outcome(Status.OK, us), versions or current_versions())


def failed(trial, status=Status.CRASH, detail=""):
    return replace(trial, outcome=Outcome(status, detail=detail))


def files_in(home):
    return {path.relative_to(home): path.read_bytes() for path in home.rglob("*") if path.is_file()}


def run_cli(*arguments):
    command = [sys.executable, "-m", "blocktune", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)


def current_versions():
    return GEMM.versions()


def gemm_table(gpu=H100, dtype="fp8", op=GEMM):
    return table_path(op.parse_problem({"m": 2, "n": 2, "k": 2, "dtype": dtype}), gpu)


def legal_values(space, problem, gpu):
    legal = space.points(problem, gpu).legal
    return {axis: sorted({getattr(config, axis) for config in legal}) for axis in AXES}


def idle_axes(space, problem, gpu):
    return axes_without_effect(space.buildable(problem.kind, gpu).legal, space.given, problem, gpu)
