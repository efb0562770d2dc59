"""Layers that `convert` runs as one GEMM give the results of separate ones, and each stays a layer of its own."""

import copy
import gc
import pickle
import weakref
from unittest.mock import patch

import pytest
import torch
import torch.nn.functional as F
from helpers import dequantized_linear, record
from tiny_models import linear_in_torch
from torch import nn

import blocktune
from blocktune import Config, InputError
from blocktune.configs.table_file import publish
from blocktune.configs.tables import gpu_named
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.tensors import as_bytes
from blocktune.nn import convert, scaled_layer
from blocktune.nn.joint import LinearPart
from blocktune.nn.patterns import gated_activation, pattern_of

K = 128


class Mlp(nn.Module):
    def __init__(self, bias=False, size=128, act=nn.SiLU):
        super().__init__()
        self.w1, self.w3, self.w2 = nn.Linear(K, size, bias), nn.Linear(K, size, bias), nn.Linear(size, K, bias)
        self.act = act()

    def forward(self, x):
        gate = self.act(self.w1(x))
        return self.w2(gate * self.w3(x))


class Attention(nn.Module):
    def __init__(self, bias=False):
        super().__init__()
        self.q, self.k, self.v = nn.Linear(K, 256, bias), nn.Linear(K, 128, bias), nn.Linear(K, 40, bias)

    def forward(self, x):
        q = self.q(x).view(-1)  # This needs a contiguous result.
        k, v = self.k(x).view(-1), self.v(x).view(-1) * 2
        return torch.cat([q, k, v])


KINDS = pytest.mark.parametrize("kind", [Mlp, Attention])


@pytest.fixture
def in_torch(monkeypatch):
    """Spares the interpreter's time, in tests of which layers run."""
    monkeypatch.setattr(scaled_layer, "eager_linear", linear_in_torch)


def pair(kind, dtype="fp8", device="cpu", seed=0, **options):
    """A fused module, the same one unfused, and an input."""
    torch.manual_seed(seed)
    fused = kind(**options).to(device, torch.bfloat16)
    plain = copy.deepcopy(fused)
    assert convert(plain, dtype, fuse=False).fused == ()
    assert len(convert(fused, dtype).fused) == 1
    return fused, plain, torch.randn(2, 3, K, device=device).bfloat16()


def first_parts(module):
    return list(module.children())[:2]


def gemms(module, x):
    with patch.object(scaled_layer, "eager_linear", wraps=scaled_layer.eager_linear) as multiply:
        module(x)
    return multiply.call_count


def assert_same_state(found, expected):
    found, expected = found.state_dict(), expected.state_dict()
    assert list(found) == list(expected)
    assert all(torch.equal(as_bytes(found[name]), as_bytes(expected[name])) for name in expected)


def shuffle_weights(dtype):
    for n in (256, 424):
        problem = Problem.create(1, n, K, dtype, prepared=True)
        publish(record(problem, Config(preshuffle=True, b_preshuffle_quant=True), gpu=gpu_named(None)))
    blocktune.reload()


@pytest.mark.parametrize(
    ("dtype", "bias", "act"),
    [("fp8", True, nn.SiLU), ("mxfp4", False, nn.GELU), ("bf16xmxfp4", True, lambda: nn.GELU("tanh"))],
)
def test_a_gated_mlp_is_two_gemms_with_its_activation_in_fp32(device, dtype, bias, act):
    mlp, plain, x = pair(Mlp, dtype, device, bias=bias, act=act)
    mlp.w2 = nn.Identity()
    gate, up = (dequantized_linear(layer, rounds=False)(x) for layer in first_parts(plain))
    expected = act()(gate) * up
    # One rounding to bf16, and FP8 tensor cores lose up to 2⁻⁸ of the sums.
    torch.testing.assert_close(mlp(x=x).float(), expected, rtol=2**-7, atol=2**-8 * (device == "cuda") + 1e-6)
    assert gemms(mlp, x) == 1


@pytest.mark.parametrize(("dtype", "bias"), [("fp8", True), ("bf16xmxfp4", False)])
def test_projections_of_one_input_are_one_gemm(device, dtype, bias):
    fused, plain, x = pair(Attention, dtype, device, bias=bias)
    for rows in (x, x[0, 0], x.float()):
        torch.testing.assert_close(fused(rows), plain(rows), rtol=2**-7, atol=2**-8)
    assert gemms(fused, x) == 1
    assert [(found["n"], found["bias"]) for found in blocktune.nn.problems(fused, 1)] == [(424, bias)]


@KINDS
@pytest.mark.parametrize(("dtype", "shuffled"), [("fp8", False), ("fp8", True), ("bf16xmxfp4", False)])
def test_parts_have_their_own_state_and_results_in_any_layout(device, kind, dtype, shuffled):
    (fused, plain, x), (other, other_plain, _) = (pair(kind, dtype, device, seed, bias=True) for seed in (0, 1))
    if shuffled:
        shuffle_weights(dtype)
        assert convert(fused, dtype).fused
        assert first_parts(fused)[0].weight.layout.preshuffle
    assert_same_state(fused, plain)
    assert torch.equal(first_parts(fused)[1](x), first_parts(plain)[1](x))
    addresses = [buffer.data_ptr() for buffer in fused.buffers()]
    for name, tensor in other_plain.state_dict().items():  # A shard for each tensor.
        fused.load_state_dict({name: tensor}, strict=False)
    assert_same_state(fused, other_plain)
    assert [buffer.data_ptr() for buffer in fused.buffers()] == addresses
    torch.testing.assert_close(fused(x), other(x), rtol=2**-7, atol=2**-8 * (device == "cuda"))


@KINDS
def test_weights_are_held_once_saved_apart_and_freed_with_the_module(in_torch, kind):
    fused, plain, x = pair(kind)
    assert sum(each.nbytes for each in fused.buffers()) == sum(each.nbytes for each in plain.buffers())
    storages = [tensor.untyped_storage() for tensor in fused.state_dict().values()]
    assert len({storage.data_ptr() for storage in storages}) == len(storages)
    assert sum(storage.nbytes() for storage in storages) == sum(each.nbytes for each in plain.buffers())
    fused(x)
    watched = [weakref.ref(each) for each in (x, fused, *fused.buffers())]
    gc.disable()
    try:
        del fused, x, storages
        assert [each() for each in watched] == [None] * len(watched)
    finally:
        gc.enable()


@KINDS
def test_copies_and_assigned_states_stay_fused(in_torch, kind):
    fused, _, x = pair(kind, bias=True)
    assigned = copy.deepcopy(fused).to("meta")
    assert list(assigned.state_dict()) == list(fused.state_dict())
    assigned.load_state_dict(fused.state_dict(), assign=True)
    expected, count = fused(x), gemms(fused, x)
    for other in (pickle.loads(pickle.dumps(fused)), assigned):
        assert isinstance(other, kind)
        assert torch.equal(other(x), expected)
        assert gemms(other, x) == count


def other_blocks(module):
    part, generator = first_parts(module)[1], torch.Generator().manual_seed(0)
    state = blocktune.quantize(torch.randn(part.out_features, K, generator=generator), "fp8", (1, 64))
    part.load_state_dict(dict(zip(("weight", "weight_scale_inv"), state, strict=True)), strict=False)


def wrap_a_part(module):
    name, part = list(module.named_children())[1]
    setattr(module, name, nn.Sequential(part, nn.Tanh()))


def another_modules_part(module):
    name, part = list(pair(Mlp if isinstance(module, Mlp) else Attention, seed=1)[0].named_children())[1]
    setattr(module, name, part)


@KINDS
@pytest.mark.parametrize(
    "change",
    [
        lambda module: first_parts(module)[0].register_forward_hook(
            lambda _, inputs, out: out + inputs[0].neg_().sum()
        ),
        lambda module: setattr(first_parts(module)[1], "bias", None),
        lambda module: module.half(),
        other_blocks,
        wrap_a_part,
        another_modules_part,
    ],
    ids=["hook", "no bias", "half", "other blocks", "wrapper", "replaced"],
)
def test_after_a_change_to_a_part_they_run_one_by_one(in_torch, kind, change):
    fused, plain, x = pair(kind, bias=True)
    change(fused), change(plain)
    assert torch.equal(fused(x.clone()), plain(x.clone()))
    assert blocktune.nn.problems(fused, 1) == blocktune.nn.problems(plain, 1)


def test_a_new_activation_or_bias_is_followed(in_torch):
    fused, plain, x = pair(Mlp, bias=True)
    fused.act = plain.act = nn.Tanh()
    assert torch.equal(fused(x), plain(x))
    fused, plain, x = pair(Attention, bias=True)
    fused(x), fused.k.bias.fill_(3), plain.k.bias.fill_(3)
    assert torch.equal(fused(x), plain(x))


@KINDS
def test_a_part_that_is_half_loaded_does_not_run(in_torch, kind):
    fused, plain, x = pair(kind)
    first_parts(fused)[1].load_state_dict({"weight": first_parts(plain)[1].state_dict()["weight"]}, strict=False)
    with pytest.raises(InputError, match="has loaded only weight"):
        fused(x)


def test_no_result_is_kept_from_a_direct_call_or_from_one_that_failed(in_torch):
    fused, plain, x = pair(Attention)
    fused.q(x)

    def fail_after_the_first(part, input):
        raise KeyError(part.forward(input))

    with patch.object(LinearPart, "__call__", fail_after_the_first), pytest.raises(KeyError):
        fused(x)
    assert torch.equal(fused.k(x.neg_()), plain.k(x))


@KINDS
def test_a_fused_module_compiles_to_as_few_gemms(device, kind):
    torch.compiler.reset()
    (fused, _, x), graphs = pair(kind, device=device, bias=True), []
    fast = torch.compile(fused, backend=lambda graph, _: graphs.append(graph) or graph, fullgraph=True)
    for rows in (x, -x):
        assert torch.equal(fast(rows), fused(rows))
    [graph] = graphs
    assert sum("blocktune" in str(node.target) for node in graph.graph.nodes) == gemms(fused, x)


@pytest.mark.parametrize(
    ("make", "options"),
    [
        (lambda: Mlp(size=192), {}),
        (lambda: Mlp(act=nn.ReLU), {}),
        (lambda: Mlp(bias=True), {}),  # in fp32
        (Mlp, {"dtype": "nvfp4"}),
        (Attention, {"skip": "k"}),
        (lambda: nn.ModuleList([mlp := Mlp(), mlp.w1]), {}),
    ],
)
def test_layers_that_do_not_suit_stay_apart(make, options):
    report = convert(make(), **options)
    assert (bool(report.converted), report.fused) == (True, ())


class Forwards:
    def functional(self, x):
        """A docstring changes nothing."""
        return self.c(self.b(x) * F.silu(self.a(x)))

    def chunked(self, x):
        a, gate = torch.chunk(self.a(x).view(*x.shape[:-1], -1), 2, dim=-1)
        b = self.norm(self.b(x)).transpose(1, 2)
        return a, gate, b

    def scaled(self, x):
        return self.c(F.silu(self.a(x)) * self.b(x)) * 2

    def conditional(self, x):
        if self.training:
            return x
        return self.c(F.silu(self.a(x)) * self.b(x))

    def two_inputs(self, x, y):
        return self.c(F.silu(self.a(x)) * self.b(y))

    def reassigned(self, x):
        x = self.a(x)
        b = self.b(x)
        return self.c(F.silu(x) * b)

    def changed_between(self, x):
        a = self.a(x)
        x.add_(1)
        b = self.b(x)
        return a, b

    def changed_within(self, x, alias):
        a = self.norm(self.a(x), alias)
        b = self.b(x)
        return a, b

    def called_again(self, x):
        a, b = self.a(x), self.b(x)
        return a, b, self.b(x.neg_())


@pytest.mark.parametrize("name", [name for name in vars(Forwards) if not name.startswith("_")])
def test_only_a_sure_pattern_is_found(name):
    expected = {"functional": (("a", "b"), "c", F.silu, "x"), "chunked": (("a", "b"), None)}
    assert pattern_of(type("Module", (nn.Module,), {"forward": getattr(Forwards, name)})) == expected.get(name)


def test_each_activation_of_transformers_that_is_taken_has_our_formula():
    from transformers.activations import ACT2CLS, ACT2FN

    from blocktune.kernels.gemm.activations import activated

    x = torch.linspace(-20, 20, 401)
    taken = {name: ACT2FN[name] for name in ACT2CLS.keys() - {"xielu"} if gated_activation(ACT2FN[name])}
    assert {"silu", "swish", "gelu", "gelu_new", "gelu_pytorch_tanh"} <= taken.keys()
    for function in taken.values():
        torch.testing.assert_close(activated(torch.cat([x, x]), gated_activation(function)), function(x) * x)


@pytest.mark.parametrize("hooked", [False, True])
def test_heads_are_made_without_copies_unless_other_code_would_see_them(in_torch, hooked):
    from transformers.models.qwen3.modeling_qwen3 import Qwen3Attention, Qwen3Config

    config = Qwen3Config(hidden_size=128, num_attention_heads=4, num_key_value_heads=2, head_dim=64)
    config._attn_implementation = "sdpa"
    fused = Qwen3Attention(config, 0).bfloat16().requires_grad_(False)
    apart, seen = copy.deepcopy(fused), []
    for attention in (fused, apart):
        blocktune.nn.convert(attention, fuse=attention is fused)
    if hooked:
        fused.k_norm.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0].is_contiguous()))
    arguments = torch.randn(2, 3, 128).bfloat16(), torch.randn(2, 2, 3, 64).bfloat16().unbind(), None
    torch.testing.assert_close(fused(*arguments)[0], apart(*arguments)[0], rtol=0, atol=0)
    assert (fused.q_proj._joint.shared.takes_slices, seen) == (not hooked, [True] * hooked)
