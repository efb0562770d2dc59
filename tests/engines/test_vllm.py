"""The plug-in in real vLLM, found through its entry point. `tests/engines/run` installs vLLM for these."""

import json
import shlex
from importlib.metadata import version
from importlib.util import find_spec

import pytest
import torch
from engine_runs import (
    ONE_PRODUCT,
    QWEN_FP8,
    ROUNDINGS,
    SEVERAL,
    deepseek_v3,
    logs_of,
    qwen3,
    qwen3_moe,
    save_inputs,
    started,
)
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
@pytest.mark.parametrize("ranks", [1, 2])
def test_a_gated_mlps_first_gemm_applies_the_activation(tmp_path, ranks):
    mlp, x = qwen3(tmp_path).model.layers[0].mlp, save_inputs(tmp_path)
    logs_of(*[started("in_vllm.py", "layers", rank, ranks, tmp_path) for rank in range(ranks)])
    for rank, hidden in enumerate((mlp.act_fn(mlp.gate_proj(x)) * mlp.up_proj(x)).chunk(ranks, 1)):
        found = torch.load(tmp_path / f"rank-{rank}.pt")
        assert relative_error(found["hidden"], hidden) < SEVERAL
        assert relative_error(found["mlp"], mlp(x)) < SEVERAL


@pytest.mark.exhaustive
def test_an_activation_stays_if_anything_else_needs_it_or_its_input():
    assert logs_of(started("gated_mlps.py"))[0].splitlines()[-1] == "Plain"


@pytest.mark.exhaustive
def test_deepseeks_shared_expert_and_scaling_factor_are_applied_once(tmp_path):
    model, x = deepseek_v3(tmp_path), save_inputs(tmp_path)
    lacks_mla = version("vllm").startswith("0.26")  # on a CPU
    logs_of(started("in_vllm.py", "layers", 0, 1, tmp_path, VLLM_MLA_DISABLE=str(int(lacks_mla))))
    assert relative_error(torch.load(tmp_path / "rank-0.pt")["mlp"], model.model.layers[-1].mlp(x[None])[0]) < SEVERAL


def save_prompts(folder, *lengths):
    generator = torch.Generator().manual_seed(0)
    prompts = [torch.randint(64, (length,), generator=generator).tolist() for length in lengths]
    (folder / "prompts.json").write_text(json.dumps(prompts))


def engine(folder, name, device, **variables):
    options = {"quantization": "blocktune", "jit_monitor_mode": "error"} if name == "ours" else {}
    # In 0.26, the newer model runner compiles its own kernel for log-probabilities in a request.
    variables |= {"VLLM_USE_V2_MODEL_RUNNER": "0"} if device == "cuda" else {}
    return started("in_vllm.py", "engine", folder, name, json.dumps(options), device=device, **variables)


def logprobs(folder, name):
    return [(torch.tensor(ids), torch.tensor(each)) for ids, each in json.loads((folder / f"{name}.json").read_text())]


def error_of(model, folder):
    """The mean error of our log-probabilities, as a share of how far those of different tokens lie apart."""
    errors = []
    for tokens, found in logprobs(folder, "ours"):
        expected = model(tokens[None]).logits[0, :-1].log_softmax(1)
        errors.append((found - expected.gather(1, tokens[1:, None])[:, 0]).abs() / expected.std(1))
    return torch.cat(errors).mean()


@pytest.mark.exhaustive
def test_the_whole_engine_gives_the_dequantized_models_probabilities(tmp_path):
    model = qwen3_moe(tmp_path)
    save_prompts(tmp_path, 5)
    assert "blocktune runs 2 linear layers" in logs_of(engine(tmp_path, "ours", "cpu"))[0]
    assert error_of(model, tmp_path) < SEVERAL


@pytest.mark.gpu
def test_compiled_and_in_cuda_graphs_it_agrees_with_stock_and_compiles_nothing_in_a_request(tmp_path):
    qwen, oss, dense, lengths = tmp_path / "qwen", tmp_path / "oss", tmp_path / "dense", (2, 3, 16, 17, 100, 333, 900)
    models = {
        qwen: qwen3_moe(qwen, num_experts=16),
        oss: write_checkpoint(oss, "gpt_oss", "mxfp4"),
        dense: qwen3(dense),
    }
    for folder in models:
        save_prompts(folder, *lengths)
    stock = engine(qwen, "stock", "cuda"), engine(qwen, "other", "cuda", VLLM_USE_DEEP_GEMM="0")
    logs = logs_of(*[engine(folder, "ours", "cuda") for folder in models], *stock)
    assert ["blocktune runs" in log and "runs no" not in log for log in logs] == [True, True, True, False, False]
    for folder, model in models.items():
        assert error_of(model, folder) < SEVERAL

    # Only the prompts' tokens are surely the same in all three.
    ours, first, second = (
        torch.cat([found[: length - 1] for (_, found), length in zip(logprobs(qwen, name), lengths, strict=True)])
        for name in ("ours", "stock", "other")
    )
    *to_ours, between = ((a - b).abs().mean().item() for a, b in ((ours, first), (ours, second), (first, second)))
    print(f"The mean difference is {to_ours} from the stock back ends, and {between} between them.")
    assert min(to_ours) <= min(between, 0.02)  # A wrong stock back end must not widen the bound.


@pytest.mark.exhaustive
def test_what_blocktune_cannot_run_stays_with_vllm(tmp_path):
    qwen3_moe(tmp_path)
    cases = [
        ({"quantization": None}, STOCK, ""),
        ({}, OURS, ""),
        ({"dtype": "float16"}, STOCK, "runs no layer, since the model is not in bf16"),
        ({"enable_lora": True}, STOCK, "runs no layer, since LoRA is on"),
        ({"moe_backend": "triton"}, [OURS[0], STOCK[1]], ""),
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
