"""A bf16 matrix multiply, out = a @ b, tuned over more than 500 configs."""

import itertools

import torch
import triton
import triton.language as tl

import blocktune

SIDES = (32, 64, 128, 256)
CONFIGS = [
    triton.Config({"BLOCK_M": m, "BLOCK_N": n, "BLOCK_K": k, "GROUP_M": group}, num_warps=warps, num_stages=stages)
    for m, n, k, group, warps, stages in itertools.product(SIDES, SIDES, (32, 64, 128), (1, 8), (4, 8), (2, 3, 4, 5))
    # Each thread has 16 to 128 sums, and the stages fit an H100's shared memory.
    if 512 * warps <= m * n <= 4096 * warps and 2 * stages * (m + n) * k <= 227 * 1024
]


@blocktune.autotune(CONFIGS, key=["M", "N", "K"], reference=lambda args: {"out": args["a"] @ args["b"]})
@triton.heuristics({"EVEN_K": lambda args: args["K"] % args["BLOCK_K"] == 0})
@triton.jit
def matmul_kernel(
    a, b, out, M, N, K,
    BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr, BLOCK_K: tl.constexpr, GROUP_M: tl.constexpr, EVEN_K: tl.constexpr,
):  # fmt: skip
    tiles_m, tiles_n = tl.cdiv(M, BLOCK_M), tl.cdiv(N, BLOCK_N)
    tile_m, tile_n = tl.swizzle2d(tl.program_id(0) // tiles_n, tl.program_id(0) % tiles_n, tiles_m, tiles_n, GROUP_M)
    rows = tile_m * BLOCK_M + tl.arange(0, BLOCK_M)[:, None]
    columns = tile_n * BLOCK_N + tl.arange(0, BLOCK_N)[None, :]
    steps = tl.arange(0, BLOCK_K)
    a += (rows % M) * K + steps[None, :]
    b += steps[:, None] * N + columns % N
    total = tl.zeros((BLOCK_M, BLOCK_N), tl.float32)
    for start in range(0, K, BLOCK_K):
        if EVEN_K:
            left, right = tl.load(a), tl.load(b)
        else:
            left, right = tl.load(a, steps[None, :] < K - start, 0.0), tl.load(b, steps[:, None] < K - start, 0.0)
        total = tl.dot(left, right, total)
        a += BLOCK_K
        b += BLOCK_K * N
    tl.store(out + rows * N + columns, total.to(tl.bfloat16), (rows < M) & (columns < N))


def matmul(a, b, kernel=matmul_kernel):
    (M, K), N = a.shape, b.shape[1]
    out = a.new_empty(M, N)

    def grid(args):
        return (triton.cdiv(M, args["BLOCK_M"]) * triton.cdiv(N, args["BLOCK_N"]),)

    kernel[grid](a.contiguous(), b.contiguous(), out, M, N, K)
    return out


def example_inputs(size=4096, device="cuda"):
    return torch.randn(2, size, size, dtype=torch.bfloat16, device=device).unbind()


if __name__ == "__main__":
    matmul(*example_inputs())
    print(matmul_kernel.best_config)
