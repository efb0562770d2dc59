"""An engine runs every installed entry point in each of its processes, asked for or not."""

import pytest
from engine_runs import logs_of, started

from blocktune.engines import register_with_sglang


def test_they_load_without_the_engines_and_import_nothing_heavy():
    program = """
import sys
from importlib.metadata import entry_points
sys.modules["vllm"] = sys.modules["sglang"] = None
for group in ("vllm.general_plugins", "sglang.srt.plugins"):
    entry_points(group=group)["blocktune"].load()()
print([name for name in ("blocktune.engines", "torch", "triton", "optuna", "pandas") if name in sys.modules])
"""
    assert logs_of(started("-c", program)) == ["['blocktune.engines']\n"]


def test_a_mistyped_variable_stops_sglang(monkeypatch):
    monkeypatch.setenv("BLOCKTUNE_SGLANG", "yes")
    with pytest.raises(SystemExit, match="BLOCKTUNE_SGLANG is 'yes', expected 1 or 0"):
        register_with_sglang()
