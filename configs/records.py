"""A config's result on a problem and a GPU: what both the trial store and the tables hold."""

import math
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from blocktune.kernels.config import Config
from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.gpus import ARCHITECTURES, Gpu
from blocktune.kernels.problem import Problem
from blocktune.kernels.versions import Versions

FORMAT_VERSION = 1
MEASURED, NEAREST, PREDICTED = "measured", "nearest", "predicted"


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
            "gpu": asdict(self.gpu),
            "config": self.config.as_dict(),
            "source": self.source,
            "status": self.outcome.status.value,
            "us": self.outcome.us,
            "detail": self.outcome.detail,
            **self.versions._asdict(),
        }

    @classmethod
    def of(cls, stored: dict[str, Any], config_type: type[Config] = Config) -> "Record":
        """Checks all of it, since people edit these files."""
        try:
            require_choice("source", stored["source"], (MEASURED, PREDICTED))
            require_choice("status", stored["status"], [status.value for status in Status])
            outcome = Outcome(Status(stored["status"]), stored["us"], str(stored["detail"]))
            if outcome.ok and not (type(outcome.us) in (int, float) and 0 < outcome.cost < math.inf):
                raise InputError(f"us is {outcome.us!r}, expected a positive number.")
            problem, config = Problem.of(**stored["problem"]), config_type.of(stored["config"])
            versions = Versions(str(stored["triton"]), str(stored["kernel"]))
            return cls(problem, stored_gpu(stored["gpu"]), config, stored["source"], outcome, versions)
        except KeyError as error:
            raise InputError(f"{error} is missing.") from error
        except TypeError as error:
            raise InputError(f"it is malformed ({error}).") from error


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
