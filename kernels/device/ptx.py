"""Emits inline PTX in Gluon kernels, for what Gluon 3.6 lacks: MMAs of any width, and barriers that one lane signals.

Every value here is a scalar to Triton and a register of one thread to the GPU, so threads may hold different ones.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from triton.experimental.gluon import language as gl
from triton.language import core

Register = Any
_CONSTRAINTS = {"fp32": "f", "int1": "b", "int16": "h", "int32": "r", "uint32": "r"}
_RESULTS = {"f32": gl.float32, "b16": gl.int16, "b64": gl.int64, "u64": gl.int64}
_TYPES = {*_RESULTS, "b32", "s32", "u32", "u16", "u16x2", "s16x2", "bf16x2", "f16x2"}


class At(NamedTuple):
    """A memory operand: [base + offset]."""

    base: Register
    offset: int = 0


class Ptx:
    """Emits instructions. An operand is a register, an integer, text, an `At`, or a sequence of registers."""

    def __init__(self, semantic: Any) -> None:
        self._semantic = semantic

    def __call__(self, opcode: str, *operands: Any, result: Any = None) -> Any:
        """Emits an instruction and returns its result, whose type is `result`, or else the opcode's first."""
        kind = result or _RESULTS.get(next(part for part in opcode.split(".") if part in _TYPES), gl.int32)
        several = isinstance(kind, list)
        target = "{{{results}}}" if several else "{results}"
        text = f"{opcode} {target}{', {}' * len(operands)};"
        results = self.block(text, *operands, results=kind if several else [kind])
        return results if several else results[0]

    def do(self, opcode: str, *operands: Any, when: Register | None = None) -> None:
        """Emits an instruction that has no result, predicated on `when` if that is given."""
        text = f"{opcode} {', '.join(['{}'] * len(operands))};"
        if when is None:
            self.block(text, *operands)
        else:
            self.block("@{} " + text, when, *operands)

    def halves(self, word: Register) -> list[Register]:
        """Splits a word into its low and its high 16 bits."""
        return self("mov.b32", word, result=[gl.int16] * 2)

    def load_or_zeros(self, address: At, when: Register) -> list[Register]:
        """Loads four words from global memory, or gives zeros unless `when` is true."""
        zeros = [self("mov.b32", 0) for _ in range(4)]
        return self.block("@{} ld.global.v4.b32 {{{results}}}, {};", when, address, updates=zeros)

    def block(
        self, template: str, *operands: Any, results: Sequence[Any] = (), updates: Sequence[Register] = ()
    ) -> list[Register]:
        """Emits a template. `{}` are the operands, and `{results}` new registers of these types or `updates`."""
        types = [register.dtype for register in updates] or list(results) or [gl.int32]  # Triton wants one.
        inputs = list(updates)
        constraints = [f"={_constraint(kind)}" for kind in types] + [str(at) for at in range(len(updates))]

        def formatted(operand: Any) -> str:
            if isinstance(operand, At):
                return f"[{formatted(operand.base)} + {operand.offset}]"
            if isinstance(operand, list | tuple):
                return "{" + ", ".join(map(formatted, operand)) + "}"
            if not isinstance(operand, gl.tensor):
                return str(operand)
            inputs.append(operand)
            constraints.append(_constraint(operand.dtype))
            return f"${len(constraints) - 1}"

        text = template.format(*map(formatted, operands), results=", ".join(f"${at}" for at in range(len(types))))
        builder = self._semantic.builder
        handles, ir_types = [register.handle for register in inputs], [kind.to_ir(builder) for kind in types]
        # Not pure, so that the instructions reach ptxas in the order in which they are written.
        call = builder.create_inline_asm(text, ",".join(constraints), handles, ir_types, False, 1)
        return [gl.tensor(call.get_result(at), kind) for at, kind in enumerate(types)]


def emitter(function: Callable[..., Any]) -> Callable[..., Any]:
    """Lets a kernel call plain Python, which runs while it is compiled. Its first argument is a `Ptx`."""

    def traced(*arguments: Any, _semantic: Any = None) -> Any:
        return _for_gluon(function(Ptx(_semantic), *map(_for_python, arguments)))

    return core.builtin(traced)


def _constraint(kind: Any) -> str:
    return _CONSTRAINTS.get(str(kind), "l")


def _for_python(value: Any) -> Any:
    if isinstance(value, core.tuple):
        return [_for_python(item) for item in value]
    return value.value if isinstance(value, core.constexpr) else value


def _for_gluon(value: Any) -> Any:
    return core.tuple([_for_gluon(item) for item in value]) if isinstance(value, list | tuple) else value


@emitter
def thread_position(ptx: Ptx) -> list[Register]:
    """Returns the thread's warp and its lane."""
    thread = ptx("mov.u32", "%tid.x")
    # After a shuffle ptxas knows that a value is the same for the whole warp, as an MMA's descriptors must be.
    return [ptx("shfl.sync.idx.b32", ptx("shr.u32", thread, 5), 0, 31, -1), ptx("and.b32", thread, 31)]


@emitter
def prefetch_word(ptx: Ptx, address: Register, when: Register) -> None:
    """Brings a word into L2. That is safe while another kernel writes it, since L2 is coherent."""
    ptx.do("prefetch.global.L2", At(address), when=when)


@emitter
def run(ptx: Ptx, opcode: str, *operands: Any) -> None:
    ptx.do(opcode, *operands)


@emitter
def run_if(ptx: Ptx, when: Register, opcode: str, *operands: Any) -> None:
    ptx.do(opcode, *operands, when=when)
