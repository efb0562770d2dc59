"""Defines the flags that several commands share, as annotated types for Typer."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Option

from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gemm.problem import ACTIVATIONS
from blocktune.kernels.gpus import GPUS

SHAPE_HELP = "out[m,n] = A[m,k] · B[n,k]ᵀ."
Shapes = Annotated[list[str] | None, Option("--shape", metavar="M,N,K", help=f"{SHAPE_HELP} Repeatable.")]
ShapeFiles = Annotated[
    list[Path] | None, Option("--shapes", metavar="FILE", help="CSV or YAML that lists shapes. Repeatable.")
]
Model = Annotated[str | None, Option(metavar="CONFIG", help="A Hugging Face config.json, its folder, or a hub name.")]
TensorParallel = Annotated[int | None, Option(help="GPUs that share each of the model's layers. Default: 1.")]
Experts = Annotated[
    list[str] | None,
    Option(metavar="E,T,H,I", help="An expert layer: experts, top k, hidden and intermediate size. Repeatable."),
]
ExpertParallel = Annotated[int | None, Option(help="GPUs that divide the experts among them. Default: 1.")]
Form = Annotated[
    str | None, Option(help="The model's form: engine, converted or both. Default: both; engine with --tp or --target.")
]
Tokens = Annotated[
    str | None,
    Option(
        "--m",
        metavar="1,16,...",
        help="Tokens in a step. Default: 18 counts up to 4096, or for blocktune's own experts, 9 up to 8192.",
    ),
]
DTYPE_HELP = f"One of {', '.join(DTYPES)}."
Dtype = Annotated[str, Option(help=DTYPE_HELP)]
DtypeOfShapes = Annotated[str | None, Option(help=f"{DTYPE_HELP} Default: the file's or model's, or fp8.")]
GpuName = Annotated[
    str | None, Option("--gpu", help=f"A device name, or {', '.join(GPUS)}. Default: this machine's, or else h100.")
]
SpaceFile = Annotated[Path | None, Option("--space", metavar="FILE", help="YAML, or CK's JSON, with axes' values.")]
Trials = Annotated[int | None, Option(help="Trials for each shape, stored ones included. Turns early stopping off.")]
Sampler = Annotated[
    str | None, Option(help="guided, tpe, qmc, random, grid or local. Default: guided, or local for vllm.")
]
Op = Annotated[str | None, Option("--op", metavar="FILE.py:NAME", help="Your own operation, in place of the GEMM.")]
Fields = Annotated[
    list[str] | None, Option("--problem", metavar="NAME=VALUE,...", help="A problem of that operation. Repeatable.")
]
Seed = Annotated[int, Option(help="Seeds the sampler.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]

_SETTINGS = {
    "batch": Annotated[int | None, Option(help="Matrices in one launch. Default: 1.")],
    "quant": Annotated[str | None, Option(help="Which operands have scales: a, b or ab. Default: ab.")],
    "group_n": Annotated[int | None, Option(help="Rows of B that share a scale, 1 to 128.")],
    "group_k": Annotated[int | None, Option(help="Elements along k that share a scale, 32 to 256.")],
    "out_dtype": Annotated[str | None, Option(help="bf16, fp16, fp32 or fp8. Default: the dtype's own.")],
    "fnuz": Annotated[bool | None, Option("--fnuz", help="Elements are AMD's fnuz types.")],
    "layout": Annotated[str | None, Option(help="A's order, then B's: rr, rc, cr or cc. Default: rr, both by row.")],
    "prepared": Annotated[bool | None, Option("--prepared", help="The weight comes from blocktune.prepare.")],
    "exact": Annotated[bool | None, Option("--exact", help="Sum in full fp32.")],
    "float_input": Annotated[bool | None, Option("--float-input", help="A comes in bf16, and is quantized first.")],
    "bias": Annotated[bool | None, Option("--bias", help="A bias is added.")],
    "activation": Annotated[str | None, Option(help=f"{', '.join(ACTIVATIONS)}. Default: none.")],
}


def with_problem_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Adds a flag for each of a problem's settings to a command that takes `**settings`."""
    signature = inspect.signature(command)
    own = [parameter for parameter in signature.parameters.values() if parameter.kind is not parameter.VAR_KEYWORD]
    keyword = inspect.Parameter.KEYWORD_ONLY
    flags = [inspect.Parameter(name, keyword, default=None, annotation=kind) for name, kind in _SETTINGS.items()]
    command.__signature__ = signature.replace(parameters=own + flags)  # type: ignore[attr-defined]
    command.__annotations__ |= _SETTINGS
    return command
