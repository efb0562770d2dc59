"""Tiny checkpoints in the forms that other tools write, made without blocktune's own saving and quantizers."""

import json
import re

import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file

FP8 = {"quant_method": "fp8", "fmt": "e4m3", "activation_scheme": "dynamic", "weight_block_size": [128, 128]}
FP4_VALUES = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6, -0.0, -0.5, -1, -1.5, -2, -3, -4, -6])
SIZES = {"vocab_size": 64, "hidden_size": 256, "intermediate_size": 128, "num_hidden_layers": 1}
HEADS = {"num_attention_heads": 2, "num_key_value_heads": 2}
ROUTED = {"moe_intermediate_size": 128, "num_experts_per_tok": 2}
CONFIGS = {
    "qwen3": {"head_dim": 64},
    "qwen3_moe": ROUTED | {"head_dim": 64, "num_experts": 12},  # More than ten, since their names sort as text.
    "mixtral": {"num_local_experts": 3},
    "deepseek_v3": ROUTED
    | {"num_hidden_layers": 2, "first_k_dense_replace": 1, "n_routed_experts": 4, "n_group": 1, "topk_group": 1}
    | {"q_lora_rank": 128, "kv_lora_rank": 128, "qk_rope_head_dim": 32, "qk_nope_head_dim": 32, "v_head_dim": 32},
    "gpt_oss": {"head_dim": 64, "num_local_experts": 4, "num_experts_per_tok": 2, "intermediate_size": 96},
}


def float_model(kind, **changes):
    from transformers import AutoConfig, AutoModelForCausalLM

    torch.manual_seed(0)
    config = AutoConfig.for_model(kind, **SIZES | HEADS | CONFIGS.get(kind, {}) | changes)
    model = AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval().requires_grad_(False)
    for name, parameter in model.named_parameters():
        if name.endswith("bias"):
            parameter.normal_(std=0.1)
    return model


def block_fp8(shape, block=(128, 128), kind=torch.float32):
    """Returns random values, their scales, and the floats that they stand for."""
    (n, k), values = shape, (100 * torch.randn(shape)).clamp(-448, 448).to(torch.float8_e4m3fn)
    exponents = torch.rand(-(-n // block[0]), -(-k // block[1])) * 3 - 13
    scale = (exponents.floor() + 127).to(kind) if kind == torch.uint8 else (2**exponents).to(kind)
    factors = 2 ** exponents.floor() if kind == torch.uint8 else scale.float()
    return values, scale, values.float() * factors.repeat_interleave(block[0], 0).repeat_interleave(block[1], 1)[:n, :k]


def fp4(shape, group):
    codes, sizes = torch.randint(16, shape), torch.rand(*shape[:-1], shape[-1] // group)
    scale = (sizes * 3 + 119).to(torch.uint8) if group == 32 else (sizes * 400 + 40).to(torch.float8_e4m3fn)
    factors = 2 ** (scale.float() - 127) if group == 32 else scale.float()
    packed = (codes[..., 0::2] + 16 * codes[..., 1::2]).to(torch.uint8)
    return packed, scale, FP4_VALUES[codes] * factors.repeat_interleave(group, -1)


def fp8_writer(scale_name="weight_scale_inv", block=(128, 128), kind=torch.float32, spread=False):
    def write(shape):
        values, scale, floats = block_fp8(shape, block, kind)
        return {"weight": values, scale_name: scale[:, None, :, None] if spread else scale}, floats

    return write


def modelopt_nvfp4(shape):
    (values, scale, floats), second = fp4(shape, 16), (1 + torch.rand(())) * 2e-5
    tensors = {"weight": values, "weight_scale": scale, "weight_scale_2": second, "input_scale": torch.rand(())}
    return tensors, floats * second


def packed_nvfp4(shape):
    (values, scale, floats), divisor = fp4(shape, 16), (1 + torch.rand(1)) * 3e4
    tensors = {"weight_packed": values, "weight_scale": scale, "weight_global_scale": divisor}
    return tensors | {"input_global_scale": torch.rand(1)}, floats / divisor


def compressed(weights, activations, format):
    group = {"targets": ["Linear"], "weights": weights, "input_activations": activations}
    config = {"quant_method": "compressed-tensors", "format": format, "quantization_status": "compressed"}
    return config | {"config_groups": {"group_0": group}, "ignore": ["lm_head", "re:.*mlp.gate$"]}


NVFP4_GROUPS = {"num_bits": 4, "type": "float", "strategy": "tensor_group", "group_size": 16}
FP8_BLOCKS = {"num_bits": 8, "type": "float", "strategy": "block", "block_structure": [128, 128]}
FORMS = {
    "fp8": (FP8, fp8_writer()),
    "fp8 with bf16 scales": (FP8, fp8_writer(kind=torch.bfloat16)),
    "fp8 with e8m0 scales": (FP8 | {"scale_fmt": "ue8m0"}, fp8_writer(kind=torch.uint8)),
    "mxfp8": ({"quant_method": "mxfp8", "weight_block_size": [1, 32]}, fp8_writer(block=(1, 32), kind=torch.uint8)),
    "compressed fp8": (
        compressed(FP8_BLOCKS, {"num_bits": 8, "type": "float", "dynamic": True}, "float-quantized"),
        fp8_writer("weight_scale", kind=torch.bfloat16),
    ),
    "compressed nvfp4": (compressed(NVFP4_GROUPS, NVFP4_GROUPS, "nvfp4-pack-quantized"), packed_nvfp4),
    "modelopt fp8": ({"quant_method": "modelopt", "quant_algo": "FP8_PB_WO"}, fp8_writer("weight_scale", spread=True)),
    "modelopt nvfp4": ({"quant_method": "modelopt", "quant_algo": "NVFP4", "ignore": ["lm_head"]}, modelopt_nvfp4),
    "mxfp4": ({"quant_method": "mxfp4", "modules_to_not_convert": ["model.layers.*.self_attn", "lm_head"]}, None),
}
PROJECTION = re.compile(r"(_proj|_with_mqa|\.w[123])\.weight$")


def write_checkpoint(folder, kind, form, **changes):
    """Returns the model in fp32 that the checkpoint stands for."""
    model, (quantization, write) = float_model(kind, **changes), FORMS[form]
    model.save_pretrained(folder)
    floats, stored = tensors_in(folder), {}
    for key, tensor in floats.items():
        if write and PROJECTION.search(key):
            own, floats[key] = write(tensor.shape)
            stored |= {f"{key.removesuffix('weight')}{name}": each for name, each in own.items()}
        elif not write and key.endswith(("experts.gate_up_proj", "experts.down_proj")):
            values, scales, weight = fp4(tensor.mT.shape, 32)
            stored |= {f"{key}_blocks": values.unflatten(-1, (-1, 16)), f"{key}_scales": scales}
            floats[key] = weight.mT
        else:
            stored[key] = tensor.float() if key.endswith("e_score_correction_bias") else tensor
    reference = type(model).from_pretrained(None, config=model.config, state_dict=floats, dtype=torch.float32)
    rewrite(folder, stored, quantization_config=quantization)
    return reference.requires_grad_(False)


def rewrite(folder, tensors=None, **config):
    """Replaces a checkpoint's tensors with two shards, which part each weight from its scales, and config keys."""
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | config))
    if tensors is not None:
        for old in folder.glob("model*"):
            old.unlink()
        files = {key: f"model-0000{1 + ('scale' in key)}-of-00002.safetensors" for key in tensors}
        for name in set(files.values()):
            save_file({key: tensors[key].contiguous() for key in files if files[key] == name}, folder / name)
        (folder / "model.safetensors.index.json").write_text(json.dumps({"metadata": {}, "weight_map": files}))


def tensors_in(folder):
    return {key: tensor.clone() for path in folder.glob("*.safetensors") for key, tensor in load_file(path).items()}


def as_stored(tensors):
    return {key: (t.dtype, t.shape, t.flatten().view(torch.uint8).numpy().tobytes()) for key, t in tensors.items()}


def relative_error(found, expected):
    return float(F.mse_loss(found.float().cpu(), expected).sqrt() / expected.square().mean().sqrt())
