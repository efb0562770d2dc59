"""The shapes that serving a Hugging Face model multiplies."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from blocktune.kernels.errors import InputError
from blocktune.spaces.shapes import Workload

ModelSource = str | PathLike[str]
TokenCounts = int | str | Iterable[int]


def model_workloads(
    model: ModelSource, tp: int | None = None, m: TokenCounts | None = None, **given: Any
) -> list[Workload]:
    raise InputError(f"The architecture of {model} is not known.")
