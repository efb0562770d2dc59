import pytest
import torch
from helpers import H100

import blocktune
from blocktune import InputError
from blocktune.kernels.formats import FORMATS
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.quantize_prologue import can_use_prologue, prologue_call
from blocktune.kernels.gemm.specialized.small_mxfp4 import is_small
from blocktune.kernels.gpus import gpu_at
from blocktune.kernels.quantization.reference import dequantize
from blocktune.kernels.runtime.interpreter import interpret
from blocktune.spaces.workloads.presets import TASKS
from blocktune.tuner.bench.tasks import elements_outside, task_answer, task_data

LISTED = [
    pytest.param(task, shape, "cuda", marks=pytest.mark.gpu)
    for task, spec in TASKS.items()
    for shape in dict.fromkeys(spec.test_shapes + spec.timed_shapes)
]
SMALL = [("fp8_mm", (64, 192, 256), "cpu"), ("nvfp4_gemm", (128, 256, 256), "cpu"), ("mxfp4_mm", (4, 288, 512), "cpu")]


@pytest.mark.parametrize(("task", "shape", "where"), SMALL + LISTED, ids=str)
def test_no_element_is_outside_the_tasks_tolerance(task, shape, where):
    data = task_data(task, shape, where)
    out, expected = getattr(blocktune.tasks, task)(data), task_answer(task, data)
    assert (out.shape, out.dtype) == (expected.shape, expected.dtype)
    assert elements_outside(task, out, expected) == 0
    assert task == "mxfp4_mm" or out is data[-1]


@pytest.mark.parametrize("absent", [(2, 3), (4, 5), (2, 5)])
def test_nvfp4_takes_a_batch_and_either_form_of_the_scales(device, absent):
    data = task_data("nvfp4_gemm", (130, 72, 96), device, batch=2)
    out = blocktune.tasks.nvfp4_gemm(tuple(None if at in absent else item for at, item in enumerate(data)))
    assert elements_outside("nvfp4_gemm", out, task_answer("nvfp4_gemm", data)) == 0


def test_mxfp4_needs_only_one_form_of_the_weight():
    a, _, b, shuffled, scales = task_data("mxfp4_mm", (4, 32, 128), "cpu")
    from_plain = blocktune.tasks.mxfp4_mm((a, None, b, None, scales))
    assert torch.equal(blocktune.tasks.mxfp4_mm((a, None, None, shuffled, scales)), from_plain)


def test_bad_tuples_are_named():
    data = task_data("nvfp4_gemm", (16, 16, 64), "cpu")
    with pytest.raises(InputError, match=r"data has 7 items, expected the tuple \(a, b, a_scale, b_scale, c\)"):
        blocktune.tasks.fp8_mm(data)
    with pytest.raises(InputError, match="sfa and sfa_permuted are both None"):
        blocktune.tasks.nvfp4_gemm((*data[:2], None, data[3], None, *data[5:]))


def rows_of_every_size():
    sizes = torch.logspace(-42, 37, 40, dtype=torch.float64)[:, None]
    a = (torch.randn((40, 96), generator=torch.Generator().manual_seed(0)) * sizes).bfloat16()
    a[3, 40], a[5, 7], a[7], a[9, :32] = torch.nan, torch.inf, 0, torch.arange(32) / 4 - 4
    return a


def test_the_one_pass_of_mxfp4_does_what_quantizing_and_reordering_do(device):
    a = rows_of_every_size()
    scales = torch.randint(256, (300, 11), dtype=torch.uint8, generator=torch.Generator().manual_seed(0))
    shuffled = blocktune.layouts.to_aiter_scales(scales)
    if device == "cpu":
        rounded, plain = interpret("compile_jobs:prologue_in_the_interpreter", a, shuffled, 11)
    else:
        call, rounded, plain = prologue_call(a.cuda(), shuffled.cuda(), 11, H100)
        call.run()
    expected = dequantize(*blocktune.quantize(a, "mxfp4"), FORMATS["mxfp4"])
    expected = expected.view(40, 3, 4, 2, 4).permute(0, 1, 4, 2, 3).flatten(1)
    torch.testing.assert_close(rounded.float().cpu(), expected, rtol=0, atol=0, equal_nan=True)
    assert torch.equal(plain[:300, :11].cpu(), scales)


@pytest.mark.gpu
def test_the_small_mxfp4_kernel_rounds_as_quantize_does():
    a, format = rows_of_every_size().cuda(), FORMATS["mxfp4"]
    b, scales = blocktune.quantize(torch.eye(96, device="cuda"), "mxfp4")
    assert is_small(Problem.create(40, 96, 96, "mxfp4"), gpu_at(0))
    out = blocktune.tasks.mxfp4_mm((a, None, b, None, blocktune.layouts.to_aiter_scales(scales)))
    expected = dequantize(*blocktune.quantize(a, "mxfp4"), format)
    expected[expected.isnan().any(1)] = torch.nan
    torch.testing.assert_close(out.float(), expected, rtol=0, atol=0, equal_nan=True)


@pytest.mark.gpu
@pytest.mark.parametrize("shape", [(1, 1, 32), (5, 301, 864), (37, 1103, 416)], ids=str)
def test_the_small_mxfp4_kernel_takes_ragged_shapes_and_ignores_the_scales_padding(shape):
    (m, n, k), generator = shape, torch.Generator().manual_seed(0)
    a = torch.randn((m, k), generator=generator).bfloat16().cuda()
    b, scales = blocktune.quantize(torch.randn((n, k), generator=generator).cuda() * 30, "mxfp4")
    among_nans = torch.nn.functional.pad(scales.view(torch.uint8), (0, -k // 32 % 8, 0, -n % 256), value=255)
    data = a, None, b, None, blocktune.layouts.to_aiter_scales(among_nans)
    assert is_small(Problem.create(*shape, "mxfp4"), gpu_at(0))
    assert elements_outside("mxfp4_mm", blocktune.tasks.mxfp4_mm(data), task_answer("mxfp4_mm", data)) == 0


def test_only_the_leaderboards_own_tensors_take_that_pass():
    a, _, b, _, scales = task_data("mxfp4_mm", (4, 32, 128), "cpu")
    assert can_use_prologue(a, b, scales)
    others = [(a.float(), b, scales), (a[:0], b, scales), (a.T.contiguous().T, b, scales), (a, b, scales[:8])]
    assert not any(can_use_prologue(*tensors) for tensors in [*others, (a[:, :96].contiguous(), b, scales)])
