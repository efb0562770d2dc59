"""An RMS norm of each row. It has no reference, so its configs are checked against each other."""

import torch
import triton
import triton.language as tl

import blocktune


@blocktune.autotune(space={"BLOCK": [512, 1024, 2048, 4096], "num_warps": [1, 2, 4, 8, 16]}, key=["columns"])
@triton.jit
def rms_norm_kernel(x, weight, out, columns, epsilon, BLOCK: tl.constexpr):
    row = tl.program_id(0).to(tl.int64) * columns
    squares = tl.zeros((BLOCK,), tl.float32)
    for start in range(0, columns, BLOCK):
        at = start + tl.arange(0, BLOCK)
        values = tl.load(x + row + at, at < columns, 0.0).to(tl.float32)
        squares += values * values
    scale = tl.rsqrt(tl.sum(squares) / columns + epsilon)
    for start in range(0, columns, BLOCK):
        at = start + tl.arange(0, BLOCK)
        values = tl.load(x + row + at, at < columns).to(tl.float32)
        tl.store(out + row + at, values * scale * tl.load(weight + at, at < columns), at < columns)


def rms_norm(x, weight, kernel=rms_norm_kernel):
    out = x.new_empty(x.shape)
    kernel[(len(x),)](x.contiguous(), weight.contiguous(), out, x.shape[1], 1e-6)
    return out


def example_inputs(size=4096, device="cuda"):
    x = torch.randn(size + 1, size, dtype=torch.bfloat16, device=device)
    return x[1:], x[0].clone()


if __name__ == "__main__":
    rms_norm(*example_inputs())
    print(rms_norm_kernel.best_config)
