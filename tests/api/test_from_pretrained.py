"""`blocktune.nn.from_pretrained` on checkpoints in their real stored forms, and what such a model saves."""

import json
import logging

import pytest
import torch
from stored_models import (
    FORMS,
    FP8,
    FP8_BLOCKS,
    as_stored,
    compressed,
    float_model,
    relative_error,
    rewrite,
    tensors_in,
    write_checkpoint,
)
from tiny_models import float_state, in_torch

import blocktune
from blocktune import InputError
from blocktune.nn import Experts, Linear, convert, from_pretrained

TOKENS = torch.arange(3, 7)[None]
REAL = [("qwen3", "fp8 with bf16 scales"), ("qwen3_moe", "fp8"), ("deepseek_v3", "fp8"), ("gpt_oss", "mxfp4")]
OTHERS = [
    ("qwen3", "mxfp8", {}),
    ("qwen3", "modelopt fp8", {}),
    ("mixtral", "fp8 with e8m0 scales", {}),
    ("qwen3_moe", "compressed fp8", {"moe_intermediate_size": 192}),  # A block would span the gate's and the up rows.
    ("qwen3_moe", "compressed nvfp4", {}),
    ("mixtral", "modelopt nvfp4", {}),
]
PRETRAINED = "google-t5/t5-small"
DOWN = "model.layers.0.mlp.down_proj"


def ours(model):
    return {name: module for name, module in model.named_modules() if isinstance(module, Linear | Experts)}


@pytest.fixture
def transformers_warnings(caplog):
    """Returns what transformers has logged, such as a report of unexpected keys."""
    logging.getLogger("transformers").addHandler(caplog.handler)
    yield lambda: [record.getMessage() for record in caplog.records if record.name.startswith("transformers")]
    logging.getLogger("transformers").removeHandler(caplog.handler)


@pytest.mark.parametrize(("kind", "form", "changes"), [*((*each, {}) for each in REAL), *OTHERS])
def test_a_checkpoint_loads_whole_and_saves_to_the_same_bytes(
    kind, form, changes, device, tmp_path, transformers_warnings
):
    reference = write_checkpoint(tmp_path / "in", kind, form, **changes)
    model = from_pretrained(tmp_path / "in", device_map=device)
    assert transformers_warnings() == []
    assert {tensor.device.type for tensor in (*model.parameters(), *model.buffers())} == {device}
    floats = [name for name, weight in model.named_parameters() if weight.dim() > 1 and name.endswith("proj.weight")]
    assert bool(floats) == (kind == "gpt_oss") and ours(model)
    torch.testing.assert_close(float_state(model), reference.state_dict(), rtol=1e-6, atol=0, check_dtype=False)

    model.save_pretrained(tmp_path / "out")
    assert as_stored(tensors_in(tmp_path / "out")) == as_stored(tensors_in(tmp_path / "in"))
    assert json.loads((tmp_path / "out/config.json").read_text())["quantization_config"] == FORMS[form][0]


@pytest.mark.parametrize(("kind", "form"), [*REAL, ("mixtral", "modelopt nvfp4")])
@torch.no_grad()
def test_each_layer_agrees_with_the_dequantized_model(kind, form, device, tmp_path):
    reference, calls = write_checkpoint(tmp_path, kind, form), {}
    model = from_pretrained(tmp_path, "bf16xnvfp4" if "nvfp4" in form else None, device_map=device)
    for name in ours(model):
        reference.get_submodule(name).register_forward_hook(lambda _, *call, name=name: calls.update({name: call}))
    expected = reference(TOKENS).logits
    assert calls.keys() == ours(model).keys()
    for name, (inputs, out) in calls.items():
        layer = model.get_submodule(name)
        # An FP8 input is off by 2.7%, and experts round twice. bf16 is off by 0.2% at each rounding.
        bound = 0.01 if layer.dtype.startswith("bf16") else 0.07 if isinstance(layer, Experts) else 0.04
        assert relative_error(layer(*(tensor.to(device) for tensor in inputs)), out) < bound, name
    if kind == "qwen3":  # Elsewhere a near tie in a router may fall the other way.
        assert relative_error(model(TOKENS.to(device)).logits, expected) < 0.1


@pytest.mark.parametrize(
    ("kind", "dtype", "method"),
    [
        ("qwen3_moe", "fp8", "fp8"),
        ("mixtral", "nvfp4", "modelopt"),
        ("qwen3_moe", "bf16xmxfp4", "compressed-tensors"),
        ("qwen3", "mxfp4", "compressed-tensors"),
        ("qwen3_moe", "mxfp8", "compressed-tensors"),
    ],
)
def test_floats_are_quantized_as_convert_does_and_read_back_exactly(kind, dtype, method, device, tmp_path):
    # 128 does not divide these sizes, so the checkpoint's blocks are smaller than the model's.
    floats = float_model(kind, hidden_size=192, moe_intermediate_size=64, tie_word_embeddings=True)
    floats.save_pretrained(tmp_path / "floats")
    model = from_pretrained(tmp_path / "floats", dtype, skip="o_proj", device_map=device)
    convert(floats.to(device), dtype, skip="o_proj")
    assert repr(model) == repr(floats)
    torch.testing.assert_close(model.state_dict(), floats.state_dict(), rtol=0, atol=0)

    model.save_pretrained(tmp_path / "saved")
    again = from_pretrained(tmp_path / "saved", device_map=device)
    assert (again.config.quantization_config["quant_method"], repr(again)) == (method, repr(model))
    torch.testing.assert_close(again.state_dict(), model.state_dict(), rtol=0, atol=0)


def test_a_pretrained_model_writes_the_same_text_once_it_is_quantized_saved_and_loaded(tmp_path):
    from transformers import AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(PRETRAINED)
    except OSError:
        pytest.skip("needs the Hugging Face hub")
    (model := from_pretrained(PRETRAINED, "fp8")).save_pretrained(tmp_path)
    again = from_pretrained(tmp_path)
    assert len(ours(again)) == len(ours(model)) == 84
    prompt = tokenizer("translate English to German: The house is wonderful.", return_tensors="pt")
    with in_torch():  # The interpreter would take minutes.
        texts = [
            tokenizer.decode(each.generate(**prompt, max_new_tokens=4)[0], skip_special_tokens=True)
            for each in (model, again)
        ]
    assert texts == ["Das Haus ist wunderbar"] * 2


def test_a_quantized_gpt_oss_saves_in_its_own_format(tmp_path, caplog):
    convert(model := float_model("gpt_oss"), "bf16xmxfp4")
    model.save_pretrained(tmp_path)
    assert "saved as floats, since the format cannot hold them: model.layers.*.self_attn.k_proj" in caplog.text
    assert tensors_in(tmp_path)["model.layers.0.mlp.experts.down_proj_blocks"].shape == (4, 256, 3, 16)
    again = from_pretrained(tmp_path)
    assert list(ours(again)) == ["model.layers.0.mlp.experts"]
    torch.testing.assert_close(float_state(again), float_state(model), rtol=0, atol=0, check_dtype=False)


def test_weights_that_have_changed_since_they_were_loaded_are_saved(tmp_path):
    for form in ("fp8 with bf16 scales", "compressed nvfp4"):
        write_checkpoint(tmp_path / "in", "qwen3_moe", form)
        model = from_pretrained(tmp_path / "in")
        state = model.state_dict()
        model.load_state_dict({key: 1.001 * t if t.dtype == torch.float32 else t for key, t in state.items()})
        model.save_pretrained(tmp_path / "in")
        again = from_pretrained(tmp_path / "in")
        torch.testing.assert_close(float_state(again), float_state(model), rtol=1e-6, atol=0)


def test_modelopts_own_file_is_read(tmp_path):
    write_checkpoint(tmp_path, "qwen3", "modelopt nvfp4")
    rewrite(tmp_path, quantization_config=None)
    stated = {"quant_algo": "NVFP4", "kv_cache_quant_algo": "FP8", "exclude_modules": ["lm_head"]}
    (tmp_path / "hf_quant_config.json").write_text(json.dumps({"producer": {}, "quantization": stated}))
    assert from_pretrained(tmp_path).get_submodule(DOWN).dtype == "nvfp4"


def test_a_layer_whose_weight_the_model_reads_is_dequantized(tmp_path, monkeypatch, caplog):
    reference = write_checkpoint(tmp_path, "qwen3", "fp8")
    monkeypatch.setattr("blocktune.nn.checkpoints.plan.layers_with_read_weights", lambda _: {DOWN})
    from_pretrained(tmp_path).save_pretrained(tmp_path)
    assert "float weights in model.layers.*.mlp.down_proj" in caplog.text
    weight = from_pretrained(tmp_path).get_submodule(DOWN).weight
    assert torch.equal(weight, reference.get_submodule(DOWN).weight.bfloat16())


def test_a_device_map_counts_the_quantized_bytes_and_may_offload_only_floats(tmp_path):
    write_checkpoint(tmp_path, "qwen3_moe", "fp8")
    size = sum(tensor.nbytes for tensor in tensors_in(tmp_path).values())
    assert ours(from_pretrained(tmp_path, device_map="sequential", max_memory={"cpu": int(1.9 * size)}))
    with pytest.raises(InputError, match=r"offloads model.layers.0.*to the disk"):
        from_pretrained(tmp_path, device_map="sequential", max_memory={"cpu": size // 2})
    model = from_pretrained(tmp_path, device_map={"model": "cpu", "lm_head": "disk"}, offload_folder=tmp_path / "disk")
    assert model.lm_head.weight.is_meta and blocktune.nn.problems(model, 1) == blocktune.nn.problems(
        whole := from_pretrained(tmp_path), 1
    )
    with torch.no_grad():
        assert torch.equal(model(TOKENS[:, :1]).logits, whole(TOKENS[:, :1]).logits)


def without(part):
    return lambda tensors: {key: tensor for key, tensor in tensors.items() if part not in key}


def changing(key, change):
    return lambda tensors: tensors | {key: change(tensors.get(key))}


Q, EXPERT = "model.layers.0.self_attn.q_proj", "model.layers.0.mlp.experts.10"
PER_CHANNEL = compressed(FP8_BLOCKS | {"strategy": "channel"}, None, "float-quantized")
REFUSALS = [
    ({"quantization_config": {"quant_method": "awq"}}, None, "quant_method is 'awq'"),
    ({"quantization_config": {"quant_method": "fp8"}}, None, "quantized by 'fp8' with no block scales"),
    ({"quantization_config": {"quant_algo": "W4A8_AWQ"}}, None, "quantized by 'W4A8_AWQ'"),
    ({"quantization_config": PER_CHANNEL}, None, "quantized by 'compressed-tensors group_0'"),
    ({"quantization_config": FP8 | {"transform_config": {"u": 1}}}, None, "transform_config"),
    ({"quantization_config": FP8 | {"weight_block_size": [64, 128]}}, None, r"shape \[1, 2\], expected .* \[2, 2\]"),
    ({"quantization_config": FP8 | {"weight_block_size": [128, 16]}}, None, "multiple of 32 columns"),
    ({"quantization_config": FORMS["mxfp8"][0]}, None, "experts, moe lacks the dtype mxfp8"),
    ({"hidden_act": "tanh"}, None, "lacks the activation of Qwen3MoeExperts"),
    ({}, without(f"{Q}.weight_scale_inv"), "q_proj.weight is torch.float8_e4m3fn with no scales"),
    ({}, without(EXPERT), "for 11 experts, expected 12"),
    ({}, changing(f"{Q}.weight_scale_inv", lambda scale: scale[:, :1]), r"shape \[1, 1\], expected"),
    ({}, changing(f"{Q}.weight", lambda weight: weight.bfloat16()), "weight is torch.bfloat16"),
    ({}, changing(f"{Q}.pre_quant_scale", lambda _: torch.ones(256)), "has .*q_proj.pre_quant_scale, expected only"),
    ({}, changing(f"{EXPERT}.up_proj.bias", lambda _: torch.ones(128)), "has .*up_proj.bias, expected only"),
]


@pytest.mark.parametrize(("config", "change", "message"), REFUSALS, ids=[each[2] for each in REFUSALS])
def test_what_cannot_run_is_refused_before_anything_loads(config, change, message, tmp_path, monkeypatch):
    write_checkpoint(tmp_path, "qwen3_moe", "fp8")
    rewrite(tmp_path, change and change(tensors_in(tmp_path)), **config)
    monkeypatch.delattr("transformers.PreTrainedModel._load_pretrained_model")
    with pytest.raises(InputError, match=message):
        from_pretrained(tmp_path)


def test_arguments_that_do_not_suit_the_checkpoint_are_refused(tmp_path):
    write_checkpoint(tmp_path / "fp8", "qwen3", "fp8")
    float_model("qwen3").save_pretrained(tmp_path / "floats")
    for folder, options, message in [
        ("fp8", {"dtype": "mxfp4"}, "dtype is 'mxfp4', expected none, since the weights are fp8"),
        ("fp8", {"dtype": torch.bfloat16}, "torch_dtype is that of the floats"),
        ("fp8", {"skip": "mlp"}, "skip is given"),
        ("fp8", {"tp_plan": "auto"}, "tp_plan is given"),
        ("floats", {}, "not quantized, expected a dtype"),
        ("floats", {"dtype": "fp8", "skip": "mpl"}, "matches no module"),
        ("absent", {}, "is no folder"),
    ]:
        with pytest.raises(InputError, match=message):
            from_pretrained(tmp_path / folder, **options)
    rewrite(tmp_path / "floats", quantization_config=FP8)
    with pytest.raises(InputError, match="no safetensors file has a weight with scales"):
        from_pretrained(tmp_path / "floats")
    rewrite(tmp_path / "fp8", quantization_config=None)
    with pytest.raises(InputError, match="has scales, expected a quantization_config"):
        from_pretrained(tmp_path / "fp8", "fp8")


def test_other_options_reach_transformers(tmp_path):
    write_checkpoint(tmp_path, "qwen3", "fp8")
    model = from_pretrained(tmp_path, torch_dtype=torch.float16, attn_implementation="eager", use_cache=False)
    assert (model.dtype, model.config._attn_implementation, model.config.use_cache) == (torch.float16, "eager", False)
