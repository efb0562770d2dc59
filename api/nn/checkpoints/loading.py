"""`from_pretrained`, which loads a transformers model whose layers run on blocktune's kernels."""

import copy
import importlib.util
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.formats import DTYPES
from blocktune.spaces.text_file import errors_in, parse_json, read_text
from blocktune.spaces.workloads.model_config import HUB_PREFIX, is_hub_name

_HUB_OPTIONS = "cache_dir", "force_download", "local_files_only", "proxies", "revision", "subfolder", "token"


def from_pretrained(
    folder_or_name: str | os.PathLike[str], dtype: str | None = None,
    *, skip: str | Iterable[str] = (), fuse: bool = True, **options: Any,
) -> Any:  # fmt: skip
    """Loads a block-scaled checkpoint as it is stored, or quantizes a float one to `dtype` as it loads.

    `skip` and `fuse` are `convert`'s. The other options go to transformers' `from_pretrained`, where `torch_dtype` is
    the type of what stays in floats.
    """
    if dtype is not None and (not isinstance(dtype, str) or dtype not in DTYPES):
        raise InputError(f"dtype is {dtype!r}, expected one of {', '.join(DTYPES)}; torch_dtype is that of the floats.")
    require_choice("fuse", fuse, (False, True))
    for option in ("quantization_config", "gguf_file", "tp_plan", "tp_size", "distributed_config", "device_mesh"):
        if options.get(option) is not None:
            raise InputError(f"{option} is given, expected none, since blocktune's layers do not work with it.")
    name = _checked_name(folder_or_name)
    skip = list(skip) if isinstance(skip, Iterable) and not isinstance(skip, str) else [skip]
    if importlib.util.find_spec("transformers") is None:
        raise InputError("transformers is not installed, expected version 5 or later for from_pretrained.")
    # Imported late, since they import transformers.
    from blocktune.nn.checkpoints.plan import checked_quantization, saved_dtype
    from blocktune.nn.checkpoints.quantizer import Request

    config, options = _config(name, options)
    with errors_in(f"the checkpoint {name}"):
        stated = _take_quantization(config) or _modelopt_config(name, options)
        if stated:
            checked_quantization(stated)
        if stated and skip:
            raise InputError("skip is given, expected none, since the checkpoint says which layers are quantized.")
        if not stated and dtype is None:
            raise InputError(f"the weights are not quantized, expected a dtype for them, one of {', '.join(DTYPES)}.")
        request = Request(stated, dtype or saved_dtype(stated), skip, fuse, options.get("key_mapping"))
        options = {"use_kernels": False, "dtype": options.pop("torch_dtype", "auto"), **options}
        return _model_class(config, options).from_pretrained(
            name, config=config, quantization_config=request, **options
        )


def _checked_name(given: object) -> str:
    """Keeps a mistyped folder from being sent to the hub."""
    if isinstance(given, str) and (given.startswith(HUB_PREFIX) or is_hub_name(given)):
        return given.removeprefix(HUB_PREFIX)
    if isinstance(given, str | os.PathLike) and os.path.isdir(folder := os.path.expanduser(given)):  # noqa: PTH111, PTH112
        return folder
    raise InputError(
        f"The checkpoint {given} is no folder, expected one, or a hub name such as {HUB_PREFIX}Qwen/Qwen3-8B-FP8."
    )


def _config(name: str, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """Returns the config, and the options that are not settings of it."""
    from transformers import AutoConfig, PreTrainedConfig

    given = options.pop("config", None)
    if isinstance(given, PreTrainedConfig):
        return copy.deepcopy(given), options
    own = {key: options.pop(key) for key in (*_HUB_OPTIONS, "torch_dtype", "trust_remote_code") if key in options}
    reading = {"trust_remote_code": False} | {key: value for key, value in own.items() if key != "torch_dtype"}
    config, others = AutoConfig.from_pretrained(given or name, return_unused_kwargs=True, **reading, **options)
    return config, {key: value for key, value in options.items() if key in others} | own


def _take_quantization(config: Any) -> dict[str, Any]:
    """Removes it, since transformers would otherwise load with a quantizer of its own."""
    found = [vars(each).pop("quantization_config", None) for each in (config, config.get_text_config(decoder=True))]
    return dict(found[0] or found[1] or {})


def _modelopt_config(name: str, options: dict[str, Any]) -> dict[str, Any]:
    """Reads the file in which older versions of ModelOpt state the format, as the newer ones put it in config.json."""
    from transformers.utils import cached_file

    hub = {key: options[key] for key in _HUB_OPTIONS if key in options}
    quiet = {"_raise_exceptions_for_missing_entries": False, "_raise_exceptions_for_connection_errors": False}
    if (path := cached_file(name, "hf_quant_config.json", **hub, **quiet)) is None:
        return {}
    stated = parse_json(read_text(Path(path), "quantization config"), f"The file {path}")
    if not isinstance(stated, dict) or not isinstance(settings := stated.pop("quantization", None), dict):
        raise InputError(f"{path} has no section named quantization, expected one.")
    excluded = settings.pop("exclude_modules", [])
    return {"quant_method": "modelopt", **stated, **settings, "ignore": excluded}


def _model_class(config: Any, options: dict[str, Any]) -> Any:
    """Takes the class that the checkpoint was saved from, unless its own code is to run."""
    import transformers

    saved_as = getattr(transformers, (config.architectures or [""])[0], None)
    runs_own_code = options.get("trust_remote_code") and hasattr(config, "auto_map")
    is_known = isinstance(config, getattr(saved_as, "config_class", None) or ())
    return saved_as if is_known and not runs_own_code else transformers.AutoModelForCausalLM
