"""The serving engines' entry points. An engine calls one in each of its processes, so they import almost nothing."""

import os
from importlib.util import find_spec

SGLANG_VARIABLE = "BLOCKTUNE_SGLANG"


def register_with_vllm() -> None:
    """Makes `--quantization blocktune` known to vLLM. Nothing else changes until a user asks for it."""
    if find_spec("vllm"):
        import blocktune.engines.vllm_choice  # noqa: F401


def register_with_sglang() -> None:
    """Hooks SGLang's loading of a model, if the user has set the variable."""
    asked = os.environ.get(SGLANG_VARIABLE, "")
    # SGLang only logs a plug-in's Exception, and would then serve without it.
    if asked not in ("", "0", "1"):
        raise SystemExit(f"{SGLANG_VARIABLE} is {asked!r}, expected 1 or 0.")
    if asked == "1":
        from blocktune.engines.seams import moved_seam

        try:
            from blocktune.engines.sglang_layers import register

            register()
        except (ImportError, AttributeError) as error:
            raise SystemExit(str(moved_seam("sglang", error))) from error
