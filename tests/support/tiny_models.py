"""A tiny model of any transformers architecture, and the check that converting and saving it is right."""

import copy
import tempfile
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import torch
from helpers import dequantized_linear
from stored_models import as_stored, tensors_in

import blocktune
from blocktune._gemm.linear import parsed, prepared_weight
from blocktune.kernels.experts.weights import problems_of
from blocktune.kernels.formats import FORMATS
from blocktune.kernels.gemm.activations import activated
from blocktune.kernels.gemm.arguments import checked_weight
from blocktune.kernels.quantization.reference import dequantize
from blocktune.nn import Experts, convert, from_pretrained
from blocktune.nn.weights import PlainWeight, dequantized

TOKENS = torch.arange(3, 7)[None]
MAX_PARAMETERS = 30_000_000
# A config takes those of these that it has.
SIZES = {
    128: "hidden_size d_model n_embd n_embed emb_dim embed_dim embedding_size embedding_dim input_embedding_size "
    "output_embedding_size word_embed_proj_dim intermediate_size ffn_dim decoder_ffn_dim encoder_ffn_dim d_ff d_inner "
    "dff n_inner ffn_hidden_size moe_intermediate_size shared_expert_intermediate_size shared_intermediate_size "
    "intermediate_size_mlp dense_intermediate_size expert_ffn_hidden_size moe_shared_expert_intermediate_size "
    "q_lora_rank kv_lora_rank o_lora_rank lru_width mamba_d_ssm vocab_size "
    "vocab_size_per_layer_input encoder_hash_byte_group_vocab hidden_size_global unpadded_vocab_size",
    256: "attention_hidden_size",
    64: "head_dim d_head d_kv kv_channels v_head_dim global_head_dim qk_head_dim attention_head_size swa_head_dim",
    32: "qk_rope_head_dim qk_nope_head_dim rotary_dim hidden_size_per_layer_input mamba_d_head mamba_head_dim",
    16: "mamba_d_state ssm_state_size state_size mamba_chunk_size chunk_size",
    8: "mamba_n_heads mamba_num_heads",
    4: "num_experts num_local_experts n_routed_experts moe_num_experts zero_expert_num",
    2: "num_attention_heads num_key_value_heads n_head n_heads num_heads decoder_attention_heads "
    "encoder_attention_heads attention_heads num_experts_per_tok moe_topk moe_k top_k_experts index_n_heads "
    "linear_num_key_heads linear_num_value_heads num_global_key_value_heads o_groups num_decoder_attention_heads "
    "num_encoder_attention_heads",
    1: "n_group topk_group n_groups mamba_n_groups first_k_dense_replace",
    0: "num_kv_shared_layers",
}
DEPTHS = "num_hidden_layers n_layer n_layers num_layers decoder_layers encoder_layers depth num_blocks"
# What some configs need besides.
SETTINGS = {
    "bailing_hybrid": {"num_experts": 16},
    "dbrx": {
        "attn_config": {"kv_n_heads": 2, "rope_theta": 1e4, "clip_qkv": 8.0},
        "ffn_config": {"hidden_size": 128, "ffn_hidden_size": 128},
    },
    "dots1": {"n_shared_experts": 1},
    "falcon_h1": {"mamba_n_heads": 4},
    "gpt_neo": {"attention_types": [[["global", "local"], 1]]},
    "kimi_linear": {"num_experts_per_token": 2},
    "kolibri1_1": {"index_num_heads": 1},
    "lfm2_moe": {"layer_types": ["conv", "full_attention"], "num_dense_layers": 1},
    "reformer": {"is_decoder": True, "axial_pos_embds": False},
    "xmod": {"default_language": "en_XX"},
    "zamba": {"layers_block_type": ["mamba", "hybrid", "mamba", "hybrid"], "num_hidden_layers": 4},
    "zamba2": {"layers_block_type": ["mamba", "hybrid", "mamba", "hybrid"], "num_hidden_layers": 4},
    "zaya": {"num_experts_per_tok": 1},
}


class CannotBuild(Exception):
    """The unconverted model cannot be made this small, or does not run."""


class CannotLoad(Exception):
    """transformers raises when it is given the saved folder."""


def shrunk(config, layers, changes):
    """Returns a config of the same class, with the sizes that it has made small."""
    from transformers import PreTrainedConfig

    known = config.to_dict()
    sizes = {key: size for size, keys in SIZES.items() for key in keys.split()} | changes
    sizes |= dict.fromkeys(DEPTHS.split(), layers)
    settings = {key: size for key, size in sizes.items() if key in known and not isinstance(known[key], list | dict)}
    settings |= {key: 1 for key, value in known.items() if key.endswith("_token_id") and type(value) is int}
    for key in config.sub_configs:
        if isinstance(part := getattr(config, key, None), PreTrainedConfig):
            settings[key] = shrunk(part, layers, changes).to_dict()
    return type(config)(**settings | SETTINGS.get(config.model_type, {}))


@torch.no_grad()
def tiny_model(kind):
    """Tries a few sets of sizes, since architectures tie them together in different ways."""
    from transformers import AutoConfig, AutoModelForCausalLM

    errors = []
    for layers in (2, 4, 8):
        for changes in ({}, {"head_dim": 32}, {"num_heads": 4}, {"kv_lora_rank": 64, "num_key_value_heads": 1}):
            try:
                config = shrunk(AutoConfig.for_model(kind), layers, changes)
                with torch.device("meta"):
                    count = AutoModelForCausalLM.from_config(copy.deepcopy(config)).num_parameters()
                assert count <= MAX_PARAMETERS, f"it has {count} parameters"
                torch.manual_seed(0)
                model = AutoModelForCausalLM.from_config(config, dtype=torch.float32).eval()
                assert logits(model).isfinite().all(), "its logits are not finite"
                return model
            except Exception as error:
                errors.append(error)
    raise CannotBuild(repr(errors[0]))


def logits(model):
    torch.manual_seed(0)
    return model(input_ids=TOKENS, use_cache=False).logits.float()


def linear_in_torch(x, values, scale, alpha, bias, text):
    weight = prepared_weight(values, scale, text)
    groups = checked_weight(weight, None, "fp8")
    format = replace(FORMATS["fp8"], group_k=groups.group_k)
    rounded = dequantize(*blocktune.quantize(x.reshape(-1, x.shape[-1]), "fp8", (1, groups.group_k)), format)
    product = rounded @ dequantize(*weight.plain(), format, groups.group_rows).T
    result = activated(product if bias is None else product + bias, parsed(text).activation or "none")
    return result.bfloat16().reshape(*x.shape[:-1], -1)


def moe_in_torch(x, experts, ids, weights, *_):
    """It leaves the activations unquantized."""
    (gate_up, down), _ = problems_of(experts.form, *ids.shape, 0)
    w13, w2 = (
        dequantize(held.values, held.scale, problem.b, problem.group_n)[ids]
        for held, problem in ((experts.w13, gate_up), (experts.w2, down))
    )
    biases = [0 if held.bias is None else held.bias[ids] for held in (experts.w13, experts.w2)]
    hidden = activated(torch.einsum("mk,mtnk->mtn", x.float(), w13) + biases[0], gate_up.activation)
    return ((torch.einsum("mtk,mtnk->mtn", hidden, w2) + biases[1]) * weights[..., None]).sum(1).bfloat16()


@contextmanager
def in_torch():
    with (
        patch("blocktune.nn.scaled_layer.eager_linear", linear_in_torch),
        patch("blocktune.nn.experts.eager_moe", moe_in_torch),
    ):
        yield


def check_experts(experts, original):
    """Compares them with transformers' module, which gets their dequantized weights. The sums reach any clamp."""
    state = float_state(torch.nn.Sequential(experts))
    original.load_state_dict({key.removeprefix("0."): tensor for key, tensor in state.items()})
    x = (100 * torch.randn(3, experts.problems(1)[0].k)).bfloat16().float()
    routing = torch.rand(3, experts.num_experts).topk(min(experts.form.top_k, experts.num_experts))
    with in_torch():
        found, expected = (module(x, routing.indices, routing.values) for module in (experts, original))
    assert (found - expected).norm() <= 2**-7 * expected.norm(), "the experts differ"


def float_state(model):
    """The state of the unconverted model that a converted one stands for."""
    state = {key: tensor.cpu() for key, tensor in model.state_dict().items()}
    for key in [key.removesuffix("_scale_inv") for key in state if key.endswith("_scale_inv")]:
        layer = model.get_submodule(key.rpartition(".")[0])
        plain = PlainWeight(state[key], state.pop(f"{key}_scale_inv"), state.pop(f"{key}_tensor_scale", None))
        form = layer.form if isinstance(layer, Experts) else None
        floats = dequantized(plain, getattr(layer, "dtype", "fp8"), torch.float32, bool(form and form.interleaved))
        state[key] = floats.mT if form and form.transposed else floats
    return state


def loaded(kind, folder, keep_fp8):
    """Loads as transformers does with a GPU, where it keeps the FP8 weights, or with none, where it dequantizes."""
    from transformers.quantizers.quantizer_finegrained_fp8 import FineGrainedFP8HfQuantizer

    def choose(quantizer, **_):
        quantizer.quantization_config.dequantize = not keep_fp8

    with patch.object(FineGrainedFP8HfQuantizer, "validate_environment", choose):
        try:
            return kind.from_pretrained(folder, dtype=torch.float32)
        except (AttributeError, ValueError) as error:  # The first is for experts that its FP8 module cannot stand for.
            raise CannotLoad(repr(error)) from error


def assert_loads_again(model):
    """Returns the model as it loads with no GPU, and with one."""
    with tempfile.TemporaryDirectory() as folder:
        model.save_pretrained(folder)
        models = [loaded(type(model), folder, keep_fp8) for keep_fp8 in (False, True)]
    for again in models:
        torch.testing.assert_close(float_state(again), float_state(model), rtol=0, atol=0)
    return models


def assert_loads_as_saved(model):
    """blocktune reads what it has written, and then writes that again."""
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        model.save_pretrained(first)
        if not any(key.endswith("_scale_inv") for key in tensors_in(Path(first))):  # All its layers are floats there.
            return
        (again := from_pretrained(first)).save_pretrained(second)
        assert as_stored(tensors_in(Path(second))) == as_stored(tensors_in(Path(first))), "it saves other bytes"
    torch.testing.assert_close(float_state(again), float_state(model), rtol=0, atol=0)


def round_as_fused(reference, model, report):
    """Makes a reference's gated MLPs keep their sums in fp32 through their own activation, as the fused ones do."""
    for group in report.fused:
        if model.get_submodule(group[0])._joint.activation:
            mlp = reference.get_submodule(group[0].rpartition(".")[0])
            for name in group:
                reference.get_submodule(name).forward = dequantized_linear(model.get_submodule(name), rounds=False)
            mlp.register_forward_hook(lambda _, inputs, out: out.to(inputs[0].dtype))


@torch.no_grad()
def check_architecture(kind, kernels=False):
    """Raises unless the converted model runs, is right, and loads again as it was. Returns `convert`'s report."""
    model = tiny_model(kind)
    reference, report = copy.deepcopy(model), convert(model, fuse=False)
    if not report.converted:
        return report
    for name in report.converted:
        if isinstance(experts := model.get_submodule(name), Experts):
            check_experts(experts, reference.get_submodule(name))
            reference.set_submodule(name, experts)
            continue
        reference.get_submodule(name).forward = dequantized_linear(model.get_submodule(name))
        # Code that went on reading the old weight would hide behind the reference, which has it.
        reference.get_submodule(name).weight.fill_(torch.nan)
    with nullcontext() if kernels else in_torch():
        found, expected = logits(model), logits(reference)
        # The kernels sum in another order, so a layer's output can differ by a step of bf16.
        assert (found - expected).norm() <= (2**-5 if kernels else 0) * expected.norm(), "the logits differ"
        report = convert(model)
        round_as_fused(reference, model, report)
        found, expected = logits(model), logits(reference)
    assert (found - expected).norm() <= (2**-5 if kernels else 0) * expected.norm(), "the logits differ when fused"
    assert_loads_as_saved(model)
    assert_loads_again(model)
    return report
