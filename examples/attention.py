"""Causal attention on bf16 tensors [heads, length, head size], tuned over a space of axes."""

import torch
import triton
import triton.language as tl
from torch.nn.functional import scaled_dot_product_attention

import blocktune

LOG2_E = tl.constexpr(1.4426950408889634)
SPACE = {
    "BLOCK_M": [32, 64, 128, 256],
    "BLOCK_N": [16, 32, 64, 128],
    "MASK_ONLY_DIAGONAL": [False, True],
    "num_warps": [4, 8],
    "num_stages": [1, 2, 3, 4],
}


def fits_the_registers(args):
    return args["BLOCK_M"] * (args["BLOCK_N"] + args["HEAD"]) <= 32 * 192 * args["num_warps"]


def reference(args):
    return {"out": scaled_dot_product_attention(args["q"][None], args["k"][None], args["v"][None], is_causal=True)[0]}


@triton.jit
def attend(state, query, k, v, rows, start, end, length, scale, BLOCK_N: tl.constexpr, MASKED: tl.constexpr):
    """Adds the keys from start to end to a running softmax."""
    total, largest, weight = state
    HEAD: tl.constexpr = query.shape[1]
    for first in range(start, end, BLOCK_N):
        keys = first + tl.arange(0, BLOCK_N)
        offsets, inside = keys[:, None] * HEAD + tl.arange(0, HEAD)[None, :], keys[:, None] < length
        scores = tl.dot(query, tl.load(k + offsets, inside, 0.0).T) * scale
        if MASKED:
            scores = tl.where(keys[None, :] <= rows[:, None], scores, -float("inf"))
        new_largest = tl.maximum(largest, tl.max(scores, 1))
        shares, decay = tl.exp2(scores - new_largest[:, None]), tl.exp2(largest - new_largest)
        total = tl.dot(shares.to(tl.bfloat16), tl.load(v + offsets, inside, 0.0), total * decay[:, None])
        largest, weight = new_largest, weight * decay + tl.sum(shares, 1)
    return total, largest, weight


@blocktune.autotune(space=SPACE, key=["length", "HEAD"], legal=fits_the_registers, reference=reference)
@triton.jit
def attention_kernel(
    q, k, v, out, length, scale,
    HEAD: tl.constexpr, BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr, MASK_ONLY_DIAGONAL: tl.constexpr,
):  # fmt: skip
    head = tl.program_id(1).to(tl.int64) * length * HEAD
    first = (tl.num_programs(0) - 1 - tl.program_id(0)) * BLOCK_M  # The longest rows start first.
    rows = first + tl.arange(0, BLOCK_M)
    offsets, inside = head + rows[:, None] * HEAD + tl.arange(0, HEAD)[None, :], rows[:, None] < length
    query, k, v = tl.load(q + offsets, inside, 0.0), k + head, v + head
    zeros = tl.zeros((BLOCK_M,), tl.float32)
    state = tl.zeros((BLOCK_M, HEAD), tl.float32), zeros - float("inf"), zeros
    diagonal = 0
    if MASK_ONLY_DIAGONAL:
        diagonal = first // BLOCK_N * BLOCK_N
        state = attend(state, query, k, v, rows, 0, diagonal, length, scale * LOG2_E, BLOCK_N, False)
    state = attend(state, query, k, v, rows, diagonal, first + BLOCK_M, length, scale * LOG2_E, BLOCK_N, True)
    tl.store(out + offsets, (state[0] / state[2][:, None]).to(tl.bfloat16), inside)


def attention(q, k, v, kernel=attention_kernel):
    heads, length, size = q.shape
    q, k, v = q.contiguous(), k.contiguous(), v.contiguous()
    out = torch.empty_like(q)
    kernel[lambda args: (triton.cdiv(length, args["BLOCK_M"]), heads)](q, k, v, out, length, size**-0.5, HEAD=size)
    return out


def example_inputs(size=4096, device="cuda"):
    return torch.randn(3, max(1, size // 128), size, 128, dtype=torch.bfloat16, device=device).unbind()


if __name__ == "__main__":
    attention(*example_inputs())
    print(attention_kernel.best_config)
