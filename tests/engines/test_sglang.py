"""The plug-in in real SGLang on the CPU, found through its entry point. `tests/engines/run` installs SGLang."""

import json
import shlex
from importlib.util import find_spec

import pytest
import torch
from engine_runs import ONE_PRODUCT, SEVERAL, deepseek_v3, logs_of, qwen3_moe, save_inputs, started
from stored_models import relative_error

pytestmark = pytest.mark.skipif(not find_spec("sglang"), reason="needs SGLang; see tests/engines/run")


def logs_from(folder, asked="1", **options):
    ranks = range(options.get("tp_size", 1))
    return logs_of(
        *[started("in_sglang.py", folder, rank, json.dumps(options), BLOCKTUNE_SGLANG=asked) for rank in ranks]
    )


def save_routing(folder, model):
    """Returns the inputs, and what the model's last experts make of them."""
    x, scores = save_inputs(folder), torch.rand(5, 4, generator=torch.Generator().manual_seed(1))
    weights, ids = scores.topk(2)
    torch.save((weights, ids.int()), folder / "routing.pt")
    return x, model.model.layers[-1].mlp.experts(x, ids, weights)


@pytest.mark.parametrize(("tp", "ep", "flags"), [(1, 1, ""), (2, 1, " --tp 2"), (2, 2, " --tp 2 --ep 2")])
def test_sglangs_loader_and_layers_agree_with_the_dequantized_model(tmp_path, tp, ep, flags):
    model = qwen3_moe(tmp_path)
    (x, experts), attention = save_routing(tmp_path, model), model.model.layers[0].self_attn
    log, *_ = logs_from(tmp_path, tp_size=tp, ep_size=ep)

    assert "blocktune runs 2 linear layers and 1 expert layers. 0 of its 54 problems are measured" in log
    assert f"blocktune search --model {shlex.quote(str(tmp_path))}{flags}\n" in log
    ranks = [torch.load(tmp_path / f"rank-{rank}.pt") for rank in range(tp)]
    # SGLang sums over its ranks outside these layers.
    assert relative_error(sum(found["experts"] for found in ranks), experts) < SEVERAL
    assert relative_error(sum(found["o"] for found in ranks), attention.o_proj(attention.q_proj(x))) < SEVERAL
    for rank, found in enumerate(ranks):
        parts = [getattr(attention, name)(x).chunk(tp, 1)[rank] for name in ("q_proj", "k_proj", "v_proj")]
        assert relative_error(found["qkv"], torch.cat(parts, 1)) < ONE_PRODUCT
        if "quantized" in found:
            assert relative_error(found["quantized"], torch.cat(parts, 1)) < ONE_PRODUCT
        assert torch.equal(found["compiled"], found["qkv"])


def test_deepseeks_experts_are_multiplied_by_its_routed_scaling_factor(tmp_path):
    _, experts = save_routing(tmp_path, deepseek_v3(tmp_path))
    assert "linear layers and 1 expert layers." in logs_from(tmp_path)[0]
    assert relative_error(torch.load(tmp_path / "rank-0.pt")["experts"], 2.5 * experts) < SEVERAL


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"dtype": "float16"}, "blocktune runs no layer, since the model is not in bf16."),
        ({"fp8_gemm_runner_backend": "triton"}, "runs 0 linear layers and 1 expert layers, and leaves 2 to the engine"),
    ],
)
def test_what_blocktune_should_not_run_stays_with_sglang(tmp_path, options, said):
    qwen3_moe(tmp_path)
    assert said in logs_from(tmp_path, **options)[0]


def test_nothing_changes_unless_the_user_asks(tmp_path):
    qwen3_moe(tmp_path)
    [log] = logs_from(tmp_path, asked="")
    assert "Load weight end" in log
    assert "blocktune runs" not in log


def test_a_release_whose_seams_have_moved_gets_one_clear_error():
    program = """
from sglang.srt.model_executor.model_runner import ModelRunner
from sglang.srt.plugins import load_plugins
del ModelRunner.load_model
load_plugins()
"""
    error = logs_of(started("-c", program, BLOCKTUNE_SGLANG="1"), status=1)[0].splitlines()[-1]
    assert error.startswith("blocktune does not fit SGLang")
    assert "load_model" in error
