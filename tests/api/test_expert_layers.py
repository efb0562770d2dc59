"""`convert` on transformers' fused experts, and the `Experts` that take their place."""

import copy
import pickle

import pytest
import torch
from safetensors.torch import load_model, save_model
from stored_models import float_model
from tiny_models import check_experts

import blocktune
from blocktune import InputError
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.nn import Experts, convert
from blocktune.nn.model_problems import held_problems

KINDS = [("qwen3_moe", "fp8"), ("gpt_oss", "fp8"), ("gpt_oss", "mxfp4"), ("mixtral", "bf16xnvfp4")]


def mlp(kind, dtype=None, device="cpu", **changes):
    block = float_model(kind, **changes).model.layers[0].mlp.to(device)
    if dtype:
        assert convert(block, dtype).converted == ("experts",)
    return block


def random_call(experts, tokens=2):
    routing = torch.rand(tokens, experts.num_experts, device=experts.weights.w2.values.device).topk(2)
    return torch.randn(tokens, 256).to(routing.values.device, torch.bfloat16), routing.indices, routing.values


def assert_same_state(module, other):
    torch.testing.assert_close(module.state_dict(), other.state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize(
    ("kind", "changes", "activation"),
    [("qwen3_moe", {"hidden_act": name}, ours) for name, ours in {"gelu": "geglu", "gelu_new": "geglu_tanh"}.items()]
    + [("gpt_oss", {}, "gpt_oss")],
)
@torch.no_grad()
def test_the_experts_compute_what_transformers_own_do(kind, changes, activation):
    experts = mlp(kind, "fp8", **changes).experts
    assert (experts.form.activation, experts.form.top_k) == (activation, 2)
    check_experts(experts, mlp(kind, **changes).experts.float())


def clamped(experts):
    experts._apply_gate = lambda sums: experts.act_fn(sums.chunk(2, -1)[0].clamp(max=100)) * sums.chunk(2, -1)[1]


@pytest.mark.parametrize(
    ("kind", "dtype", "change", "reason"),
    [
        ("qwen3_moe", "fp8", clamped, "lacks the activation of Qwen3MoeExperts"),
        ("gpt_oss", "fp8", lambda experts: setattr(experts, "limit", 7.5), "lacks the activation"),
        ("gpt_oss", "fp8", lambda experts: setattr(experts, "alpha", 1.7), "lacks the activation"),
        ("qwen3_moe", "fp8", lambda experts: setattr(experts, "has_post_expert_norm", True), "normalizes"),
        ("qwen3_moe", "fp8", lambda experts: experts.register_buffer("gain", torch.ones(1)), "also holds gain"),
        ("qwen3_moe", "fp8", lambda experts: experts.register_forward_hook(print), "it has hooks"),
        ("qwen3_moe", "mxfp8", id, "moe lacks the dtype mxfp8"),
    ],
)
def test_experts_that_moe_would_run_differently_are_left_alone(kind, dtype, change, reason):
    change((block := mlp(kind)).experts)
    assert reason in convert(block, dtype).left_alone["experts"]
    assert not isinstance(block.experts, Experts)


@pytest.mark.parametrize(("kind", "dtype"), KINDS)
def test_the_state_restores_a_model_in_each_of_torchs_ways(kind, dtype, device, tmp_path):
    source, state = (block := mlp(kind, dtype, device)), block.state_dict()

    def other():
        return mlp(kind, dtype, device, initializer_range=0.5)

    by_shards, memory = (target := other()), [buffer.data_ptr() for buffer in target.buffers()]
    for key, tensor in state.items():
        by_shards.load_state_dict({key: tensor}, strict=False)
    assert [buffer.data_ptr() for buffer in by_shards.buffers()] == memory
    convert(from_meta := mlp(kind).to("meta"), dtype)
    from_meta.load_state_dict(state, assign=True)
    save_model(source, tmp_path / "state")
    load_model(from_file := other(), tmp_path / "state")
    from_floats = other()
    from_floats.load_state_dict(mlp(kind, device=device).state_dict())
    for restored in (by_shards, from_meta, from_file, from_floats, pickle.loads(pickle.dumps(source))):
        assert_same_state(restored, source)
    assert_same_state(copy.deepcopy(source).half().experts, source.experts)


def test_a_state_with_other_blocks_is_copied():
    experts = mlp("qwen3_moe", "fp8").experts
    state = {key: t.repeat_interleave(2, 1) if "scale" in key else t.clone() for key, t in experts.state_dict().items()}
    experts.load_state_dict(state)
    torch.testing.assert_close(experts.state_dict(), state, rtol=0, atol=0)
    assert [problem.group_n for problem in experts.problems(1)] == [64, 64]
    assert experts.weights.w2.values.data_ptr() != state["down_proj"].data_ptr()


def test_a_partial_or_wrong_state_is_refused():
    experts = mlp("qwen3_moe", "fp8").experts
    state = experts.state_dict()
    with pytest.raises(RuntimeError, match=r"down_proj has shape \[3, 256, 128\], expected \[12, 256, 128\]"):
        experts.load_state_dict({key: tensor[:3] if "down" in key else tensor for key, tensor in state.items()})
    keys = experts.load_state_dict({"down_proj": state["down_proj"], "other": torch.ones(1)}, strict=False)
    assert (len(keys.missing_keys), keys.unexpected_keys) == (3, ["other"])
    with pytest.raises(InputError, match="loaded only down_proj"):
        experts(*random_call(experts))


@torch.no_grad()
def test_the_experts_compile_whole(device):
    torch.compiler.reset()
    call = random_call(experts := mlp("mixtral", "fp8", device).experts)
    assert torch.equal(torch.compile(experts, backend="eager", fullgraph=True)(*call), experts(*call))


def test_a_models_problems_include_its_experts():
    convert(model := float_model("gpt_oss", num_hidden_layers=2), "mxfp4", skip="self_attn")
    [keywords] = blocktune.nn.problems(model, 16)
    assert (keywords["experts"], keywords["dtype"], keywords["bias"]) == ((4, 2, 256, 96), "bf16xmxfp4", True)
    held = held_problems(model, 16)
    assert all(isinstance(problem, GroupedProblem) for problem in held)
    assert [choice.config for choice in blocktune.lookup(**keywords)] == [
        blocktune.lookup(problem.as_dict(), op="grouped_gemm").config for problem in held
    ]


@torch.no_grad()
def test_accelerates_hooks_stay_and_what_it_offloads_is_left_alone(tmp_path):
    from accelerate import dispatch_model

    model, places = float_model("qwen3", num_hidden_layers=2), {"model.layers.0": "cpu", "model.layers.1": "disk"}
    places |= dict.fromkeys(("model.embed_tokens", "model.norm", "model.rotary_emb", "lm_head"), "cpu")
    report = convert(plain := copy.deepcopy(model), skip="layers.1")
    hooked = convert(dispatch_model(model, places, offload_dir=tmp_path))
    assert (hooked.converted, hooked.fused) == (report.converted, report.fused)
    assert hooked.left_alone["model.layers.1.mlp.up_proj"] == "accelerate offloads it"
    assert hasattr(model.model.layers[0].mlp.down_proj, "_hf_hook") and hasattr(model.model.layers[0].mlp, "_hf_hook")
    assert blocktune.nn.problems(model, 1) == blocktune.nn.problems(plain, 1)
    tokens = torch.tensor([[3]])
    assert torch.equal(model(tokens).logits, plain(tokens).logits)
