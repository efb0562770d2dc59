"""Adds a matrix's rows to a total, in place and with atomics, as the gradient of a bias is accumulated."""

import torch
import triton
import triton.language as tl

import blocktune


@blocktune.autotune(
    space={"ROWS": [16, 32, 64], "COLUMNS": [64, 128, 256], "num_warps": [2, 4, 8]},
    key=["rows", "columns"],
    reference=lambda args: {"total": args["total"] + args["x"].float().sum(0)},
)
@triton.jit
def accumulate_kernel(x, total, rows, columns, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    row = tl.program_id(1) * ROWS + tl.arange(0, ROWS)[:, None]
    column = tl.program_id(0) * COLUMNS + tl.arange(0, COLUMNS)
    values = tl.load(x + row * columns + column[None, :], (row < rows) & (column[None, :] < columns), 0.0)
    tl.atomic_add(total + column, tl.sum(values.to(tl.float32), 0), column < columns, sem="relaxed")


def accumulate(x, total, kernel=accumulate_kernel):
    rows, columns = x.shape

    def grid(args):
        return triton.cdiv(columns, args["COLUMNS"]), triton.cdiv(rows, args["ROWS"])

    kernel[grid](x.contiguous(), total, rows, columns)
    return total


def example_inputs(size=4096, device="cuda"):
    return torch.randn(size, size, dtype=torch.bfloat16, device=device), torch.randn(size, device=device)


if __name__ == "__main__":
    accumulate(*example_inputs())
    print(accumulate_kernel.best_config)
