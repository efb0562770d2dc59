"""Both kernels, compiled for GPUs that are not here."""

import json
import re
from dataclasses import replace
from types import SimpleNamespace

import kernel_digests
import pytest
from epilogue_cases import SPECIALIZED
from helpers import H100
from hypothesis import given
from hypothesis import strategies as st

import blocktune
from blocktune import Config
from blocktune.configs.heuristic import untuned_config
from blocktune.kernels.formats import FORMATS
from blocktune.kernels.gemm.config import PIPELINES, WeightLayout
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.launch import calls
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.specialized import plan as specialized_plan
from blocktune.kernels.gemm.specialized.tile_scheduler import reciprocal
from blocktune.kernels.gpus import GPUS
from blocktune.kernels.grouped.problem import ExpertLayer, GroupedProblem
from blocktune.kernels.runtime.launcher import why_too_large
from blocktune.kernels.runtime.subprocesses import ForkServer, Worker
from blocktune.spaces.workloads.presets import SHAPE_SETS
from blocktune.tuner.bench import triton_baselines


@pytest.fixture(scope="module")
def compiler():
    fork_server = ForkServer("blocktune.tuner.workers.jobs:warm_up")
    worker = Worker(fork_server)
    yield lambda *arguments, job="inspect", module="compile_jobs": worker.run(
        f"{module}:{job}", *arguments, timeout=300
    )
    fork_server.close()


@pytest.mark.parametrize("probe", kernel_digests.PROBES)
def test_the_kernels_change_only_with_their_version(compiler, probe):
    triton, version = kernel_digests.operation_of(probe).versions()
    recorded = json.loads(kernel_digests.RECORDED.read_text())[version]
    if triton not in recorded:
        pytest.skip(f"no digests are recorded for Triton {triton}")
    assert compiler(probe, job="digest", module="kernel_digests") == recorded[triton][probe]


@pytest.mark.parametrize("probe", ["pointer", "exact"])
def test_the_kernels_compile_while_triton_has_compile_hooks(compiler, probe):
    assert set(compiler(probe, job="kernels_seen_by_hooks", module="kernel_digests")) == (
        {"portable_gemm"} if probe == "pointer" else {"repack", "widen_columns", "specialized_gemm"}
    )


def test_a_binary_that_overflows_tensor_memory_does_not_fit():
    def excess(columns):
        return why_too_large(SimpleNamespace(metadata=SimpleNamespace(shared=0, tmem_size=columns)), GPUS["b200"])

    assert (excess(512), excess(1024)) == (None, "it needs 1024 columns of tensor memory, and the GPU has 512")


@pytest.mark.parametrize("shapes", SHAPE_SETS)
def test_the_default_configs_fit_an_h100_with_no_spills(compiler, shapes):
    problems = [Problem.create(*shape) for shape in SHAPE_SETS[shapes]]
    chosen = [(untuned_config(problem, H100, WeightLayout()), problem) for problem in problems]
    for config, problem in {config.binary: (config, problem) for config, problem in chosen}.values():
        kernel = compiler(problem, config, H100)
        assert kernel["spilled"] == 0, str(config)
        if config.pipeline == "specialized":
            assert kernel["shared"] == specialized_plan.memory_of(problem, config, H100).bytes, str(config)


@pytest.mark.parametrize(
    ("settings", "axes"),
    [
        ({}, {"tile_m": 128, "tile_n": 112, "unroll": 4, "stream_k": 1}),
        ({}, {"tile_m": 192, "tile_n": 144, "warp_m": 12}),
        ({}, {"tile_m": 256, "tile_n": 128}),
        ({}, {"tile_m": 256, "tile_n": 128, "unroll": 4, "prefetch": 8}),
        ({"group_k": 64}, {"tile_m": 128, "tile_n": 192, "unroll": 4, "swap": False}),
        ({"group_n": 1}, {"tile_m": 128, "tile_n": 128, "unroll": 4, "swap": False}),
        ({"dtype": "bf16xmxfp4", "prepared": True}, {"tile_m": 256, "tile_n": 128, "tile_k": 64, "fragments": True}),
        (
            {"fnuz": True, "layout": "cc"},
            {"tile_m": 128, "tile_n": 128, "swap": False, "expand_in_loop": True},
        ),
        ({"dtype": "nvfp4"}, {"tile_m": 16, "tile_n": 128, "tile_k": 256, "split_k": 2}),
    ],
    ids=str,
)
def test_the_specialized_kernel_gets_from_triton_what_its_ptx_relies_on(compiler, settings, axes):
    problem = Problem.create(512, 2048, 4096, **settings)
    config = Config(**{"pipeline": "specialized", "warp_m": 8, "swap": bool(settings)} | axes)
    kernel, tiling = compiler(problem, config, H100), specialized_plan.tiling_of(problem.kind, config, H100)
    assembly = kernel["assembly"]
    tensor_maps = set(re.findall(r"\.b8 (specialized_gemm_param_\d+)\[128\]", assembly))
    assert tensor_maps == set(re.findall(r"mov\.b64 \S+ (specialized_gemm_param_\d+);", assembly))
    assert (kernel["shared"], kernel["spilled"]) == (tiling.bytes, 0)
    # One of Triton's own would wait for the producers, which never come.
    assert not re.search(r"bar\.sync\s+0;", assembly)
    # Where ptxas cannot follow which MMAs are in flight, it waits for each instruction.
    assert 2 * kernel["sass"].count("WARPGROUP.DEPBAR") <= kernel["sass"].count("GMMA.")


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("settings", [{}, {"dtype": "nvfp4"}], ids=str)
def test_the_direct_launcher_passes_the_parameters_that_the_binary_declares(compiler, pipeline, settings):
    problem, config = Problem.create(77, 576, 2304, **settings), Config(pipeline=pipeline, split_k=2)
    for ours, theirs, needs_triton in compiler(problem, config, H100, job="parameter_kinds"):
        assert ours == theirs
        assert not needs_triton


@pytest.mark.parametrize("float_input", [False, True])
@pytest.mark.parametrize(("m", "trigger"), [(64, 1), (256, 0)])
def test_a_config_with_a_prefetch_triggers_late_where_tiles_share_both_operands(m, trigger, float_input):
    problem = Problem.create(m, 512, 512, float_input=float_input)
    call = calls(Operands.placeholder(problem), Config(pipeline="specialized", prefetch=4), H100)[-1]
    assert call.arguments[call.kernel.arg_names.index("trigger")] == trigger


def test_the_small_mxfp4_kernel_compiles_with_no_spills(compiler):
    assembly, spilled = compiler(H100, job="inspect_small_mxfp4")
    assert ("mma.sync" in assembly, spilled) == (True, 0)


@given(st.integers(0, 2**31 - 1), st.integers(1, 2**31 - 1))
def test_multiplying_by_a_reciprocal_divides(number, divisor):
    for dividend in (number, number - number % divisor, max(number - number % divisor - 1, 0)):
        assert 4 * dividend * reciprocal(divisor) >> 64 == dividend // divisor


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("m", [16, 4096])
def test_each_pipelines_default_uses_hoppers_fp8_instruction(compiler, pipeline, m):
    problem = Problem.create(m, 7168, 2048)
    kernel = compiler(problem, untuned_config(problem, H100, WeightLayout(), pipeline=pipeline), H100)
    assert re.search(r"wgmma\.mma_async\S*\.e4m3\.e4m3", kernel["assembly"])
    assert ("cp.async.bulk.tensor" in kernel["assembly"]) == (pipeline != "pointer")
    assert "griddepcontrol.wait" in kernel["assembly"]
    assert kernel["spilled"] == 0


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_one_binary_serves_all_shapes_and_launch_axes(compiler, pipeline):
    config = Config(pipeline=pipeline, split_k=2)
    variants = [((1024, 1536, 7168), config), ((1, 7168, 512), replace(config, split_k=4, group_m=1))]
    variants.append(((77, 576, 2304), replace(config, split_k=3, group_m=16, a_preshuffle_quant=True)))
    assert len({compiler(Problem.create(*shape), variant, H100)["hash"] for shape, variant in variants}) == 1


@pytest.mark.parametrize(
    ("gpu", "dtype", "settings", "instruction"),
    [
        ("a100", "fp8", {}, r"mma\.sync\S*\.f16\.f16"),
        ("a100", "bf16xmxfp4", {}, r"mma\.sync\S*\.bf16\.bf16"),
        ("l40s", "fp8", {}, r"mma\.sync\S*\.e4m3\.e4m3"),
        ("l40s", "nvfp4", {}, r"mma\.sync\S*\.bf16\.bf16"),
        ("h100", "bf8", {}, r"wgmma\S*\.e5m2\.e5m2"),
        ("h100", "fp8", {"exact": True}, r"wgmma\S*\.f16\.f16"),
        ("h100", "fp8", {"fnuz": True, "layout": "cc"}, r"wgmma\S*\.f16\.f16"),
        *(
            ("h100", dtype, {}, r"wgmma\S*\.bf16\.bf16")
            for dtype in ("mxfp8", "mxfp4", "nvfp4", "bf16xmxfp4", "bf16xnvfp4")
        ),
        ("b200", "fp8", {}, r"tcgen05\.mma\S*kind::f8f6f4"),
        ("b200", "mxfp8", {}, r"tcgen05\.mma\S*kind::mxf8f6f4\.block_scale"),
        ("b200", "mxfp4", {}, r"tcgen05\.mma\S*kind::mxf4\.block_scale"),
        ("b200", "nvfp4", {}, r"tcgen05\.mma\S*kind::mxf4nvf4\.block_scale"),
        ("b300", "nvfp4", {}, r"tcgen05\.mma\S*kind::mxf4nvf4\.block_scale"),
        ("gb10", "fp8", {}, r"mma\.sync\S*\.(e4m3\.e4m3|f16\.f16)"),  # Triton before 3.9 widens them itself.
        ("gb10", "nvfp4", {}, r"mma\.sync\S*\.bf16\.bf16"),
        ("rtx5090", "fp8", {}, r"mma\.sync\S*\.e4m3\.e4m3"),
        ("rtx5090", "mxfp8", {}, r"mma\.sync\S*block_scale\S*\.e4m3\.e4m3"),
        ("rtx5090", "mxfp4", {}, r"mma\.sync\S*block_scale\S*\.e2m1\.e2m1\S*ue8m0"),
        ("rtx5090", "nvfp4", {}, r"mma\.sync\S*block_scale\S*\.e2m1\.e2m1\S*ue4m3"),
        ("mi300x", "fp8", {"fnuz": True}, r"v_mfma_f32_\w*fp8_fp8"),
        ("mi300x", "fp8", {}, r"v_mfma_f32_\w*_f16"),
        ("mi300x", "mxfp4", {}, r"v_mfma_f32_\w*_bf16"),
        ("mi355x", "fp8", {}, r"v_mfma_\w*f8f6f4"),
        ("mi355x", "mxfp8", {}, r"v_mfma_scale_f32_\w*f8f6f4"),
        ("mi355x", "mxfp4", {}, r"v_mfma_scale_f32_\w*f8f6f4"),
        ("mi355x", "nvfp4", {}, r"v_mfma_f32_\w*_bf16"),
    ],
)
def test_each_chip_gets_its_native_instruction(compiler, gpu, dtype, settings, instruction):
    problem = Problem.create(512, 4096, 4096, dtype, **settings)
    kernel = compiler(problem, blocktune.lookup(gpu=gpu, **problem.as_dict()).config, GPUS[gpu])
    assert re.search(instruction, kernel["assembly"])
    assert kernel["shared"] <= GPUS[gpu].chip.shared_bytes


@pytest.mark.parametrize("dtype", ["bf16xnvfp4", "mxfp4"])
def test_the_dot_scaled_baseline_compiles(compiler, dtype):
    problem = triton_baselines.as_mxfp4(Problem.create(64, 512, 1024, dtype))
    assert compiler(problem, triton_baselines.sweep_points(problem, H100)[-1], H100, job="scaled_dot_fits")


@pytest.mark.parametrize("gpu", ["a100", "h100", "mi300x"])
def test_the_quantizers_compile_with_no_spills(compiler, gpu):
    for fmt in FORMATS:
        assembly, spilled = compiler(fmt, GPUS[gpu], job="inspect_quantizer")
        assert len(re.findall(r"st\.global|(?:global|buffer)_store", assembly)) >= 2, "values and scales"
        assert spilled == 0


@pytest.mark.parametrize("case", [0, 4, 5, 14, 20])
def test_the_specialized_epilogues_compile_with_no_spills_and_launch_directly(compiler, case):
    settings, config = SPECIALIZED[case]
    problem = Problem.create(301, 1280, 672, **settings)
    kernel = compiler(problem, config, H100)
    assert (kernel["shared"], kernel["spilled"]) == (specialized_plan.memory_of(problem, config, H100).bytes, 0)
    for ours, theirs, needs_triton in compiler(problem, config, H100, job="parameter_kinds"):
        assert (ours[:-2], bool(needs_triton)) == (theirs[:-2], False)


@pytest.mark.parametrize(("gpu", "dtype"), [("b200", "nvfp4"), ("mi300x", "fp8"), ("a100", "mxfp4")])
def test_the_portable_epilogue_compiles_for_other_gpus(compiler, gpu, dtype):
    problem = Problem.create(256, 1024, 512, dtype, float_input=True, bias=True, activation="swiglu", out_dtype="fp16")
    assert "exp" in compiler(problem, untuned_config(problem, GPUS[gpu], WeightLayout()), GPUS[gpu])[
        "assembly"
    ].replace("ex2", "exp")


@pytest.mark.parametrize("probe", ["grouped gate_up", "grouped unsorted", "grouped fp4"])
def test_the_specialized_grouped_kernel_gets_from_triton_what_its_ptx_relies_on(compiler, probe):
    settings, axes = kernel_digests.PROBES[probe]
    problem, config = GroupedProblem.create(**{"m": 512, "n": 2048, "k": 4096} | settings), Config(**axes)
    kernel = compiler(problem, config, H100)
    tensor_maps = set(re.findall(r"\.b8 (specialized_grouped_gemm_param_\d+)\[128\]", kernel["assembly"]))
    assert tensor_maps == set(re.findall(r"mov\.b64 \S+ (specialized_grouped_gemm_param_\d+);", kernel["assembly"]))
    assert (kernel["shared"], kernel["spilled"]) == (specialized_plan.memory_of(problem, config, H100).bytes, 0)
    assert not re.search(r"bar\.sync\s+0;", kernel["assembly"])
    assert 2 * kernel["sass"].count("WARPGROUP.DEPBAR") <= kernel["sass"].count("GMMA.")


@pytest.mark.parametrize(
    ("gpu", "dtype", "tokens"),
    [("b200", "fp8", 300), ("mi300x", "fp8", 1), ("mi355x", "bf16xmxfp4", 300), ("a100", "bf16xnvfp4", 1)],
)
def test_an_expert_layer_compiles_for_other_gpus(compiler, gpu, dtype, tokens):
    problems = ExpertLayer(32, 4, 2880, 736, dtype, "gpt_oss", bias=True).problems(tokens)
    kernels = compiler(problems, GPUS[gpu], job="expert_kernels")
    assert (kernels.count("portable_grouped_gemm"), kernels[-1]) == (2, "combine_rows")
    assert ("place_rows" in kernels) == (tokens > 1)
