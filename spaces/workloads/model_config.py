"""Finds and reads a Hugging Face config.json. No code of the model's is run."""

import difflib
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from blocktune.kernels.errors import InputError
from blocktune.spaces.text_file import parse_json, read_text

ModelSource = str | os.PathLike[str]
_HUB_NAME = re.compile(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}")
HUB_PREFIX = "hf://"


def read_model_config(model: ModelSource) -> dict[str, Any]:
    """Reads a model's config.json, and the hf_quant_config.json that older ModelOpt checkpoints keep beside it."""
    path = _config_path(model)
    config = _read_keys(path)
    beside = path.with_name("hf_quant_config.json")
    if path.name == "config.json" and not config.get("quantization_config") and beside.expanduser().is_file():
        config["quantization_config"] = _read_keys(beside)
    return config


def _read_keys(path: Path) -> dict[str, Any]:
    config = parse_json(read_text(path, "model config"), f"The model config {path}")
    if not isinstance(config, dict):
        raise InputError(f"The model config {path} is a {type(config).__name__}, expected keys such as model_type.")
    return config


def section(config: Mapping[str, Any], key: str) -> dict[str, Any]:
    """Returns the mapping under `key`, or an empty one."""
    value = config.get(key) or {}
    if not isinstance(value, dict):
        raise InputError(f"{key} is {value!r}, expected keys and values.")
    return value


def _config_path(model: ModelSource) -> Path:
    if not isinstance(model, str | os.PathLike) or not str(model).strip():
        raise InputError(f"model is {model!r}, expected a config.json, its folder or a hub name.")
    if isinstance(model, str) and (model.startswith(HUB_PREFIX) or is_hub_name(model)):
        return _download(model.removeprefix(HUB_PREFIX))
    # Unlike Path's methods, these do not raise for a name that is too long or a folder that is closed to us.
    local = os.path.expanduser(model)  # noqa: PTH111
    if not os.path.exists(local) and not local.endswith(".json"):  # noqa: PTH110
        raise InputError(
            f"The model {model} is no file or folder, expected a config.json, its folder, "
            f"or a hub name such as {HUB_PREFIX}deepseek-ai/DeepSeek-V3."
        )
    return Path(model, "config.json") if os.path.isdir(local) else Path(model)  # noqa: PTH112


def is_hub_name(model: str) -> bool:
    """Tells owner/name from a mistyped local path, which must not be sent to the hub."""
    if not _HUB_NAME.fullmatch(model) or model.endswith(".json"):
        return False
    owner, name = model.split("/")
    similar = (path for path in Path().glob("*") if difflib.get_close_matches(owner, [path.name], cutoff=0.8))
    return not os.path.lexists(owner) and not any(os.path.lexists(path / name) for path in similar)


def _download(name: str) -> Path:
    import huggingface_hub

    try:
        return Path(huggingface_hub.hf_hub_download(name, "config.json"))
    # What it raises depends on its version and on its HTTP library.
    except Exception as error:
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"The model {name} is no file or folder, and the hub did not give its config.json "
            f"(a gated or private model needs HF_TOKEN): {reason}."
        ) from error
