"""The shapes of Hugging Face models. The configs hold only the sizes that matter."""

import json

import huggingface_hub
import pytest
import torch
import transformers
from helpers import record
from typer.testing import CliRunner

import blocktune
from blocktune import Config, InputError
from blocktune._models import model_workloads
from blocktune._problems import asked_problems
from blocktune.cli import app
from blocktune.configs.table_file import publish
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.grouped.problem import ExpertLayer
from blocktune.spaces.workloads.architectures import ARCHITECTURES, TEXT_CONFIG_DEFAULTS
from blocktune.spaces.workloads.checkpoint import Checkpoint

FP8 = {"quant_method": "fp8", "weight_block_size": [128, 128]}
DEEPSEEK_V3 = {"model_type": "deepseek_v3", "num_hidden_layers": 4, "hidden_size": 7168, "num_attention_heads": 128}
DEEPSEEK_V3 |= {"q_lora_rank": 1536, "kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64}
DEEPSEEK_V3 |= {"v_head_dim": 128, "intermediate_size": 18432, "moe_intermediate_size": 2048, "num_experts_per_tok": 8}
QWEN3_32B = {"model_type": "qwen3", "num_hidden_layers": 2, "hidden_size": 5120, "intermediate_size": 25600}
QWEN3_32B |= {"num_attention_heads": 64, "num_key_value_heads": 8, "head_dim": 128}
SMALL = {"model_type": "llama", "num_hidden_layers": 2, "hidden_size": 512, "intermediate_size": 1536}
SMALL |= {"num_attention_heads": 8, "num_key_value_heads": 2}
ATTENTION = {"qkv": (768, 512), "o": (512, 512)}
MLP = {"gate_up": (3072, 512), "down": (512, 1536)}
EXPERTS = {"expert_gate_up": (640, 512), "expert_down": (512, 320)}
SHARED = {"shared_gate_up": (1280, 512), "shared_down": (512, 640)}
GEMMA4 = SMALL | {"model_type": "gemma4_text", "head_dim": 64, "layer_types": ["sliding_attention", "full_attention"]}
GEMMA4 |= {"attention_k_eq_v": True, "hidden_size_per_layer_input": 0}
GLOBAL = {"qkv (block 1)": (1280, 512), "o (block 1)": (512, 1024)}
ROUTED = {"moe_intermediate_size": 320, "num_experts": 8, "num_experts_per_tok": 2}


@pytest.fixture
def saved(tmp_path):
    def save(config):
        (tmp_path / "config.json").write_text(json.dumps(config))
        return tmp_path / "config.json"

    return save


@pytest.fixture(params=["transformers", "formulas"])
def either_source(request, monkeypatch):
    if request.param == "formulas":
        without_transformers(monkeypatch)


def without_transformers(monkeypatch):
    monkeypatch.setattr("blocktune.spaces.workloads.checkpoint._has_transformers", lambda: False)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def layers_of(model, tp=1):
    return {workload.layer: workload.shape[1:] for workload in model_workloads(model, tp, 1)}


@pytest.mark.parametrize(
    ("config", "tp", "weights"),
    [
        (
            DEEPSEEK_V3,
            8,
            "2112,7168 3072,1536 4096,512 7168,2048 4608,7168 7168,2304 512,7168 7168,256",
        ),
        (
            DEEPSEEK_V3,
            1,
            "2112,7168 24576,1536 32768,512 7168,16384 36864,7168 7168,18432 4096,7168 7168,2048",
        ),
        (QWEN3_32B, 1, "10240,5120 5120,8192 51200,5120 5120,25600"),
        (QWEN3_32B, 16, "768,5120 5120,512 3200,5120 5120,1600"),
    ],
)
def test_published_models(saved, either_source, config, tp, weights):
    assert [f"{n},{k}" for n, k in dict.fromkeys(layers_of(saved(config), tp).values())] == weights.split()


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
def test_architectures(saved, either_source, changes, layers):
    assert layers_of(saved(SMALL | ROUTED | changes)) == layers


def test_latent_attention_without_a_query_latent(saved, either_source):
    layers = layers_of(saved(DEEPSEEK_V3 | {"q_lora_rank": None}), tp=8)
    assert (layers["q"], layers["kv_a"]) == ((3072, 7168), (576, 7168))


@pytest.mark.parametrize(("tp", "method", "width"), [(8, "mxfp4", 384), (4, "mxfp4", 736), (8, None, 360)])
def test_gpt_oss_splits_its_mxfp4_experts_in_whole_groups(saved, tp, method, width):
    config = SMALL | {"model_type": "gpt_oss", "hidden_size": 2880, "intermediate_size": 2880}
    layers = layers_of(saved(config | {"quantization_config": method and {"quant_method": method}}), tp)
    assert (layers["expert_gate_up"], layers["expert_down"]) == ((2 * width, 2880), (2880, width))


def test_an_engine_gets_only_the_layers_that_its_gemm_runs(saved):
    file = saved(DEEPSEEK_V3 | {"model_type": "deepseek_v32", "index_head_dim": 128, "index_n_heads": 64})
    names = [workload.layer for workload in model_workloads(file, 8, 1, for_engine=True)]
    layers, experts = names[:-2], names[-2:]
    assert " ".join(layers) == "q_a_kv_a q_b kv_b o indexer_q_b gate_up down shared_gate_up shared_down"
    assert experts == ["expert_gate_up", "expert_down"]
    ours, engines = (set(asked_problems((), None, None, model=file, tp=1, m=1, for_engine=to)) for to in (False, True))
    assert ours - engines == {Problem.create(1, 128, 7168)}


def test_routed_experts_in_mxfp4_have_their_own_dtype(saved):
    file = saved(DEEPSEEK_V3 | {"quantization_config": FP8 | {"store_dtype": "mxfp4"}})
    dtypes = {workload.layer: workload.settings["dtype"] for workload in model_workloads(file, 8, 1)}
    assert {layer for layer in dtypes if dtypes[layer] == "bf16xmxfp4"} == {"expert_gate_up", "expert_down"}
    assert dtypes["shared_down"] == dtypes["o"] == "fp8"


@pytest.mark.parametrize("kind", TEXT_CONFIG_DEFAULTS)
def test_a_text_config_takes_the_sizes_that_it_omits_from_transformers(saved, monkeypatch, kind):
    without_transformers(monkeypatch)
    whole = transformers.AutoConfig.for_model(kind).to_dict()
    assert layers_of(saved({"model_type": "llava", "text_config": {"model_type": kind}})) == layers_of(saved(whole))


def test_a_nested_text_config_takes_the_outer_quantization(saved):
    quantization = {"quant_method": "mxfp4", "modules_to_not_convert": ["model.language_model.layers.*.self_attn"]}
    file = saved({"model_type": "llava", "text_config": SMALL, "quantization_config": quantization})
    assert asked_problems((), None, None, model=file, m=4, form="engine") == [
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
    config = SMALL | {"model_type": "qwen3_moe", "quantization_config": quantization} | ROUTED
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
        ({"model_type": "mine", "architectures": ["MineForCausalLM"]}, {}, r"'mine' \(MineForCausalLM\)"),
        ({"model_type": "vit"}, {}, "expected a language model"),
        ({"model_type": "starcoder2", "hidden_act": "mine"}, {}, "cannot build the model: KeyError: 'mine'"),
        ({"hidden_size": None}, {}, "config.json, hidden_size is missing"),
        ({"hidden_size": "wide"}, {}, "hidden_size is 'wide'"),
        ({"num_hidden_layers": 10**9}, {}, "expected at most 1024"),
        ({"text_config": 3}, {}, "text_config is 3"),
        ({"quantization_config": {"quant_method": "awq"}}, {}, "quantized by 'awq'"),
        ({"quantization_config": {"quant_method": "fp8"}}, {}, "not in a block-scaled format"),
        ({"quantization_config": mixed("FP8", "INT8")}, {}, "quantized by 'FP8' and 'INT8'"),
        ({"quantization_config": quark(QUARK_MXFP4, {"dtype": "fp8_e4m3"})}, {}, "not in a block-scaled"),
        ({"quantization_config": compressed({"num_bits": 8}, num_bits=4, group_size=32)}, {}, "not in a block-scaled"),
        ({"quantization_config": FP8 | {"ignore": ["model.layers"]}}, {}, "every layer unquantized"),
        ({}, {"tp": 3}, "num_attention_heads is 8, expected a multiple of tp, which is 3"),
        ({"intermediate_size": 1540}, {"tp": 8}, "n of mlp.gate_proj is 1540, expected a multiple of 8"),
        ({}, {"tp": 2, "form": "converted"}, "tp is given beside the form converted"),
        ({}, {"form": "fused"}, "form is 'fused'"),
        ({}, {"ep": 2}, "there are no experts"),
        ({}, {"tp": 4, "ep": 6}, "one to be a multiple of the other"),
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
        asked_problems((), None, None, **{"model": saved(SMALL | changes)} | keywords)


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
    printed = run("shapes", "--model", file, "--tp", 8, "--m", "1, 16")
    assert [row.split(",")[:5] for row in printed.splitlines()[:2]] == [
        ["layer", "m", "n", "k", "dtype"],
        ["q_a_kv_a", "1", "2112", "7168", "fp8"],
    ]
    (tmp_path / "shapes.csv").write_text(printed)
    problems = asked_problems((), None, None, model=file, tp=8, m=[1, 16])
    assert asked_problems(tmp_path / "shapes.csv", None, None) == problems
    assert len(model_workloads(file, 8)) == 144 + 18


@pytest.mark.parametrize("kind", sorted(ARCHITECTURES.keys() - {"kimi_k2", "qwen2_5_vl"}))
def test_the_formulas_agree_with_transformers(saved, monkeypatch, kind):
    sizes = {"num_hidden_layers": 6, "num_attention_heads": 16, "num_key_value_heads": 2, "num_experts_per_tok": 2}
    if kind == "ministral":
        sizes |= {"head_dim": 128}
    if kind.startswith("deepseek"):
        sizes |= {"num_key_value_heads": 16, "moe_intermediate_size": 2048}
    file = saved(transformers.AutoConfig.for_model(kind, **sizes).to_dict())
    assert Checkpoint(file).module is not None
    built = layers_of(file, 4)
    without_transformers(monkeypatch)
    assert layers_of(file, 4) == built


def test_without_transformers_only_the_engines_form_of_known_architectures_is_listed(saved, monkeypatch):
    without_transformers(monkeypatch)
    assert {workload.layer for workload in model_workloads(saved(SMALL))} == {*ATTENTION, *MLP}
    with pytest.raises(InputError, match="unless transformers is installed"):
        model_workloads(saved(SMALL), form="converted")
    with pytest.raises(InputError, match=r"'qwen3_next'.*install transformers"):
        model_workloads(saved(SMALL | {"model_type": "qwen3_next"}))


MAMBA = {"model_type": "nemotron_h", "hybrid_override_pattern": "M-", "mamba_num_heads": 16, "mamba_head_dim": 64}
MAMBA |= {"ssm_state_size": 32}
GATED_DELTA = {"model_type": "qwen3_5_text", "layer_types": ["linear_attention", "full_attention"], "head_dim": 64}
GATED_DELTA |= {"linear_num_key_heads": 4, "linear_num_value_heads": 8}
RENAMED = {"model_type": "mine", "architectures": ["LlamaForCausalLM"]}


@pytest.mark.parametrize(
    ("changes", "layers"),
    [
        (MAMBA | {"n_groups": 8}, "in=644,512 out=512,256 up=384,512 down=512,384"),
        (MAMBA | {"n_groups": 1}, "in=580,512 out=512,256 up=384,512 down=512,384"),
        (GATED_DELTA, "out=512,256 in_qkvz / gate_up=768,512 in_ba=4,512 down=512,384 qkv=384,512 o=512,128"),
        ({"model_type": "phi3", "pad_token_id": 0}, "o=512,128 qkv=256,512 gate_up=768,512 down=512,384"),
        (RENAMED, "qkv=256,512 o=512,128 gate_up=768,512 down=512,384"),
    ],
)
def test_other_architectures_are_split_over_four_gpus(saved, changes, layers):
    found = layers_of(saved(SMALL | changes), tp=4)
    assert " ".join(f"{name}={n},{k}" for name, (n, k) in found.items()) == layers


def test_a_multimodal_models_sizes_may_stand_at_the_top(saved):
    assert layers_of(saved(SMALL | {"model_type": "qwen3_vl", "head_dim": 64})) == ATTENTION | MLP


def test_a_config_with_no_sizes_does_not_become_the_default_model(saved, either_source):
    with pytest.raises(InputError, match="is missing"):
        layers_of(saved({"model_type": "llama"}))


def test_a_checkpoints_own_code_is_never_run(saved):
    code = {"auto_map": {"AutoConfig": "mine.Config", "AutoModel": "mine.Model"}, "trust_remote_code": True}
    file = saved(SMALL | code | {"attn_implementation": "maker/kernel"})
    file.with_name("mine.py").write_text("raise SystemExit")
    assert layers_of(file.parent) == ATTENTION | MLP
    assert Checkpoint(file).module.config._attn_implementation == "eager"
    with pytest.raises(InputError, match="never runs a checkpoint's own code"):
        layers_of(saved(SMALL | code | {"model_type": "mine"}).parent)


def dtypes_of(model, **keywords):
    return {(workload.layer, workload.settings["dtype"]) for workload in model_workloads(model, m=1, **keywords)}


def test_each_layer_has_its_own_format(saved, caplog):
    file = saved(SMALL | {"quantization_config": quark(QUARK_MXFP4, self_attn={"weight": QUARK_BLOCKS})})
    engine = {("qkv", "fp8"), ("o", "fp8"), ("gate_up", "bf16xmxfp4"), ("down", "bf16xmxfp4")}
    assert dtypes_of(file, tp=1) == engine
    converted = {(problem.k, problem.dtype) for problem in asked_problems((), None, None, model=file, form="converted")}
    assert converted == {(512, "fp8"), (512, "bf16xmxfp4"), (1536, "bf16xmxfp4")}
    algorithms = {"self_attn": {"quant_algo": "FP8"}, "mlp": {"quant_algo": "NVFP4"}}
    file = saved(SMALL | {"quantization_config": {"quantized_layers": algorithms}})
    assert dtypes_of(file, tp=1) == {("gate_up", "nvfp4"), ("down", "nvfp4")}
    assert "lacks their format, 'FP8': self_attn.q_proj" in caplog.text
    assert dtypes_of(file, tp=1, dtype="bf8") == {(layer, "bf8") for layer in ATTENTION | MLP}


def test_weights_of_different_formats_are_not_fused(saved):
    file = saved(SMALL | {"quantization_config": FP8 | {"ignored_layers": ["v_proj", "mlp"]}})
    assert layers_of(file) == {"q / o": (512, 512), "k": (128, 512)}


def test_modules_go_by_the_checkpoints_names(saved, either_source):
    quantization = FP8 | {"ignored_layers": ["model.layers.*.block_sparse_moe.experts"]}
    assert layers_of(saved(SMALL | {"model_type": "mixtral", "quantization_config": quantization})) == ATTENTION


@pytest.mark.parametrize(("kind", "dtype"), [("qwen2", "fp8"), ("llama", "bf16xnvfp4"), ("mixtral", "mxfp4")])
def test_the_converted_form_is_what_a_converted_model_runs(saved, kind, dtype):
    sizes = {"model_type": kind, "num_hidden_layers": 1, "hidden_size": 128, "intermediate_size": 256, "vocab_size": 8}
    file = saved(SMALL | sizes)
    config = transformers.AutoConfig.from_pretrained(file.parent)
    model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
    blocktune.nn.convert(model, dtype)
    runs = asked_problems(model, None, None, m=[1, 16])
    assert asked_problems((), dtype, None, model=file, m=[1, 16], form="converted") == runs
    engine = asked_problems((), dtype, None, model=file, m=[1, 16], tp=1)
    assert asked_problems((), dtype, None, model=file, m=[1, 16]) == list(dict.fromkeys(engine + runs))


def test_the_converted_form_keeps_the_checkpoints_block_size_and_exclusions(saved):
    quantization = FP8 | {"weight_block_size": [64, 64], "ignored_layers": ["self_attn", "gate_proj", "up_proj"]}
    found = asked_problems((), None, None, model=saved(SMALL | {"quantization_config": quantization}), m=4)
    plain = Problem.create(4, 512, 1536, group_n=64, group_k=64)
    assert found == [plain, Problem.create(**plain.as_dict() | {"prepared": True, "float_input": True})]


def experts_of(model, **keywords):
    return [problem for problem in asked_problems((), None, None, model=model, m=16, **keywords) if problem.op.folder]


@pytest.mark.parametrize(("tp", "ep", "width"), [(8, None, 256), (8, 8, 2048), (8, 2, 512), (2, 16, 2048)])
def test_gpus_divide_the_experts_or_each_expert(saved, either_source, tp, ep, width):
    found = experts_of(saved(DEEPSEEK_V3 | {"quantization_config": FP8}), tp=tp, ep=ep)
    assert found == list(ExpertLayer(256, 8, 7168, width, ep=ep or 1).problems(16))


@pytest.mark.parametrize(
    ("changes", "layer"),
    [
        (
            {"model_type": "gpt_oss", "quantization_config": {"quant_method": "mxfp4"}},
            ExpertLayer(8, 2, 512, 1536, "bf16xmxfp4", "gpt_oss", bias=True),
        ),
        ({"model_type": "llama4_text"}, ExpertLayer(8, 2, 512, 1536)),
        (GEMMA4 | {"enable_moe_block": True, "top_k_experts": 2}, ExpertLayer(8, 2, 512, 320, activation="geglu_tanh")),
        (
            MAMBA | {"hybrid_override_pattern": "ME", "n_routed_experts": 8, "moe_latent_size": 256},
            ExpertLayer(8, 2, 256, 320, activation="relu2"),
        ),
        (
            {"model_type": "qwen3_moe", "quantization_config": {"quant_algo": "NVFP4"}},
            ExpertLayer(8, 2, 512, 320, "bf16xnvfp4"),
        ),
    ],
)
def test_a_models_expert_layer(saved, changes, layer):
    file = saved(SMALL | ROUTED | {"num_local_experts": 8} | changes)
    assert experts_of(file, tp=1) == list(layer.problems(16))


def test_experts_in_a_format_that_moe_lacks_are_listed_as_dense_layers(saved):
    file = saved(SMALL | ROUTED | {"model_type": "qwen3_moe", "quantization_config": {"quant_method": "mxfp8"}})
    assert (layers_of(file), experts_of(file, tp=1)) == (ATTENTION | EXPERTS, [])


def test_lookup_says_how_much_of_a_model_is_measured(saved):
    publish(record(Problem.create(16, 768, 512), Config(), 5.0))
    arguments = "lookup", "--model", saved(SMALL), "--tp", 1, "--m", "1,16", "--gpu", "h100"
    assert "1 of 8 problems (12%) are measured on NVIDIA H100" in run(*arguments)
    found = json.loads(run(*arguments, "--json"))
    assert (found["measured"], found["nearest"] + found["predicted"], found["stale"]) == (1, 7, 0)
    measured = [(each["layer"], each["problem"]["m"]) for each in found["problems"] if each["source"] == "measured"]
    assert measured == [("qkv", 16)]
