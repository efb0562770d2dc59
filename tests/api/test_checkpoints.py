"""`save_pretrained` of a converted model, and what transformers loads from the folder."""

import json
import pickle

import pytest
import torch
from tiny_models import assert_loads_again, loaded, tiny_model
from torch import nn

import blocktune
from blocktune import InputError
from blocktune.nn import Linear, convert


def llama(**sizes):
    from transformers import LlamaConfig, LlamaForCausalLM

    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "intermediate_size": 256, "num_hidden_layers": 1, "num_attention_heads": 2} | sizes
    return LlamaForCausalLM(LlamaConfig(vocab_size=32, **sizes)).eval()


def saved_config(model, folder):
    model.save_pretrained(folder)
    return json.loads((folder / "config.json").read_text())["quantization_config"]


def test_an_fp8_model_saves_as_a_block_fp8_checkpoint_and_keeps_its_own_config(tmp_path):
    model = llama()
    convert(model, skip="down_proj")
    assert saved_config(model, tmp_path) == {
        "quant_method": "fp8",
        "fmt": "e4m3",
        "activation_scheme": "dynamic",
        "weight_block_size": [128, 128],
        "modules_to_not_convert": ["lm_head", "model.layers.0.mlp.down_proj"],
    }
    assert not hasattr(model.config, "quantization_config")
    again = assert_loads_again(model)[1]
    assert len(convert(again).converted) == 6
    assert_loads_again(again)


def by_hand(model):
    model.lm_head = Linear.from_linear(model.lm_head)


def other_blocks(model):
    convert(model)
    state = zip(("weight", "weight_scale_inv"), blocktune.quantize(torch.randn(256, 128), "fp8", (32, 64)), strict=True)
    model.model.layers[0].mlp.up_proj.load_state_dict(dict(state))


def after_another_config(model):
    model.config.quantization_config = {"quant_method": "awq", "modules_to_not_convert": ["q_proj"]}
    convert(model)


@pytest.mark.parametrize(
    "change",
    [
        lambda model: convert(nn.Sequential(model)),
        lambda model: convert(model.model.layers[0].mlp),
        lambda model: (convert(model, skip="mlp"), convert(model)),
        by_hand,
        other_blocks,
        after_another_config,
    ],
    ids=["wrapped", "a part", "twice", "by hand", "other blocks", "another config"],
)
def test_it_loads_again_however_it_was_converted(change):
    change(model := llama())
    assert_loads_again(pickle.loads(pickle.dumps(model)))


@pytest.mark.parametrize(("size", "block", "as_floats"), [(192, 64, 0), (288, 32, 0), (200, 128, 3)])
def test_sizes_that_128_does_not_divide_load_again(size, block, as_floats, tmp_path):
    convert(model := llama(intermediate_size=size))
    config = saved_config(model, tmp_path)
    assert (config["weight_block_size"], len(config["modules_to_not_convert"])) == ([block, block], 1 + as_floats)
    assert_loads_again(model)


def test_experts_load_again_as_fp8_or_as_the_floats_that_they_are():
    convert(model := tiny_model("qwen3_moe"), skip="0.mlp")
    again = assert_loads_again(model)[1]
    assert [layer.mlp.experts.down_proj.dtype for layer in again.model.layers] == [torch.float32, torch.float8_e4m3fn]
    assert "model.layers.1.mlp.experts" in convert(again).converted
    torch.testing.assert_close(again.model.layers[1].state_dict(), model.model.layers[1].state_dict(), rtol=0, atol=0)


def test_a_model_that_was_dequantized_when_it_was_loaded_loads_again():
    convert(model := tiny_model("qwen3_moe"))
    convert(model := assert_loads_again(model)[0])
    assert_loads_again(model)


def test_fp8_layers_that_are_left_alone_keep_their_block_size(tmp_path):
    convert(model := llama(intermediate_size=192))
    mixed = assert_loads_again(model)[1]
    convert(mixed, skip="mlp")
    by_hand(mixed)
    assert saved_config(mixed, tmp_path)["weight_block_size"] == [64, 64]
    assert_loads_again(mixed)


def test_a_given_state_dict_is_saved_with_the_config(tmp_path):
    convert(model := llama())
    convert(other := llama(initializer_range=0.5))
    model.save_pretrained(tmp_path, state_dict=other.state_dict())
    torch.testing.assert_close(loaded(type(model), tmp_path, keep_fp8=True).state_dict(), other.state_dict())


def beside_int8(model):
    convert(model)
    model.lm_head.weight = nn.Parameter(model.lm_head.weight.to(torch.int8), requires_grad=False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda model: convert(model, "bf8"), "float8_e5m2, expected e4m3"),
        (lambda model: (convert(model, skip="mlp"), convert(model, "mxfp4")), "gate_proj is mxfp4, expected fp8"),
        (beside_int8, "also has weights in another format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_no_checkpoint_can_describe_is_refused_before_anything_is_written(change, message, tmp_path):
    change(model := llama())
    with pytest.raises(InputError, match=f"{message}.*save its state_dict"):
        model.save_pretrained(tmp_path / "saved")
    assert not (tmp_path / "saved").exists()


def test_a_hub_mixin_refuses_a_converted_model_only(tmp_path):
    from huggingface_hub import PyTorchModelHubMixin

    class Model(nn.Sequential, PyTorchModelHubMixin):
        pass

    model, plain = Model(), Model()
    convert(model.append(nn.Linear(8, 8)))
    with pytest.raises(InputError, match="would drop the layers' scales"):
        model.save_pretrained(tmp_path)
    plain.append(nn.Linear(8, 8)).save_pretrained(tmp_path)
    assert (tmp_path / "model.safetensors").exists()
