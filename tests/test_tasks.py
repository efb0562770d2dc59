import pytest
import torch

import blocktune
from blocktune import InputError
from blocktune.spaces.workloads import TASKS
from blocktune.tuner.task_samples import elements_outside, task_answer, task_data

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
