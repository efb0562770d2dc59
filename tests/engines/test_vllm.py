"""The plug-in in real vLLM on the CPU, found through its entry point. `tests/engines/run` installs vLLM for these."""

import json
import shlex
from importlib.util import find_spec

import pytest
import torch
from engine_runs import ONE_PRODUCT, QWEN_FP8, ROUNDINGS, SEVERAL, logs_of, qwen3_moe, save_inputs, started
from stored_models import relative_error, write_checkpoint

pytestmark = pytest.mark.skipif(not find_spec("vllm"), reason="needs vLLM; see tests/engines/run")
OURS, STOCK = ["BlocktuneLinearMethod", "BlocktuneFp8Experts"], ["Fp8LinearMethod", "Fp8MoEMethod"]


@pytest.mark.parametrize("ranks", [pytest.param(1, marks=pytest.mark.exhaustive), 2])
def test_vllms_loader_and_layers_agree_with_the_dequantized_models(tmp_path, ranks):
    splits = ["by tensors", "by experts"][:ranks]
    qwens = {tmp_path / f"qwen {split}": None for split in splits}
    models = {folder: qwen3_moe(folder) for folder in qwens}
    # Its three groups of 32 do not divide between two ranks.
    models |= {(path := tmp_path / f"oss {split}"): write_checkpoint(path, "gpt_oss", "mxfp4") for split in splits}
    [x, *_] = map(save_inputs, models)
    log, *_ = logs_of(*[started("in_vllm.py", "layers", rank, ranks, *models) for rank in range(ranks)])

    assert "blocktune runs 2 linear layers and 1 expert layers. 0 of its 54 problems are measured" in log
    assert "blocktune runs 0 linear layers and 1 expert layers. 0 of its 18 problems are measured" in log
    for folder, model in models.items():
        flags = " --tp 2" * (ranks > 1) + " --ep 2" * folder.name.endswith("experts")
        assert f"blocktune search --model {shlex.quote(str(folder))}{flags}\n" in log
        block = model.model.layers[0]
        for rank in range(ranks):
            found = torch.load(folder / f"rank-{rank}.pt")
            if folder not in qwens:
                assert relative_error(found["mlp"], block.mlp(x[None])[0][0]) < ROUNDINGS
                continue
            attention = block.self_attn
            parts = [getattr(attention, name)(x).chunk(ranks, 1)[rank] for name in ("q_proj", "k_proj", "v_proj")]
            assert relative_error(found["qkv"], torch.cat(parts, 1)) < ONE_PRODUCT
            assert relative_error(found["o"], attention.o_proj(attention.q_proj(x))) < SEVERAL
            assert relative_error(found["mlp"], block.mlp(x[None])[0]) < SEVERAL
            assert torch.equal(found["compiled"], found["qkv"])


@pytest.mark.exhaustive
def test_the_whole_engine_gives_the_dequantized_models_probabilities(tmp_path):
    model = qwen3_moe(tmp_path)
    assert "blocktune runs 2 linear layers" in logs_of(started("in_vllm.py", "engine", tmp_path))[0]
    found = torch.load(tmp_path / "logprobs.pt")
    expected = model(torch.arange(3, 8)[None]).logits[0, -1].log_softmax(0)
    errors = torch.tensor(list(found.values())) - expected[list(found)]
    assert errors.abs().max() < 0.2 * expected.std()


@pytest.mark.exhaustive
def test_what_blocktune_cannot_run_stays_with_vllm(tmp_path):
    qwen3_moe(tmp_path)
    cases = [
        ({"quantization": None}, STOCK, ""),
        ({}, OURS, ""),
        ({"dtype": "float16"}, STOCK, "runs no layer, since the model is not in bf16"),
        ({"enable_lora": True}, STOCK, "runs no layer, since LoRA is on"),
        ({"hf_overrides": {"moe_intermediate_size": 192}}, [OURS[0], STOCK[1]], ""),
        ({"hf_overrides": {"quantization_config": QWEN_FP8 | {"weight_block_size": [64, 64]}}}, STOCK, "neither FP8"),
        ({"hf_overrides": {"quantization_config": None}}, "The checkpoint is not quantized", ""),
    ]
    (tmp_path / "choices.json").write_text(json.dumps([options for options, _, _ in cases]))
    [log] = logs_of(started("in_vllm.py", "choices", tmp_path))
    for found, (options, methods, said) in zip(json.loads((tmp_path / "found.json").read_text()), cases, strict=True):
        assert methods in found if isinstance(methods, str) else found == methods, options
        assert said in log


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("del fused_moe.RoutedExperts", "cannot import name 'RoutedExperts'"),
        ("fused_moe.FusedMoEMethodBase.apply = lambda self, x, scale: 0", "FusedMoEMethodBase.apply takes x, scale"),
    ],
)
def test_a_release_whose_seams_have_moved_gets_one_clear_error(change, cause):
    program = f"""
import sys
from vllm.model_executor.layers import fused_moe, quantization
from vllm.plugins import load_general_plugins
load_general_plugins()
assert not [name for name in sys.modules if name.startswith(("blocktune._", "blocktune.tuner", "optuna"))]
choice = quantization.get_quantization_config("blocktune")
{change}
choice.from_config({QWEN_FP8})
"""
    error = logs_of(started("-c", program), status=1)[0].splitlines()[-1]
    assert error.startswith("blocktune.kernels.errors.BlocktuneError: blocktune does not fit vLLM 0.")
    assert cause in error
