"""A row softmax as a blocktune operation.

blocktune search --op examples/softmax_operation.py:SOFTMAX --problem rows=4096,columns=1000
"""

import torch
import triton
import triton.language as tl

import blocktune


@triton.jit
def softmax_kernel(x, out, rows, columns, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    row = tl.program_id(0) * ROWS + tl.arange(0, ROWS)[:, None]
    column = tl.arange(0, COLUMNS)[None, :]
    offsets, inside = row * columns + column, (row < rows) & (column < columns)
    values = tl.load(x + offsets, inside, other=-float("inf"))
    weights = tl.exp(values - tl.max(values, 1, keep_dims=True))
    tl.store(out + offsets, weights / tl.sum(weights, 1, keep_dims=True), inside)


class Softmax(blocktune.Operation):
    axes = {"ROWS": (1, 2, 4, 8), "num_warps": (1, 2, 4, 8)}
    kernel_version = "v1"  # Change it with the kernel, so that older results count as stale.

    def make_inputs(self, problem, device):
        x = torch.randn(problem["rows"], problem["columns"], device=device)
        return {"x": x, "out": torch.empty_like(x)}

    def calls(self, inputs, config, gpu):
        rows, columns = inputs["x"].shape
        grid = (triton.cdiv(rows, config.ROWS),)
        options = {"ROWS": config.ROWS, "COLUMNS": triton.next_power_of_2(columns), "num_warps": config.num_warps}
        return [blocktune.Call(softmax_kernel, grid, (inputs["x"], inputs["out"], rows, columns), options)]

    def reference(self, inputs):
        return {"out": inputs["x"].softmax(1)}

    def why_illegal(self, problem, config, gpu):
        too_large = config.ROWS > 1 and config.ROWS * problem["columns"] > 8192
        return "the block does not fit the registers" if too_large else None

    def bytes_moved(self, problem):
        return 8 * problem["rows"] * problem["columns"]


SOFTMAX = Softmax("softmax")
