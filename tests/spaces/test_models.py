"""The shapes of Hugging Face models. The configs hold only the sizes that matter."""

import json

import huggingface_hub
import pytest
from helpers import run_cli

from blocktune import InputError
from blocktune.kernels.gemm.problem import Problem
from blocktune.spaces.workloads.architectures import TEXT_CONFIG_DEFAULTS
from blocktune.spaces.workloads.huggingface import model_workloads
from blocktune.spaces.workloads.request import requested_problems

FP8 = {"quant_method": "fp8", "weight_block_size": [128, 128]}
DEEPSEEK_V3 = {"model_type": "deepseek_v3", "num_hidden_layers": 61, "hidden_size": 7168, "num_attention_heads": 128}
DEEPSEEK_V3 |= {"q_lora_rank": 1536, "kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64}
DEEPSEEK_V3 |= {"v_head_dim": 128, "intermediate_size": 18432, "moe_intermediate_size": 2048}
QWEN3_32B = {"model_type": "qwen3", "num_hidden_layers": 64, "hidden_size": 5120, "intermediate_size": 25600}
QWEN3_32B |= {"num_attention_heads": 64, "num_key_value_heads": 8, "head_dim": 128}
SMALL = {"model_type": "llama", "num_hidden_layers": 2, "hidden_size": 512, "intermediate_size": 1536}
SMALL |= {"num_attention_heads": 8, "num_key_value_heads": 2}
ATTENTION = {"qkv": (768, 512), "o": (512, 512)}
MLP = {"gate_up": (3072, 512), "down": (512, 1536)}
EXPERTS = {"expert_gate_up": (640, 512), "expert_down": (512, 320)}
SHARED = {"shared_gate_up": (1280, 512), "shared_down": (512, 640)}
GEMMA4 = SMALL | {"model_type": "gemma4_text", "head_dim": 64, "layer_types": ["sliding_attention", "full_attention"]}
GEMMA4 |= {"attention_k_eq_v": True}
GLOBAL = {"global_qkv": (1280, 512), "global_o": (512, 1024)}


@pytest.fixture
def saved(tmp_path):
    def save(config):
        (tmp_path / "config.json").write_text(json.dumps(config))
        return tmp_path / "config.json"

    return save


def layers_of(model, tp=1):
    return {workload.layer: workload.shape[1:] for workload in model_workloads(model, tp, 1)}


@pytest.mark.parametrize(
    ("config", "tp", "weights"),
    [
        (DEEPSEEK_V3, 8, "2112,7168 3072,1536 4096,512 7168,2048 4608,7168 7168,2304 512,7168 7168,256"),
        (DEEPSEEK_V3, 1, "2112,7168 24576,1536 32768,512 7168,16384 36864,7168 7168,18432 4096,7168 7168,2048"),
        (QWEN3_32B, 1, "10240,5120 5120,8192 51200,5120 5120,25600"),
        (QWEN3_32B, 16, "768,5120 5120,512 3200,5120 5120,1600"),
    ],
)
def test_published_models(saved, config, tp, weights):
    assert [f"{n},{k}" for n, k in layers_of(saved(config), tp).values()] == weights.split()


@pytest.mark.parametrize(
    ("changes", "layers"),
    [
        ({}, ATTENTION | MLP),
        ({"num_key_value_heads": None}, ATTENTION | MLP | {"qkv": (1536, 512)}),
        ({"model_type": "mixtral", "intermediate_size": 320}, ATTENTION | EXPERTS),
        ({"model_type": "qwen3_moe"}, ATTENTION | EXPERTS),
        ({"model_type": "qwen3_moe", "mlp_only_layers": [1]}, ATTENTION | EXPERTS | MLP),
        ({"model_type": "qwen2_moe", "shared_expert_intermediate_size": 640}, ATTENTION | EXPERTS | SHARED),
        ({"model_type": "glm4_moe", "n_shared_experts": 2}, ATTENTION | MLP | EXPERTS | SHARED),
        (GEMMA4 | {"global_head_dim": 128, "num_global_key_value_heads": 1}, ATTENTION | MLP | GLOBAL),
        (GEMMA4 | {"per_layer_config": {"01": {"head_dim": 128, "num_key_value_heads": 1}}}, ATTENTION | MLP | GLOBAL),
    ],
)
def test_architectures(saved, changes, layers):
    assert layers_of(saved(SMALL | {"moe_intermediate_size": 320} | changes)) == layers


def test_latent_attention_without_a_query_latent(saved):
    layers = layers_of(saved(DEEPSEEK_V3 | {"q_lora_rank": None}), tp=8)
    assert (layers["q"], layers["kv_a"]) == ((3072, 7168), (576, 7168))


@pytest.mark.parametrize(("tp", "method", "width"), [(8, "mxfp4", 384), (4, "mxfp4", 736), (8, None, 360)])
def test_gpt_oss_splits_its_mxfp4_experts_in_whole_groups(saved, tp, method, width):
    config = SMALL | {"model_type": "gpt_oss", "hidden_size": 2880, "intermediate_size": 2880}
    layers = layers_of(saved(config | {"quantization_config": method and {"quant_method": method}}), tp)
    assert (layers["expert_gate_up"], layers["expert_down"]) == ((2 * width, 2880), (2880, width))


def test_an_engine_gets_only_the_layers_that_its_gemm_runs(saved):
    file = saved(DEEPSEEK_V3 | {"model_type": "deepseek_v32", "index_head_dim": 128, "index_n_heads": 64})
    layers = [workload.layer for workload in model_workloads(file, 8, 1, for_engine=True)]
    assert " ".join(layers) == "q_a_kv_a q_b kv_b o gate_up down indexer_q_b shared_gate_up shared_down"
    ours, engines = (set(requested_problems((), None, None, model=file, m=1, for_engine=to)) for to in (False, True))
    assert ours - engines == {Problem.create(1, 128, 7168)}


def test_routed_experts_in_mxfp4_have_their_own_dtype(saved):
    file = saved(DEEPSEEK_V3 | {"quantization_config": FP8 | {"store_dtype": "mxfp4"}})
    dtypes = {workload.layer: workload.settings["dtype"] for workload in model_workloads(file, 8, 1)}
    assert {layer for layer in dtypes if dtypes[layer] == "bf16xmxfp4"} == {"expert_gate_up", "expert_down"}
    assert dtypes["shared_down"] == dtypes["o"] == "fp8"


@pytest.mark.parametrize("kind", TEXT_CONFIG_DEFAULTS)
def test_a_text_config_takes_the_sizes_that_it_omits_from_transformers(saved, kind):
    whole = pytest.importorskip("transformers").AutoConfig.for_model(kind).to_dict()
    assert layers_of(saved({"model_type": "llava", "text_config": {"model_type": kind}})) == layers_of(saved(whole))


def test_a_nested_text_config_takes_the_outer_quantization(saved):
    quantization = {"quant_method": "mxfp4", "modules_to_not_convert": ["model.language_model.layers.*.self_attn"]}
    file = saved({"model_type": "llava", "text_config": SMALL, "quantization_config": quantization})
    assert requested_problems((), None, None, model=file, m=4) == [
        Problem.create(4, *weight, "bf16xmxfp4") for weight in MLP.values()
    ]


@pytest.mark.parametrize(
    ("entries", "layers"),
    [
        (["lm_head", "mlp.gate", "model.visual.blocks.0.mlp"], "qkv o gate_up down"),
        (["model.layers.0.mlp"], "qkv o gate_up down"),
        (["model.layers.0.mlp", "model.layers.1.mlp.down_proj"], "qkv o gate_up"),
        (["model.layers.*.self_attn"], "gate_up down"),
        (["q_proj", "k_proj", "v_proj", "gate_up_proj"], "o down"),
        (["re:.*(o|down)_proj$"], "qkv gate_up"),
    ],
)
def test_a_layer_is_left_out_if_no_block_quantizes_it(saved, entries, layers):
    file = saved(SMALL | {"quantization_config": FP8 | {"modules_to_not_convert": entries}})
    assert list(layers_of(file)) == layers.split()


def compressed(activations=None, targets=("Linear",), **weights):
    group = {"targets": targets, "weights": {"type": "float", **weights}, "input_activations": activations}
    return {"quant_method": "compressed-tensors", "config_groups": {"group_0": group}}


def quark(weight, activations=None, **layers):
    scheme = {"weight": weight, "input_tensors": activations}
    return {"quant_method": "quark", "global_quant_config": scheme, "layer_quant_config": layers}


def mixed(*algos):
    layers = {f"model.layers.{number}": {"quant_algo": algo} for number, algo in enumerate(algos)}
    return {"quant_algo": "MIXED_PRECISION", "quantized_layers": layers}


QUARK_MXFP4 = {"dtype": "fp4", "qscheme": "per_group", "group_size": 32}
QUARK_NVFP4 = [QUARK_MXFP4 | {"group_size": 16}, {"dtype": "fp8_e4m3", "qscheme": "per_tensor"}]
QUARK_BLOCKS = {"dtype": "fp8_e4m3", "qscheme": "per_block", "block_size": [128, 128]}


@pytest.mark.parametrize(
    ("quantization", "layers"),
    [
        (compressed(num_bits=4, group_size=16), ATTENTION | EXPERTS),
        (compressed(targets=[r"re:.*mlp\.experts.*"], num_bits=4, group_size=16), EXPERTS),
        (compressed(targets=["re:.*[qkvo]_proj$", "lm_head"], num_bits=4, group_size=16), ATTENTION),
        ({"quantized_layers": {"model.layers.1.mlp.experts": {"quant_algo": "NVFP4"}}}, EXPERTS),
        (quark(None, **{"*self_attn*": {"weight": QUARK_MXFP4}}), ATTENTION),
    ],
)
def test_only_the_targeted_layers_are_listed(saved, quantization, layers):
    config = SMALL | {"model_type": "qwen3_moe", "moe_intermediate_size": 320, "quantization_config": quantization}
    assert layers_of(saved(config)) == layers


def test_modelopts_file_beside_the_config_is_read(saved):
    file = saved(SMALL)
    quantization = {"quant_algo": "NVFP4", "exclude_modules": ["model.layers.*.self_attn*"]}
    file.with_name("hf_quant_config.json").write_text(json.dumps({"quantization": quantization}))
    assert layers_of(file.parent) == MLP
    assert model_workloads(file)[0].settings == {"dtype": "nvfp4"}


@pytest.mark.parametrize(
    ("quantization", "given", "settings"),
    [
        (None, {}, {}),
        (FP8, {}, {"dtype": "fp8"}),
        (FP8 | {"weight_block_size": [1, 64]}, {}, {"dtype": "fp8", "group_n": 1, "group_k": 64}),
        (FP8 | {"weight_block_size": [1, 64]}, {"group_n": 8}, {"dtype": "fp8", "group_n": 8, "group_k": 64}),
        (FP8 | {"weight_block_size": [1, 64]}, {"dtype": "nvfp4"}, {"dtype": "nvfp4"}),
        ({"quant_method": "modelopt", "quant_algo": "NVFP4"}, {}, {"dtype": "nvfp4"}),
        (compressed(num_bits=8, strategy="block", block_structure=[128, 128]), {}, {"dtype": "fp8"}),
        (compressed(num_bits=4, group_size=16), {}, {"dtype": "bf16xnvfp4"}),
        (compressed({"num_bits": 4}, num_bits=4, group_size=32), {}, {"dtype": "mxfp4"}),
        ({"quantization": {"quant_algo": "fp8_pb_wo"}}, {}, {"dtype": "fp8"}),
        (mixed("NVFP4", "NVFP4"), {}, {"dtype": "nvfp4"}),
        (quark(QUARK_MXFP4), {}, {"dtype": "bf16xmxfp4"}),
        (quark(QUARK_NVFP4, QUARK_NVFP4), {}, {"dtype": "nvfp4"}),
        (quark(QUARK_BLOCKS, {"dtype": "fp8_e4m3", "group_size": 128}), {}, {"dtype": "fp8"}),
        ({"quant_method": "awq"}, {"dtype": "bf8"}, {"dtype": "bf8"}),
    ],
)
def test_the_dtype_is_the_checkpoints_unless_given(saved, quantization, given, settings):
    assert model_workloads(saved(SMALL | {"quantization_config": quantization}), **given)[0].settings == settings


@pytest.mark.parametrize(
    ("changes", "keywords", "message"),
    [
        ({"model_type": "mamba", "architectures": ["MambaForCausalLM"]}, {}, r"'mamba' \(MambaForCausalLM\)"),
        ({"hidden_size": None}, {}, "config.json, hidden_size is missing"),
        ({"hidden_size": "wide"}, {}, "hidden_size is 'wide'"),
        ({"num_hidden_layers": 10**9}, {}, "expected at most 1024"),
        ({"text_config": 3}, {}, "text_config is 3"),
        ({"quantization_config": {"quant_method": "awq"}}, {}, "quantized by 'awq'"),
        ({"quantization_config": {"quant_method": "fp8"}}, {}, "not in one block-scaled format"),
        ({"quantization_config": FP8 | {"store_dtype": "int4"}}, {}, "not in one"),
        ({"quantization_config": mixed("NVFP4", "FP8")}, {}, "not in one"),
        ({"quantization_config": quark(QUARK_MXFP4, self_attn={"weight": QUARK_BLOCKS})}, {}, "not in one"),
        ({"quantization_config": quark(QUARK_MXFP4, {"dtype": "fp8_e4m3"})}, {}, "not in one"),
        ({"quantization_config": compressed({"num_bits": 8}, num_bits=4, group_size=32)}, {}, "not in one"),
        ({"quantization_config": FP8 | {"ignore": ["model.layers"]}}, {}, "every layer unquantized"),
        ({}, {"tp": 3}, "num_attention_heads is 8, expected a multiple of tp, which is 3"),
        ({}, {"tp": 0}, "tp is 0"),
        ({}, {"m": "1,024"}, "m is '024'"),
        ({}, {"m": [1, 2.5]}, "m is 2.5"),
        ({}, {"m": ""}, "m has 0 values"),
        ({}, {"model": None, "tp": 2}, "tp is given without a model"),
        ({}, {"model": "absent/config.json"}, "Cannot read the model config"),
    ],
)
def test_refusals(saved, changes, keywords, message):
    with pytest.raises(InputError, match=message):
        requested_problems((), None, None, **{"model": saved(SMALL | changes)} | keywords)


def test_a_folder_and_a_hub_name_lead_to_the_config(saved, monkeypatch):
    file = saved(SMALL)

    def download(name, filename):
        if (name, filename) != ("maker/small-1.5B", "config.json"):
            raise OSError("Repository not found.\nMore details.")
        return str(file)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    assert layers_of(str(file.parent)) == layers_of("maker/small-1.5B") == ATTENTION | MLP
    with pytest.raises(InputError, match=r"maker/other is no file or folder.*Repository not found\.$"):
        layers_of("maker/other")


def test_a_mistyped_folder_is_not_sent_to_the_hub(saved, tmp_path, monkeypatch):
    file, asked = saved(SMALL), []
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda name, filename: asked.append(name) or file)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "checkpoints" / "mine-v2").mkdir(parents=True)
    for typo in ("checkpoints/mine-v3", "checkponts/mine-v2", "mine-v2", "./runs/mine", "runs/a/b"):
        with pytest.raises(InputError, match="is no file or folder, expected"):
            layers_of(typo)
    assert layers_of("hf://checkpoints/mine-v3") == layers_of("maker/mine-v2") == ATTENTION | MLP
    assert asked == ["checkpoints/mine-v3", "maker/mine-v2"]


def test_the_printed_list_reads_back_as_the_same_problems(saved, tmp_path):
    file = saved(DEEPSEEK_V3 | {"quantization_config": FP8})
    printed = run_cli("shapes", "--model", file, "--tp", 8, "--m", "1, 16").stdout
    assert printed.startswith("layer,m,n,k,dtype\nq_a_kv_a,1,2112,7168,fp8\nq_a_kv_a,16,2112,7168,fp8\n")
    (tmp_path / "shapes.csv").write_text(printed)
    problems = requested_problems((), None, None, model=file, tp=8, m=[1, 16])
    assert requested_problems(tmp_path / "shapes.csv", None, None) == problems
    assert len(model_workloads(file, 8)) == 144
