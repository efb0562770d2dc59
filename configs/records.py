"""A config's result on a problem and a GPU: what both the trial store and the tables hold."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, cast

from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.gpus import ARCHITECTURES, Gpu
from blocktune.kernels.operation import DEFAULT_OPERATION, Operation, Versions, operation_named

FORMAT_VERSION = 1
MEASURED, NEAREST, PREDICTED = "measured", "nearest", "predicted"
_versions = lru_cache(maxsize=256)(Versions)


class Status(StrEnum):
    OK = "ok"
    INVALID = "invalid"  # it compiled, but does not fit the chip
    COMPILE_ERROR = "compile_error"
    WRONG_ANSWER = "wrong_answer"
    CRASH = "crash"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Outcome:
    status: Status
    us: float | None = None  # A config that passed has none if there was neither a GPU nor a cost model.
    detail: str = ""

    @property
    def ok(self) -> bool:
        return self.status is Status.OK

    @property
    def cost(self) -> float:
        """Orders outcomes: a failure is never fast, and passes with no time are all alike."""
        return (self.us or 1.0) if self.ok else math.inf


@dataclass(frozen=True)
class Record:
    problem: BaseProblem
    gpu: Gpu
    config: BaseConfig
    source: str
    outcome: Outcome
    versions: Versions

    @property
    def subject(self) -> Hashable:
        """What was tried. Of the trials of one subject, the latest counts."""
        return self.problem, self.gpu.name, self.config, self.source, self.versions

    def as_dict(self) -> dict[str, Any]:
        return {
            **op_field(self.problem.op),
            "problem": self.problem.as_dict(),
            "gpu": dict(vars(self.gpu)),
            "config": self.config.as_dict(),
            "source": self.source,
            "status": self.outcome.status.value,
            "us": self.outcome.us,
            "detail": self.outcome.detail,
            **self.versions._asdict(),
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any], op: Operation) -> "Record":
        """Parses a stored record and checks all of it, since people edit these files."""
        try:
            if stored.get("op", op.name) != op.name:
                raise InputError(f"op is {stored['op']!r}, expected {op.name}.")
            problem, config = _once(op.parse_problem, stored["problem"]), _once(op.parse_config, stored["config"])
            source, status = _source_and_status(stored["source"], stored["status"])
            outcome = Outcome(status, stored["us"], str(stored["detail"]))
            if outcome.ok and not (is_time(outcome.us) or (outcome.us, source) == (None, PREDICTED)):
                raise InputError(f"us is {outcome.us!r}, expected a positive number.")
            versions = _versions(str(stored["triton"]), str(stored["kernel"]))
            return cls(problem, _once(stored_gpu, stored["gpu"]), config, source, outcome, versions)
        except KeyError as error:
            raise InputError(f"{error} is missing.") from error
        except TypeError as error:
            raise InputError(f"it is malformed ({error}).") from error


def op_field(op: Operation) -> dict[str, str]:
    return {} if op.name == DEFAULT_OPERATION else {"op": op.name}


def stored_operation(name: object, config: object) -> Operation:
    """Returns the operation of a file outside a home, given its `op` and one of its configs."""
    if name is None:  # Release 0.1.0 stored no `op`. Only its configs for the engines named a kernel.
        name = "vllm_gemm" if isinstance(config, dict) and "kernel" in config else DEFAULT_OPERATION
    return operation_named(str(name))


def _once(parse: Callable[[Any], Any], fields: Any) -> Any:
    """Parses what many records repeat only once. The types are part of the key, since True == 1."""
    try:
        return _parsed(parse, tuple(fields), *fields.values())
    except (TypeError, AttributeError):  # The parser says what is wrong with it.
        return parse(fields)


@lru_cache(maxsize=2**16, typed=True)
def _parsed(parse: Callable[[Any], Any], names: tuple[str, ...], *values: Any) -> Any:
    return parse(dict(zip(names, values, strict=True)))


def stored_gpu(stored: Any) -> Gpu:
    kinds = {"name": str, "arch": str, "sms": int, "memory_gib": int, "l2_mib": int}
    found = isinstance(stored, dict) and {name: type(value) for name, value in stored.items()}
    if found != kinds or stored["sms"] < 1:
        raise InputError(f"gpu is {stored!r}, expected a GPU's {', '.join(kinds)}.")
    require_choice("arch", stored["arch"], ARCHITECTURES)
    return Gpu(**stored)


def require_format(version: object) -> None:
    if version != FORMAT_VERSION:
        raise InputError(f"its format is {version!r}, and this blocktune reads format {FORMAT_VERSION}.")


def stored_status(stored: str) -> Status:
    require_choice("status", stored, [known.value for known in Status])
    return Status(stored)


def is_time(us: object) -> bool:
    return type(us) in (int, float) and 0 < cast(float, us) < math.inf


@cache
def _source_and_status(source: str, status: str) -> tuple[str, Status]:
    require_choice("source", source, (MEASURED, PREDICTED))
    return source, stored_status(status)
