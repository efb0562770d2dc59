"""Which layout a prepared weight has. It has one for every m."""

from collections.abc import Iterable

from blocktune.configs.records import MEASURED, Record
from blocktune.configs.tables import stored_records
from blocktune.kernels.gemm.config import WeightLayout
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu


def pinned_layout(problem: Problem, gpu: Gpu) -> WeightLayout:
    records = weight_records(problem, gpu) if problem.prepared else []
    return layout_for(problem, records[0].config.weight_layout) if records else usual_layout(problem, gpu)


def usual_layout(problem: Problem, gpu: Gpu) -> WeightLayout:
    return WeightLayout(fragments=problem.prepared and problem.b.element.bits == 4 and gpu.chip.wgmma)


def layout_for(problem: Problem, layout: WeightLayout) -> WeightLayout:
    """A weight with no scales has none to reorder."""
    return layout if problem.b.scale else layout._replace(b_preshuffle_quant=False)


def weight_records(problem: Problem, gpu: Gpu) -> list[Record]:
    """The entries for this weight, prepared, at any m: measured ones first. They share one layout."""
    same_weight = [
        record
        for record in stored_records(problem.dtype)
        if record.problem.prepared and record.problem.shape[1:] == problem.shape[1:] and record.gpu.is_like(gpu)
    ]
    return settling_first(same_weight, gpu)


def settling_first(records: Iterable[Record], gpu: Gpu) -> list[Record]:
    """Of one weight's entries, the first has the say on its layout."""
    return sorted(records, key=lambda record: (record.source != MEASURED, record.gpu.name != gpu.name))
