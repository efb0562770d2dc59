"""Finds the stored config of a user's kernel. Unlike a GEMM's, it is served only for the key that it was checked on."""

from collections.abc import Collection
from functools import cache

from blocktune.configs.lookup import distance
from blocktune.configs.records import MEASURED, Record
from blocktune.configs.tables import shipped_records, stored_records
from blocktune.kernels.base_types import BaseConfig, BaseProblem, digest
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import AUTOTUNE_VERSION, BUILT_IN, Operation

_WITH_REFERENCE = "-reference"


@cache
def kernel_operation(function_name: str, checks: object, has_reference: bool) -> Operation:
    """Returns an operation that reads a kernel's results. Its version follows `checks`: configs and tolerances."""
    op = Operation(f"{function_name}_kernel" if function_name in BUILT_IN else function_name[:80])
    op.kernel_version = AUTOTUNE_VERSION + digest(checks)[:8] + _WITH_REFERENCE * has_reference
    return op


def stored_entry(problem: BaseProblem, gpu: Gpu, configs: Collection[BaseConfig], measured: bool) -> Record | None:
    """Returns the user's entry if it is up to date, or else a library's. Either must be among `configs`."""
    versions = problem.op.versions()
    current = {versions, versions._replace(kernel=versions.kernel + _WITH_REFERENCE)}
    own = [entry for entry in stored_records(problem) if entry.versions in current and entry.gpu.name == gpu.name]
    needed = _WITH_REFERENCE if versions.kernel.endswith(_WITH_REFERENCE) else ""
    added = [entry for entry in shipped_records(problem, gpu) if entry.versions.kernel.endswith(needed)]
    entries = (entry for entry in (*own, *added) if entry.source == MEASURED or not measured)
    return next((entry for entry in entries if entry.problem == problem and entry.config in configs), None)


def nearest_entry(problem: BaseProblem, gpu: Gpu, configs: Collection[BaseConfig]) -> Record | None:
    """Returns the measured entry of the same source and dtypes whose key is nearest."""
    fields = problem.as_dict()

    def differing(entry: Record) -> set[str]:
        return {name for name, value in entry.problem.as_dict().items() if fields.get(name) != value}

    entries = [
        entry
        for entry in (*stored_records(problem), *shipped_records(problem, gpu))
        if entry.source == MEASURED and entry.gpu.is_like(gpu) and entry.config in configs
        if differing(entry).isdisjoint(("dtypes", "source_hash"))
    ]
    sizes = problem.sizes.keys()
    return min(entries, key=lambda e: (len(differing(e) - sizes), distance(e.problem, problem)), default=None)
