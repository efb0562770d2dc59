"""Issues TMA loads and stores by inline PTX, so that boxes can lie anywhere in shared memory."""

from collections.abc import Iterator

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.gemm.specialized.layout import SWIZZLE_BYTES, Tiling

# Triton passes a descriptor as its tensor map, two sizes and two strides.
PARAMETERS_OF_A_DESCRIPTOR = 5


def tensor_map(ptx: Ptx, name: str, length: int, tiling: Tiling) -> Register:
    position = tiling.descriptors.index((name, length)) * PARAMETERS_OF_A_DESCRIPTOR
    return ptx("cvta.param.u64", ptx("mov.b64", f"{tiling.kernel}_param_{position}"))


@emitter
def fetch_tensor_maps(ptx: Ptx, when: Register, tiling: Tiling) -> None:
    for name, length in tiling.descriptors:
        ptx.do("prefetch.tensormap", At(tensor_map(ptx, name, length, tiling)), when=when)


def _boxes_of_step(
    ptx: Ptx, name: str, first_row: Register, rows: Register, skipped: list[Register], step: Register, tiling: Tiling
) -> Iterator[tuple[int, Register, list[Register]]]:
    """Yields each box's offset in the stage, its tensor map and its corner."""
    operand, offset = (tiling.x, 0) if name == "x" else (tiling.y, tiling.x.bytes)
    if operand.by_column:
        first_k, source = ptx("mul.lo.s32", step, operand.row_bytes), tensor_map(ptx, name, operand.row_bytes, tiling)
        for row in range(0, operand.rows, operand.swizzle):
            yield offset + row * operand.row_bytes, source, [ptx("add.s32", first_row, row), first_k]
        return
    run = operand.gate_rows
    first_row = ptx("shr.u32", first_row, 1) if run else first_row
    first_row = ptx("add.s32", first_row, *skipped) if skipped else first_row
    for panel in range(operand.row_bytes // operand.swizzle):
        across = operand.swizzle // operand.value_bytes
        column, row = ptx("mad.lo.s32", step, operand.row_bytes // operand.value_bytes, panel * across), first_row
        if operand.in_panels:  # The descriptor sees the panels as more rows.
            row = ptx("mad.lo.s32", ptx("div.u32", column, SWIZZLE_BYTES), rows, row)
            column = ptx("rem.u32", column, SWIZZLE_BYTES)
        for start, length in operand.boxes:
            target = offset + (panel * operand.rows + start) * operand.swizzle
            half, ahead = (start // run % 2, start // run // 2 * run + start % run) if run else (0, start)
            top = ptx("add.s32", row, ptx("shr.u32", rows, 1)) if half else row
            yield target, tensor_map(ptx, name, length, tiling), [column, ptx("add.s32", top, ahead)]


@emitter
def load_operand(
    ptx: Ptx, name: str, stage: Register, barrier: Register,
    first_row: Register, rows: Register, skipped: list[Register], step: Register, when: Register, tiling: Tiling,
) -> None:  # fmt: skip
    """Loads one step. `skipped` is empty, or has the descriptor's rows that belong to the experts before this one."""
    text = "@{} cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes {}, [{}, {}], {};"
    for target, *source in _boxes_of_step(ptx, name, first_row, rows, skipped, step, tiling):
        ptx.block(text, when, At(stage, target), *source, At(barrier))


@emitter
def prefetch_operand(
    ptx: Ptx, name: str, first_row: Register, rows: Register, step: Register, when: Register, tiling: Tiling
) -> None:
    """Brings one step into L2. That is safe while another kernel writes it, since L2 is coherent."""
    for _, *source in _boxes_of_step(ptx, name, first_row, rows, [], step, tiling):
        ptx.block("@{} cp.async.bulk.prefetch.tensor.2d.L2.global [{}, {}];", when, *source)


def store_box(ptx: Ptx, source: At, length: int, corner: list[Register], when: Register, tiling: Tiling) -> None:
    text = "@{} cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [{}, {}], {};"
    ptx.block(text, when, tensor_map(ptx, "out", length, tiling), corner, source)
