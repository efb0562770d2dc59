"""The GEMM's problem: out[m, n] = A[m, k] · B[n, k]ᵀ, with every setting that changes the answer or the operands."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from blocktune.kernels.base_types import BaseProblem
from blocktune.kernels.errors import MAX_SIZE, InputError, checked_size, require_choice
from blocktune.kernels.formats import (
    DTYPES,
    FORMATS,
    GROUPS_K,
    GROUPS_N,
    OUT_DTYPES,
    Format,
    ceil_div,
    dtype_named,
    out_dtype_name,
)
from blocktune.kernels.operation import Operation, operation_named

# No tile is lower, so all smaller sizes do the same work.
MIN_TILE = 16
# Up to each m, the width of the buckets of m that share a config.
M_STEPS = ((32, 8), (128, 16), (256, 32), (1024, 64), (4096, 128))
QUANTS = ("ab", "a", "b")
# A's order, then B's: row-major has k contiguous, column-major has m or n.
LAYOUTS = ("rr", "rc", "cr", "cc")
# A gated activation takes its gate from B's first n / 2 rows, and gives n / 2 columns.
GATED = ("swiglu", "geglu", "geglu_tanh", "gpt_oss")
ACTIVATIONS = ("none", "silu", "gelu", "gelu_tanh", "relu2", *GATED)
# The settings that the first release lacked, with the values that its problems have.
LATER_SETTINGS: dict[str, Any] = {"float_input": False, "bias": False, "activation": "none"}


def output_columns(n: int, activation: object) -> int:
    """A gated activation makes one column of the output from two of the weight's n rows."""
    return n // 2 if activation in GATED else n


def bucket_end(m: int) -> int:
    octave = 1 << (m - 1).bit_length()
    step = next((step for limit, step in M_STEPS if m <= limit), octave // 32)
    return min(m + -m % step, octave)


@dataclass(frozen=True, repr=False)
class Problem(BaseProblem):
    """The sizes, formats and layouts of one GEMM. Make one with `Problem.create`."""

    m: int
    n: int
    k: int
    dtype: str
    batch: int
    quant: str
    group_n: int
    group_k: int
    out_dtype: str
    fnuz: bool
    layout: str
    prepared: bool
    exact: bool
    float_input: bool = False  # A comes as floats, and is quantized first.
    bias: bool = False
    activation: str = "none"

    @classmethod
    def create(cls, m: int, n: int, k: int, dtype: str = "fp8", **settings: Any) -> "Problem":
        """Checks the values. A setting that is left out, or None, takes the dtype's default."""
        pair = dtype_named(dtype)
        defaults: dict[str, Any] = {
            "batch": 1, "quant": "ab", "group_n": pair.group_n, "group_k": pair.b.group_k, "out_dtype": pair.out_dtype,
            "fnuz": False, "layout": "rr", "prepared": False, "exact": False, **LATER_SETTINGS,
        }  # fmt: skip
        for name in settings:
            require_choice("a problem's setting", name, defaults)
        values = defaults | {name: value for name, value in settings.items() if value is not None}
        values |= {"batch": checked_size("batch", values["batch"]), "out_dtype": out_dtype_name(values["out_dtype"])}
        problem = cls(checked_size("m", m), checked_size("n", n), checked_size("k", k), dtype, **values)
        problem._check()
        return problem._canonical()

    def _check(self) -> None:
        pair = DTYPES[self.dtype]
        free = pair.b.free_groups
        choices = {
            "quant": QUANTS if free else ("ab",) if pair.a.scale else ("ab", "b"),
            "group_n": GROUPS_N if free else (pair.group_n,),
            "group_k": GROUPS_K if free else (pair.b.group_k,),
            "fnuz": (False, True) if pair.b.fnuz_variant else (False,),
            "layout": LAYOUTS,
            **dict.fromkeys(("prepared", "exact", "bias"), (False, True)),
            "float_input": (False, True) if pair.a.scale and "a" in str(self.quant) else (False,),
            "activation": ACTIVATIONS,
        }
        for name, allowed in choices.items():
            require_choice(f"{name} for {self.dtype}", getattr(self, name), allowed)
        if pair.b.element.bits == 4 and self.k % 2:
            raise InputError(f"k is {self.k}, expected an even number, since {self.dtype} packs two values in a byte.")

        if self.is_gated and self.n % 2:
            raise InputError(f"n is {self.n}, expected an even number, since {self.activation} takes half as its gate.")

    def _canonical(self) -> "Problem":
        """Resets the settings that have no effect at these sizes, so that equal work has one key."""
        pair = DTYPES[self.dtype]
        # One group is one group whatever its size, and a single row or column is in both orders. `gemm` cannot tell.
        one_group_n, one_group_k = self.n <= self.group_n, self.k <= min(self.group_k, pair.b.group_k)
        a_by_rows = self.m == 1 or self.float_input or self.k * pair.a.element.bits <= max(8, pair.a.element.bits)
        b_by_rows = self.n == 1 or self.k * pair.b.element.bits <= 8 or self.prepared
        return replace(
            self,
            quant=self.quant if pair.a.scale else "b",
            group_n=pair.group_n if self.quant == "a" or one_group_n else self.group_n,
            group_k=pair.b.group_k if one_group_k else self.group_k,
            layout=("r" if a_by_rows else self.layout[0]) + ("r" if b_by_rows else self.layout[1]),
        )

    @cached_property
    def a(self) -> Format:
        return self._format("a", DTYPES[self.dtype].a)

    @cached_property
    def b(self) -> Format:
        return self._format("b", DTYPES[self.dtype].b)

    def _format(self, side: str, usual: Format) -> Format:
        format = (self.fnuz and usual.fnuz_variant) or usual
        return replace(format, group_k=self.group_k, scale=format.scale if side in self.quant else None)

    @property
    def table_size(self) -> int:
        """The groups of rows that the specialized kernel keeps a table of. Only a grouped problem has any."""
        return 0

    @property
    def spreads_blocks(self) -> bool:
        """Whether each SM must get its share of the blocks, at the cost of less overlap with the last kernel."""
        return False

    def row_tiles(self, tile_m: int) -> int:
        """Returns the most tiles that the rows of one matrix of the batch can take."""
        return ceil_div(self.m, tile_m)

    @property
    def is_gated(self) -> bool:
        return self.activation in GATED

    @property
    def out_n(self) -> int:
        return output_columns(self.n, self.activation)

    @property
    def out_format(self) -> Format:
        """The format of an FP8 output, which is that of the next GEMM's A."""
        return FORMATS["fp8_fnuz" if self.fnuz else "fp8"]

    @cached_property
    def simpler(self) -> Self | None:
        """The same product of quantized operands, with nothing before or after it."""
        out_dtype = self.out_dtype if OUT_DTYPES[self.out_dtype].bits == 16 else DTYPES[self.dtype].out_dtype
        plain = replace(self, out_dtype=out_dtype, **LATER_SETTINGS)
        return None if plain == self else plain

    @property
    def representative(self) -> Self:
        """Rounds m up to the end of its bucket. Those are so narrow that both mostly need the same number of tiles."""
        return self if self.is_empty else self.with_m(bucket_end(self.m))

    def with_m(self, m: int) -> Self:
        """Does what `replace` does, several times as fast, since a server's first call at each m waits for it."""
        problem = object.__new__(type(self))
        vars(problem).update(self._without_m, m=m)
        return problem

    @cached_property
    def _without_m(self) -> dict[str, Any]:
        """The fields, and the cached properties that m does not change."""
        return self.as_dict() | {"a": self.a, "b": self.b, "kind": self.kind}

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.m, self.n, self.k

    @property
    def op(self) -> Operation:
        return operation_named("gemm")

    @property
    def sizes(self) -> dict[str, int]:
        return {"m": self.m, "n": self.n, "k": self.k, "batch": self.batch}

    @property
    def settings(self) -> str:
        # Small sizes would hide some settings.
        return str(replace(self, m=MAX_SIZE, n=MAX_SIZE, k=MAX_SIZE, batch=1)).partition(" ")[2]

    @property
    def position(self) -> list[float]:
        """Log sizes, weighted: the best config follows m and n more than k, and a batch rules kernels out."""
        m, n, k = (math.log2(max(size, MIN_TILE)) for size in self.shape)
        return [m, n, 0.7 * k, 4 * math.log2(max(self.batch, 1))]

    @property
    def file_stem(self) -> str:
        return f"{self.dtype}-{self.m}x{self.n}x{self.k}"

    @property
    def weight(self) -> Hashable:
        return self.dtype, self.n, self.k, self.prepared

    @property
    def shares_layout(self) -> bool:
        return self.prepared

    @property
    def equivalents(self) -> tuple[Self, ...]:
        """The prepared problem, if `prepare` leaves the weight as it is: row-major FP8 that nobody has tuned."""
        return (replace(self, prepared=True),) if self.b.free_groups and self.layout[1] == "r" else ()

    @property
    def is_empty(self) -> bool:
        return 0 in (self.batch, *self.shape)

    @property
    def flops(self) -> int:
        return 2 * self.batch * self.m * self.n * self.k

    @cached_property
    def bytes_moved(self) -> int:
        """The memory traffic if each input is read once and the output is written once."""
        total = self.m * self.out_n * OUT_DTYPES[self.out_dtype].bits // 8 + 2 * self.m * self.k * self.float_input
        for format, rows, group in ((self.a, self.m, 1), (self.b, self.n, self.group_n)):
            total += rows * self.k * format.element.bits // 8
            if format.scale:
                total += ceil_div(rows, group) * ceil_div(self.k, self.group_k) * format.scale.bits // 8
        return self.batch * total

    @property
    def bytes_to_check(self) -> int:
        """The memory for a check: the operands, fp32 and squared copies, the reference, tolerance and error."""
        return self.bytes_moved + self.batch * (
            8 * (self.m + self.n) * self.k + (33 if self.simpler else 13) * self.m * self.n
        )

    @cached_property
    def kind(self) -> Self:
        return replace(self, m=0, n=0, k=0, batch=1)

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PROBLEM_FIELDS}

    def as_entry(self) -> dict[str, Any]:
        return {"m": self.m, "n": self.n, "k": self.k, **self.unusual_settings()}

    def unusual_settings(self) -> dict[str, Any]:
        usual = Problem.create(*self.shape, self.dtype).as_dict()
        return {name: value for name, value in self.as_dict().items() if value != usual[name]}

    def __repr__(self) -> str:
        # Names of stored files follow from it, so a later setting shows only where it is set.
        shown = (f"{name}={value!r}" for name, value in self.as_dict().items() if value != LATER_SETTINGS.get(name))
        return f"{type(self).__name__}({', '.join(shown)})"

    def __str__(self) -> str:
        settings = "".join(f" {name}={value}" for name, value in self.unusual_settings().items())
        return f"{self.m},{self.n},{self.k} {self.dtype}{settings}"


PROBLEM_FIELDS = tuple(field.name for field in fields(Problem))
