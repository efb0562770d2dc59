import re
import sys
from pathlib import Path

import pytest
import torch
from hypothesis import settings

import blocktune

# `python -m pytest` puts the root on the path, where our kernels/ would hide the package that transformers imports.
sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != Path(__file__).resolve().parents[1]]

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


# These files start many processes, compile kernels or drive a browser. All the others are marked `quick`.
SLOW = """
    test_arguments test_checks test_cli test_compile test_convert test_custom_ops test_durability test_epilogues
    test_expert_layers test_expert_tuning test_formats test_from_pretrained test_fusion test_grouped test_linear
    test_moe test_multi_gpu test_operation test_processes test_reference test_replay test_report_page test_samplers
    test_search test_search_faults test_sglang test_tables test_verify test_vllm
    test_vllm_experts_kernel test_vllm_gemm test_warmup
""".split()  # noqa: SIM905
EXHAUSTIVE = re.compile(
    r"test_every_element_matches_the_reference\[cpu-(bf8|mxfp4|bf16xnvfp4)-.*(pointer|tma) "
    r"|test_the_default_configs_fit_an_h100_with_no_spills\[(prefill|mid)"
    r"|test_an_expert_layer_then_compiles_nothing_more\[(fp8|bf16xnvfp4)"
    r"|test_a_models_experts_then_compile_nothing_more|test_each_layer_agrees_with_the_dequantized_model\[cpu-mixtral"
    r"|test_the_quantizers_compile_with_no_spills\[(a100|mi300x)"
    r"|test_the_examples_pass_their_own_checks\[(matmul|accumulate)"
    r"|test_vllms_kernel_is_tuned_where_it_is_installed\[changed"
    r"|test_every_element_matches_the_reference\[cpu-(mxfp8|nvfp4|bf16xmxfp4)-.*tma "
    r"|test_an_fp8_output_feeds_the_next_gemm\[cpu-.*-none|test_ids_with_no_expert_here.*\[cpu-False-sorted"
    r"|test_a_model_then_compiles_nothing_more|test_a_converted_model_compiles_whole_and_its_state_loads"
    r"|test_a_shape_on_which_the_candidates_spill|test_check_only_says_what_it_checked"
    r"|test_each_chip_gets_its_native_instruction\[(b300|gb10)|test_a_ray_cluster_finishes_the_shapes"
    r"|test_an_expert_layer_compiles_for_other_gpus\[(a100|mi300x)|test_every_setting_is_a_flag"
    r"|test_serving_loads_neither_optuna_nor_pandas|test_the_manuals_example_runs"
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if EXHAUSTIVE.match(item.name):
            item.add_marker("exhaustive")
        elif item.path.stem not in SLOW:
            item.add_marker("quick")


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not (
        torch.cuda.is_available() and torch.cuda.get_device_capability() == (9, 0)
    ):
        pytest.skip("needs a Hopper GPU")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BLOCKTUNE_HOME", str(tmp_path / "home"))
    (tmp_path / "shipped").mkdir()
    monkeypatch.setenv("BLOCKTUNE_SHIPPED", str(tmp_path / "shipped"))  # so that no test depends on what they hold
    blocktune.reload()
    return tmp_path / "home"


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def device(request):
    """The interpreter, and the GPU."""
    return request.param
