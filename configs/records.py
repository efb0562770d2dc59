"""A config's result on a problem and a GPU: what both the trial store and the tables hold."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, cast

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import ARCHITECTURES, Gpu
from blocktune.kernels.versions import Versions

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
    us: float | None = None
    detail: str = ""

    @property
    def ok(self) -> bool:
        return self.status is Status.OK

    @property
    def cost(self) -> float:
        """Orders outcomes: a failure is never fast."""
        return self.us if self.ok and self.us is not None else math.inf


@dataclass(frozen=True)
class Record:
    problem: Problem
    gpu: Gpu
    config: Config
    source: str
    outcome: Outcome
    versions: Versions

    def as_dict(self) -> dict[str, Any]:
        return {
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
    def from_dict(cls, stored: dict[str, Any], config_type: type[Config] = Config) -> "Record":
        """Checks all of it, since people edit these files."""
        try:
            problem, config = stored_problem(stored["problem"]), config_type.from_dict(stored["config"])
            return cls.of_parts(problem, stored_gpu(stored["gpu"]), config, stored)
        except KeyError as error:
            raise InputError(f"{error} is missing.") from error
        except TypeError as error:
            raise InputError(f"it is malformed ({error}).") from error

    @classmethod
    def of_parts(cls, problem: Problem, gpu: Gpu, config: Config, stored: dict[str, Any]) -> "Record":
        """Checks the rest, which `stored` has."""
        source, status = _source_and_status(stored["source"], stored["status"])
        outcome = Outcome(status, stored["us"], str(stored["detail"]))
        if outcome.ok and not is_time(outcome.us):
            raise InputError(f"us is {outcome.us!r}, expected a positive number.")
        return cls(problem, gpu, config, source, outcome, _versions(str(stored["triton"]), str(stored["kernel"])))


@dataclass(frozen=True)
class Damaged:
    """An entry of a table that is malformed or illegal."""

    number: int
    problem: Problem | None  # if that much can be read
    reason: str

    @classmethod
    def from_entry(cls, number: int, stored: Any, dtype: object, error: InputError) -> "Damaged":
        try:
            return cls(number, stored_problem(stored["problem"] | {"dtype": dtype}), str(error))
        except (InputError, KeyError, TypeError):
            return cls(number, None, str(error))


def stored_gpu(stored: Any) -> Gpu:
    kinds = {"name": str, "arch": str, "sms": int, "memory_gib": int, "l2_mib": int}
    if (
        not isinstance(stored, dict)
        or {name: type(value) for name, value in stored.items()} != kinds
        or stored["sms"] < 1
    ):
        raise InputError(f"gpu is {stored!r}, expected a card's {', '.join(kinds)}.")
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


def stored_problem(stored: Any) -> Problem:
    return Problem.create(**stored)


@cache
def _source_and_status(source: str, status: str) -> tuple[str, Status]:
    require_choice("source", source, (MEASURED, PREDICTED))
    return source, stored_status(status)
