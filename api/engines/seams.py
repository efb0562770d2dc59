"""Guards against a release of an engine that differs from those that the plug-ins were written for."""

import dataclasses
from collections.abc import Collection, Mapping
from importlib.metadata import version
from typing import Any

import torch

from blocktune.kernels.errors import BlocktuneError

# An engine's name, its tested releases, and how a user does without the plug-in.
ENGINES = {
    "vllm": ("vLLM", "0.26 and 0.36", "leave out --quantization blocktune"),
    "sglang": ("SGLang", "0.5.17 and 1.0.1", "unset BLOCKTUNE_SGLANG"),
}


def moved_seam(package: str, what: object) -> BlocktuneError:
    name, tested, remedy = ENGINES[package]
    return BlocktuneError(
        f"blocktune does not fit {name} {version(package)}: {what}. "
        f"It is tested with {name} {tested}; install one of those, or {remedy}."
    )


def unknown_setting(settings: Any, known: Collection[str]) -> str | None:
    """Names a field of the dataclass that is set, and that we do not honour. Such a one may change the result."""
    for field in dataclasses.fields(settings):
        value = None if field.name in known else getattr(settings, field.name)
        if isinstance(value, torch.Tensor) or value not in (None, field.default):
            return field.name
    return None


def first_reason(reasons: Mapping[str, object]) -> str | None:
    return next((reason for reason, holds in reasons.items() if holds), None)
