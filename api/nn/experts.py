"""The routed experts of a mixture-of-experts layer, for inference, with block-scaled weights."""

import copy
from collections.abc import Callable, Sequence
from typing import Any, Self

import torch
from torch import Tensor, bfloat16
from torch.compiler import is_compiling

from blocktune._experts.custom_ops import moe_op
from blocktune._experts.eager import eager_moe
from blocktune._experts.functional import prepare_experts
from blocktune.kernels.errors import InputError
from blocktune.kernels.experts.weights import PreparedExperts, Projection, problems_of
from blocktune.kernels.formats import dtype_named
from blocktune.kernels.gemm.arguments import require_no_gradient
from blocktune.kernels.grouped.problem import MOE_DTYPES, GroupedProblem
from blocktune.kernels.tensors import as_bytes, require_matrix, require_shape
from blocktune.nn.checkpoints.wrapping import wrap_save_pretrained
from blocktune.nn.expert_modules import ExpertForm
from blocktune.nn.weights import SCALE_SUFFIX, TENSOR_SCALE_SUFFIX, PlainWeight, fp32_scales, plain_weight, quantized

_SUFFIXES = "", SCALE_SUFFIX, "_bias", TENSOR_SCALE_SUFFIX  # of a projection's keys, in the order of its fields
_BUFFERS = tuple(f"_{weight}_{field}" for weight in ("w13", "w2") for field in Projection._fields)


class Experts(torch.nn.Module):
    """Stands in for one of transformers' modules of fused experts, and runs `moe`. `convert` makes it."""

    # Tensors by key, from shards that did not have them all.
    _partly_loaded: dict[str, Tensor] | None = None

    def __init__(
        self, weights: Sequence[PlainWeight], biases: Sequence[Tensor | None], dtype: str, form: ExpertForm
    ) -> None:
        super().__init__()
        self.dtype, self._stated = expert_dtype(dtype), tuple(form)
        biases = [None if bias is None else bias.detach().clone() for bias in biases]
        self._hold(
            self._prepared([Projection(w[0], w[1], bias, w[2]) for w, bias in zip(weights, biases, strict=True)])
        )
        wrap_save_pretrained()

    @classmethod
    def from_module(
        cls, module: torch.nn.Module, form: ExpertForm, dtype: str, weights: Sequence[PlainWeight] | None = None
    ) -> Self:
        """Takes the module's biases, and its weights unless others are given."""
        weights = weights or [plain_weight(module, expert_dtype(dtype), name, form.transposed) for name in form.names]
        biases = [getattr(module, f"{name}_bias", None) for name in form.names]
        return cls(weights, biases, dtype, form).train(module.training)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        wrap_save_pretrained()

    @property
    def form(self) -> ExpertForm:
        return ExpertForm(*self._stated)  # type: ignore[arg-type]

    @property
    def num_experts(self) -> int:
        return len(self.weights.w2.values)

    @property
    def weights(self) -> PreparedExperts:
        tensors: list[Any] = [self._buffers[name] for name in _BUFFERS]
        return PreparedExperts(Projection(*tensors[:4]), Projection(*tensors[4:]), self._settings)

    def problems(self, tokens: int) -> tuple[GroupedProblem, ...]:
        """Returns the problems of gate_up and of down."""
        return problems_of(self._settings, tokens, self.form.top_k, 0)[0]

    def _prepared(self, given: Sequence[Projection]) -> PreparedExperts:
        (w13, w2), form = given, self.form
        return prepare_experts(
            w13.values, w13.scale, w2.values, w2.scale,
            dtype=self.dtype, activation=form.activation, interleaved=form.interleaved,
            w13_bias=w13.bias, w2_bias=w2.bias, w13_tensor_scale=w13.tensor_scale, w2_tensor_scale=w2.tensor_scale,
        )  # fmt: skip

    def _hold(self, experts: PreparedExperts) -> None:
        self._settings = experts.form
        for name, tensor in zip(_BUFFERS, (*experts.w13, *experts.w2), strict=True):
            self.register_buffer(name, tensor, persistent=False)

    def forward(self, hidden_states: Tensor, top_k_index: Tensor, top_k_weights: Tensor) -> Tensor:
        """Reads as little as it can, since `torch.compile` checks all that again in each step, for each layer."""
        if self._partly_loaded:
            raise InputError(f"the experts have loaded only {', '.join(self._partly_loaded)}, expected the rest too.")
        if hidden_states.requires_grad or top_k_weights.requires_grad:
            require_no_gradient(hidden_states=hidden_states, top_k_weights=top_k_weights)
        kind = hidden_states.dtype
        x = hidden_states if kind is bfloat16 else hidden_states.to(bfloat16)
        if is_compiling():
            tensors = [self._buffers[name] for name in _BUFFERS]
            out = moe_op(x, top_k_index, top_k_weights, None, tensors, self._settings, "None")
        else:
            out = eager_moe(x, self.weights, top_k_index, top_k_weights, None, None, None)
        return out if kind is bfloat16 else out.to(kind)

    def extra_repr(self) -> str:
        down, form = self.problems(1)[1], self.form
        sizes = f"experts={down.experts}, top_k={form.top_k}, hidden={down.n}, intermediate={down.k}"
        return f"{sizes}, activation={form.activation}, dtype={self.dtype}"

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> Self:
        """Handles `.to()`, `.half()` and their like. The tensors may move, but keep their types."""

        def keeping_type(tensor: Tensor) -> Tensor:
            wanted = fn(tensor.new_empty(0))
            return fn(tensor) if wanted.dtype == tensor.dtype else tensor.to(wanted.device)

        return super()._apply(keeping_type, recurse)

    def _by_key(self, projections: Sequence[Projection]) -> dict[str, Tensor]:
        keys = (name + suffix for name in self.form.names for suffix in _SUFFIXES)
        pairs = zip(keys, (*projections[0], *projections[1]), strict=True)
        return {key: tensor for key, tensor in pairs if tensor is not None}

    def _save_to_state_dict(self, destination: dict[str, Any], prefix: str, keep_vars: bool) -> None:
        destination.update({prefix + key: tensor for key, tensor in self._by_key(self.weights.plain()).items()})

    def _load_from_state_dict(
        self, state_dict: dict[str, Any], prefix: str, local_metadata: dict[str, Any], strict: bool,
        missing_keys: list[str], unexpected_keys: list[str], error_msgs: list[str],
    ) -> None:  # fmt: skip
        super()._load_from_state_dict(state_dict, prefix, local_metadata, False, [], [], error_msgs)  # for its hooks
        held, assign = self.weights, bool(local_metadata.get("assign_to_params_buffers"))
        keys = list(self._by_key((held.w13, held.w2)))
        given = {key.removeprefix(prefix): value for key, value in state_dict.items() if key.startswith(prefix)}
        unexpected_keys += [prefix + key for key in given if key not in keys]
        # A tensor that was made in inference mode can be written only in that mode.
        with torch.inference_mode(held.w2.values.is_inference()), torch.no_grad():
            try:
                given = self._quantizing_floats({key: given[key] for key in keys if key in given})
                missing_keys += [prefix + key for key in keys if key not in given]
                parts = (self._partly_loaded or {}) | given
                if len(parts) == len(keys):
                    self._partly_loaded = None
                    self._load(parts, assign)
                elif given:
                    kept = {key: t if assign else as_bytes(t).clone().view(t.dtype) for key, t in given.items()}
                    self._partly_loaded = parts | kept
            except InputError as error:
                error_msgs.append(f"In {prefix.removesuffix('.') or 'the experts'}, {error}")

    def _quantizing_floats(self, given: dict[str, Any]) -> dict[str, Any]:
        """Takes the state of a model whose experts were left alone, as release 0.1.0 left all."""
        for key, value in given.items():
            if not isinstance(value, Tensor):
                raise InputError(f"{key} is {type(value).__name__}, expected a torch.Tensor.")
        for name in self.form.names:
            if name in given and given[name].element_size() > 1 and name + SCALE_SUFFIX not in given:
                floats = require_matrix(name, given[name])
                given |= quantized(floats.mT if self.form.transposed else floats, self.dtype).state(name)
        return given

    def _load(self, state: dict[str, Any], assign: bool) -> None:
        old, format = self.weights, dtype_named(self.dtype).b
        if not assign:
            state = {key: tensor.to(old.w2.values.device) for key, tensor in state.items()}
        for name, problem in zip(self.form.names, self.problems(1), strict=True):
            require_shape(name, state[name], (problem.experts, problem.n, problem.k // format.packing))
            if format.free_groups:
                state[name + SCALE_SUFFIX] = fp32_scales(state[name + SCALE_SUFFIX])
        given: list[Any] = [[state.get(name + suffix) for suffix in _SUFFIXES] for name in self.form.names]
        new = self._prepared([Projection(*each) for each in given])
        if assign or new.form != old.form:
            self._hold(new if assign else copy.deepcopy(new))
            return
        # The new bytes go into the old memory, which a captured graph goes on reading.
        for held, loaded in zip((*old.w13, *old.w2), (*new.w13, *new.w2), strict=True):
            if held is not None and loaded is not None:
                held.copy_(loaded)


def expert_dtype(dtype: str) -> str:
    if dtype not in MOE_DTYPES:
        raise InputError(f"moe lacks the dtype {dtype}, expected one of {', '.join(MOE_DTYPES)}.")
    return MOE_DTYPES[dtype]
