"""The interface between the tuner and what it tunes. All generic code knows an operation only through this module."""

import itertools
import math
import pkgutil
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from blocktune.kernels.base_types import BaseConfig, BaseProblem, NoLayout, PlainProblem, checked_fields
from blocktune.kernels.cost_model import Columns, CostModel
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.compat import triton_version

if TYPE_CHECKING:
    from blocktune.kernels.checking import Checker
    from blocktune.kernels.runtime.call import Call

Axes = Mapping[str, tuple[Any, ...]]
Inputs = dict[str, Any]  # tensors and other arguments, by name

OPERATION_NAME = re.compile(r"\w{1,80}")
DEFAULT_OPERATION = "gemm"
BUILT_IN = {
    "gemm": "blocktune.kernels.gemm.op:GEMM",
    "grouped_gemm": "blocktune.kernels.grouped.op:GROUPED_GEMM",
    "vllm_gemm": "blocktune.kernels.vllm_gemm.op:VLLM_GEMM",
    "vllm_experts": "blocktune.kernels.vllm_experts.op:VLLM_EXPERTS",
}
MAX_POINTS = 1_000_000
AUTOTUNE_VERSION = "autotune-"  # starts the kernel version of the results of `blocktune.autotune`


class Versions(NamedTuple):
    """What a timing depends on besides the problem, the config and the GPU."""

    triton: str
    kernel: str


@dataclass(frozen=True, eq=False)
class Points:
    """The legal configs of a space, and the count of the others by reason."""

    legal: tuple[BaseConfig, ...]
    rejected: Counter[str]


class Operation:
    """A kernel to tune, with its axes, inputs and reference.

    A subclass sets `axes` and `kernel_version`, and defines `make_inputs`, `calls` and `reference`. All else is
    optional. The base class alone can read, export, import and report an operation's stored results.
    """

    axes: Axes = MappingProxyType({})
    kernel_version = "v1"  # Stored results of another version are stale.
    default_axes: Axes = MappingProxyType({})  # Narrows the space for a problem that nobody has tuned.
    sampler = "guided"
    # Axes whose values select different kernels, and those that decide how the work is cut into blocks.
    family_axes: tuple[str, ...] = ()
    tiling_axes: tuple[str, ...] = ()
    table_fields: tuple[str, ...] = ()  # The problem's fields that name its table.
    # For the default operation, a value of each field and axis, which gives the columns of exports their types.
    example_problem: Mapping[str, Any] = MappingProxyType({})
    example_config: Mapping[str, Any] = MappingProxyType({})
    worker_modules: tuple[str, ...] = ()  # Imported once, before the workers are forked.

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or not OPERATION_NAME.fullmatch(name):
            raise InputError(f"An operation is named {name!r}, expected up to 80 letters, digits and underscores.")
        self.name = name

    # Stored results.

    @property
    def folder(self) -> str:
        """The place of its results within a home."""
        return f"ops/{self.name}"

    def versions(self) -> Versions:
        return Versions(triton_version(), self.kernel_version)

    def parse_problem(self, fields: Mapping[str, Any]) -> BaseProblem:
        return PlainProblem(self, checked_fields("problem", fields))

    def parse_config(self, fields: Mapping[str, Any]) -> BaseConfig:
        return BaseConfig(**checked_fields("config", fields))

    # The space. These methods run in the driving process, which starts without torch.

    @property
    def axis_models(self) -> Mapping[str, Any]:
        """What a space file may give each axis: a tuple of choices, or a value that shows the type."""
        return {axis: tuple(values) for axis, values in self.axes.items()}

    def configs(self, kind: Any, gpu: Gpu, overrides: Sequence[Axes]) -> Points:
        """Lists the configs that suit some problem of this kind. Each override replaces the values of its axes."""
        axes = reduce(or_, overrides, dict(self.axes))
        require_at_most(math.prod(map(len, axes.values())), MAX_POINTS, "points")
        return Points(tuple(map(self.parse_config, combinations(axes))), Counter())

    def why_illegal(self, problem: Any, config: Any, gpu: Gpu) -> str | None:
        """Returns the reason why the config cannot run the problem, or None."""
        return None

    def why_not_tried(self, problem: Any, config: Any, gpu: Gpu) -> str | None:
        """Returns the reason why a search passes over one of `configs`: it is illegal, or another does the same."""
        return self.why_illegal(problem, config, gpu)

    def untuned_config(self, problem: Any, gpu: Gpu) -> BaseConfig | None:
        """Returns the config that runs until the problem is tuned, or None to predict one among `default_axes`."""
        return None

    def why_unverifiable(self, versions: Versions) -> str | None:
        """Returns the reason why a result of these versions cannot be checked here, or None."""
        if versions.kernel.startswith(AUTOTUNE_VERSION):
            return "It needs its caller's arguments. After an upgrade of Triton, its next call tunes it again."
        has_code = type(self) is not Operation
        return None if has_code else "Its code is not here; --op FILE.py:NAME gives it."

    def require_tunable(self, problem: Any, gpu: Gpu) -> None:
        """Raises `InputError` if a search cannot take the problem."""

    def specialization(self, problem: Any) -> Hashable:
        """Returns the same value for problems that share binaries."""
        return problem

    def weight_layout(self, problem: Any, gpu: Gpu, chosen: Any = None) -> Any:
        """Returns the layout of the problem's weight, given the config that a search chose for that weight, if any."""
        return NoLayout()

    def features(self, columns: Columns) -> Columns:
        """Returns the axes as the samplers and the report compare them."""
        return columns

    def cost_model(self, configs: Sequence[Any], kind: Any, gpu: Gpu) -> CostModel:
        return CostModel(configs, kind, gpu)

    def flops(self, problem: Any) -> int:
        """Returns the arithmetic that the problem takes, or 0 if that is unknown. So do the next two methods."""
        return 0

    def bytes_moved(self, problem: Any) -> int:
        return 0

    def floor_us(self, problem: Any, gpu: Gpu) -> float:
        """Returns the time that the GPU's peak rates allow."""
        rates = gpu.rates
        return max(self.flops(problem) / rates.mma_flops, self.bytes_moved(problem) / rates.memory_bytes) / gpu.sms

    def interpreter_case(self, problem: Any, config: Any) -> tuple[Any, Any] | None:
        """Returns the problem and config to check in the interpreter when there is no GPU, or None to skip that."""
        return problem, config

    # Trials. These methods run in worker processes.

    def make_inputs(self, problem: Any, device: str) -> Inputs:
        """Returns random inputs and room for the outputs. For compiling, the device is "meta"."""
        raise NotImplementedError

    def calls(self, inputs: Inputs, config: Any, gpu: Gpu) -> Sequence["Call"]:
        """Returns the launches that compute the outputs, in order."""
        raise NotImplementedError

    def reference(self, inputs: Inputs) -> Mapping[str, Any]:
        """Returns what each output must hold, by name: a tensor, or a `Reference` with its own tolerance."""
        raise NotImplementedError

    def prepare(self, inputs: Inputs, config: Any) -> Inputs:
        """Returns the inputs in the config's weight layout. This work is not timed."""
        return inputs

    def copy_inputs(self, inputs: Inputs) -> Inputs:
        return {name: value.clone() if hasattr(value, "clone") else value for name, value in inputs.items()}

    def input_sets(self, inputs: Inputs, count: int) -> list[Inputs]:
        """Returns at least `count` sets, `inputs` first, to take turns in a timing. The first and last are checked."""
        return [inputs, *(self.copy_inputs(inputs) for _ in range(count - 1))]

    def checker(self, inputs: Inputs) -> "Checker":
        from blocktune.kernels.checking import Checker  # Imported late: it needs torch.

        return Checker(self.reference(inputs))


@cache
def operation_named(name: str = DEFAULT_OPERATION) -> Operation:
    """Returns a built-in operation, or else one that has no code and only reads stored results."""
    return pkgutil.resolve_name(BUILT_IN[name]) if name in BUILT_IN else Operation(name)


def combinations(axes: Axes) -> Iterator[dict[str, Any]]:
    return (dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values()))


def require_at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"The space has more than {limit:,} {what}, which is the limit; give some axes fewer values.")
