"""GPUs by name, their rates, and machines whose GPU the kernels cannot use."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch

import blocktune
from blocktune import GpuError
from blocktune.kernels.gpus import GPUS, gpu_at, known_gpu
from blocktune.tuner.workers.pool import WorkerPool


@pytest.fixture
def installed(monkeypatch):
    def install(name, major=0, minor=0, hip=None, **more):
        sizes = {"multi_processor_count": 40, "total_memory": 2**34, "L2_cache_size": 2**22}
        device = SimpleNamespace(name=name, major=major, minor=minor, **sizes, **more)
        monkeypatch.setattr(torch.version, "hip", hip)
        monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
        monkeypatch.setattr(torch.cuda, "current_device", lambda: 0)
        monkeypatch.setattr(torch.cuda, "get_device_properties", lambda index: device)

    gpu_at.cache_clear()
    yield install
    gpu_at.cache_clear()


@pytest.mark.parametrize("name", ["h100-pcie", "H100 PCIe", "h100pcie", "NVIDIA_H100_PCIe", " nvidia h100 pcie"])
def test_a_gpu_is_known_however_its_name_is_typed(name):
    assert known_gpu(name) == GPUS["h100-pcie"]


@pytest.mark.parametrize(
    ("alias", "name", "tflops", "tb_per_s"),
    [
        ("h800", None, 989, 3.35),
        ("h20", None, 148, 4.0),
        ("h20", "NVIDIA H20-3e", 148, 4.8),
        ("h100-pcie", None, 756, 2.0),
        ("h100-nvl", None, 835, 3.9),
        ("h200-nvl", None, 835, 4.8),
        ("gh200", "NVIDIA GH200 120GB", 989, 4.0),
        ("gh200", "NVIDIA GH200 144G HBM3e", 989, 4.9),
        ("b300", None, 2250, 8.0),
        ("gb10", None, 125, 0.273),
    ],
)
def test_a_gpus_rates_are_a_little_under_its_datasheets(alias, name, tflops, tb_per_s):
    gpu = replace(GPUS[alias], name=name or GPUS[alias].name)
    assert 0.85 < gpu.rates.mma_flops * gpu.sms / (tflops * 1e6) < 1
    assert 0.85 < gpu.rates.memory_bytes * gpu.sms / (tb_per_s * 1e6) < 1


def test_cold_timings_on_amd_overflow_the_infinity_cache(installed):
    installed("AMD Instinct MI300X VF", hip="7.0", gcnArchName="gfx942:sramecc+:xnack-")
    assert gpu_at(0).l2_mib == 256


def test_an_unsupported_gpu_does_not_block_work_on_the_cpu(installed):
    installed("Tesla T4", 7, 5)
    assert blocktune.nn.convert(torch.nn.Sequential(torch.nn.Linear(128, 128))).converted == ("0",)


def test_an_unsupported_gpu_is_refused_only_if_no_other_is_named(installed):
    installed("Tesla T4", 7, 5)
    workers = SimpleNamespace(on_gpu=lambda job: gpu_at(0))
    assert WorkerPool.find_gpu(workers, "h100") is None
    with pytest.raises(GpuError, match="Tesla T4 is sm_75"):
        WorkerPool.find_gpu(workers, None)
