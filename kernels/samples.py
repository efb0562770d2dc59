"""Random operands to check and time kernels on."""

import torch

from blocktune.kernels.formats import E2M1, E8M0, Format
from blocktune.kernels.operands import Operands
from blocktune.kernels.problem import Problem
from blocktune.kernels.tensors import torch_dtype


def random_operands(problem: Problem, device: torch.device | str, seed: int = 0) -> Operands:
    """Values are normal, since zeros run faster than real data. Scales differ, so that a wrong one shows, but are
    within a few times of each other, so that no block of k is too small to be missed."""
    generator = torch.Generator(device).manual_seed(seed)

    def values(shape: tuple[int, int, int], format: Format) -> torch.Tensor:
        if format.element == E2M1:
            return torch.randint(256, shape, generator=generator, device=device, dtype=torch.uint8)
        return torch.randn(shape, generator=generator, device=device, dtype=torch.bfloat16).to(
            torch_dtype(format.element)
        )

    def scales(shape: tuple[int, int, int], format: Format) -> torch.Tensor:
        assert format.scale is not None
        if format.scale == E8M0:
            return torch.randint(124, 127, shape, generator=generator, device=device, dtype=torch.uint8)
        return torch.empty(shape, device=device).uniform_(0.125, 0.5, generator=generator).to(torch_dtype(format.scale))

    return Operands.make(problem, values, scales)
