"""`blocktune.nn.convert`, and searching and warming up what it gives."""

import copy
import weakref

import pytest
import torch
from helpers import dequantized_linear
from tiny_models import check_architecture, round_as_fused
from torch import nn

import blocktune
from blocktune import InputError
from blocktune.kernels.formats import FORMATS
from blocktune.kernels.quantization.reference import dequantize
from blocktune.kernels.tensors import as_bytes
from blocktune.nn import Linear, convert

SIZES = {"vocab_size": 64, "hidden_size": 128, "intermediate_size": 256, "num_hidden_layers": 1, "head_dim": 32}
SIZES |= {"num_attention_heads": 4, "num_key_value_heads": 2}
TOKENS = torch.arange(10).view(2, 5)


def language_model(kind="qwen3", **sizes):
    from transformers import AutoConfig, AutoModelForCausalLM  # It takes seconds, which most test processes are spared.

    torch.manual_seed(0)
    return AutoModelForCausalLM.from_config(AutoConfig.for_model(kind, **SIZES | sizes), dtype=torch.bfloat16).eval()


def fp8_layer(group=(128, 128), kind="FP8Linear", **options):
    from transformers.integrations import finegrained_fp8

    layer = getattr(finegrained_fp8, kind)(288, 136, block_size=group, **options)
    values, scale = blocktune.quantize(torch.randn(136, 288), "fp8", group)
    layer.weight, layer.weight_scale_inv = nn.Parameter(values), nn.Parameter(scale)
    return layer


@pytest.mark.parametrize("dtype", ["fp8", "nvfp4", "bf16xmxfp4"])
@torch.no_grad()
def test_logits_agree_with_the_model_on_the_dequantized_reference(dtype):
    model = language_model()
    reference = copy.deepcopy(model)
    unquantized, report = model(TOKENS).logits, convert(model, dtype)
    assert len(report.converted) == 7
    for name in report.converted:
        reference.get_submodule(name).forward = dequantized_linear(model.get_submodule(name))
    round_as_fused(reference, model, report)
    found, expected = model(TOKENS).logits, reference(TOKENS).logits
    # One step of bf16 at the size of the largest logit. Quantizing itself moves them further.
    step = 2**-7 * expected.abs().max()
    assert (found - expected).abs().max() <= step < (unquantized - expected).abs().max()


@torch.no_grad()
def test_a_converted_model_compiles_whole_and_its_state_loads_into_another():
    torch.compiler.reset()
    model, other = language_model(), language_model(initializer_range=0.5)
    convert(model), convert(other)
    other.load_state_dict(model.state_dict())
    fast = torch.compile(other, backend="eager", fullgraph=True)
    assert torch.equal(fast(TOKENS, use_cache=False).logits, model(TOKENS).logits)


def test_the_report_names_what_is_left_and_why():
    model = language_model("qwen3_moe", num_hidden_layers=2, num_experts=2, moe_intermediate_size=32)
    model.config.quantization_config = {"modules_to_not_convert": ["layers.1.self_attn.q_proj", "1.mlp.experts.0"]}
    sizes = {name: tensor.nbytes for name, tensor in (*model.named_parameters(), *model.named_buffers())}
    report = convert(model, skip=["k_proj", "self_attn.v*"])
    assert [name.removeprefix("model.layers.") for name in report.converted] == [
        *("0.self_attn.q_proj", "0.self_attn.o_proj", "0.mlp.experts", "1.self_attn.o_proj")
    ]
    assert report.share == sum(n for name, n in sizes.items() if name.startswith(report.converted)) / sum(
        sizes.values()
    )
    assert str(report).splitlines() == [
        f"Layers converted: 4, with {report.share:.0%} of the bytes. Left alone: 10.",
        "  model.embed_tokens (1): Embedding is not a linear layer",
        "  model.layers.*.self_attn.k_proj (2): skip names it",
        "  model.layers.*.self_attn.v_proj (2): skip names it",
        "  model.layers.*.mlp.gate (2): Qwen3MoeTopKRouter is not a linear layer",
        "  model.layers.*.self_attn.q_proj (1): the model's quantization_config leaves it unquantized",
        "  model.layers.*.mlp.experts (1): the model's quantization_config leaves it unquantized",
        "  lm_head (1): it is an output head or a router",
    ]


@pytest.mark.parametrize("group", [(128, 128), (1, 64)])
def test_block_fp8_weights_are_taken_as_they_are(group):
    stored, x = fp8_layer(group), torch.randn(3, 288).bfloat16()
    model = nn.Sequential(stored)
    assert convert(model).converted == ("0",)
    for name, tensor in stored.state_dict().items():
        assert torch.equal(as_bytes(model[0].state_dict()[name]), as_bytes(tensor))
    a, a_scale = blocktune.quantize(x, "fp8", (1, group[1]))
    with torch.no_grad():
        assert torch.equal(model(x), blocktune.gemm(a, stored.weight, a_scale, stored.weight_scale_inv))


def test_block_fp8_weights_are_scaled_before_they_take_another_dtype():
    stored = fp8_layer()
    weight = dequantize(stored.weight.detach(), stored.weight_scale_inv.detach(), FORMATS["fp8"], 128)
    state = Linear.from_linear(stored, "bf16xmxfp4").state_dict()
    assert all(map(torch.equal, (state["weight"], state["weight_scale_inv"]), blocktune.quantize(weight, "mxfp4")))


@pytest.mark.parametrize("kind", [torch.uint8, torch.float8_e8m0fnu])
def test_scale_bytes_are_exponents(kind):
    values, scales = blocktune.quantize(torch.randn(136, 288), "mxfp8")
    stored = with_scales(scales.view(kind), block_size=(1, 32))
    stored.weight = nn.Parameter(values)
    kept, widened = (Linear.from_linear(stored, dtype).state_dict() for dtype in ("mxfp8", "fp8"))
    assert torch.equal(as_bytes(kept["weight"]), as_bytes(values))
    assert torch.equal(kept["weight_scale_inv"], scales)
    assert torch.equal(widened["weight_scale_inv"], 2.0 ** (scales.float() - 127))


@pytest.mark.parametrize(
    "kind",
    [
        *("llama", "bert", "gpt_neox", "bart"),  # dense, a tied head, fused and renamed weights, cross-attention
        *("mixtral", "gpt_oss", "llama4_text", "deepseek_v32"),  # experts, and an indexer
        *("mamba", "jamba", "bloom", "rwkv"),  # code that reads weights
    ],
)
def test_an_architecture_is_right_when_converted_and_when_loaded_again(kind):
    assert check_architecture(kind).converted


def type_of(layer):
    return layer.weight.dtype


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        for name in ("called", "direct", "aliased", "passed", "by_string", "in_a_method", "by_users"):
            self.add_module(name, nn.Linear(8, 8))
        self.looped, self.inner = nn.ModuleList([nn.Linear(8, 8)]), nn.ModuleDict({"nested": nn.Linear(8, 8)})
        self.reset_parameters()

    def reset_parameters(self):
        nn.init.ones_(self.called.weight)

    def forward(self, x):
        x = self.called(x) @ self.direct.weight @ self.inner.nested.weight
        layer = self.aliased
        x = x.to(layer.weight.dtype)
        kind = type_of(self.passed)
        for each in self.looped:
            x = x @ each.weight
        return self._project(x.to(kind)) @ getattr(self.by_string, "weight", None)

    def _project(self, x):
        return x @ self.in_a_method.weight

    def encode(self, x):
        return x @ self.by_users.weight


class ComputedNames(nn.Sequential):
    def forward(self, x):
        return x @ self[0].weight @ getattr(self, str(len(self) - 1)).weight


@pytest.mark.parametrize(
    ("make", "converted"), [(Reader, ("called",)), (lambda: ComputedNames(nn.Linear(8, 8), nn.Linear(8, 8)), ())]
)
def test_a_layer_whose_weight_the_model_reads_is_left_alone(make, converted):
    report = convert(make())
    assert report.converted == converted
    assert set(report.left_alone.values()) == {"the model's code reads its weight"}


@pytest.mark.parametrize(("variants", "converted"), [({}, ("0.base_layer",)), ({"default": "DoRA"}, ())])
def test_adapters_are_left_alone(variants, converted):
    peft = nn.ModuleDict({"base_layer": nn.Linear(8, 8), "adapter": nn.ModuleDict({"default": nn.Linear(8, 2)})})
    peft.lora_variant = variants
    assert convert(nn.Sequential(peft, nn.ModuleDict({"lora_a": nn.Linear(8, 2)}))).converted == converted


def test_what_a_model_keeps_in_fp32_is_left_alone_each_time():
    model = nn.ModuleDict({name: nn.Linear(8, 8).half() for name in ("wi", "wg", "wo", "wide")})
    model.wide.float()
    model._keep_in_fp32_modules = ["wo"]
    for _ in range(2):
        assert convert(nn.Sequential(model)).left_alone == dict.fromkeys(
            ["0.wo", "0.wide"], "the model keeps it in fp32"
        )


def test_the_quantization_config_of_a_wrapped_model_counts():
    model = language_model()
    model.config.quantization_config = {"ignore": ["re:model.*mlp"]}
    assert [name for name in convert(nn.Sequential(model)).converted if "self_attn" not in name] == []


class Doubling(nn.Linear):
    def forward(self, x):
        return 2 * super().forward(x)


def hooked():
    layer = nn.Linear(8, 8)
    layer.register_forward_hook(lambda *_: None)
    return layer


def tied():
    pair = nn.Sequential(nn.Embedding(8, 8), nn.Linear(8, 8))
    pair[1].weight = pair[0].weight
    return pair


def with_scales(scales, **attributes):
    layer = fp8_layer()
    layer.weight_scale_inv = nn.Parameter(scales, requires_grad=False)
    vars(layer).update(attributes)
    return layer


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Doubling(8, 8), "Doubling has a forward of its own"),
        (hooked, "it has hooks"),
        (tied, "it shares its weight"),
        (lambda: nn.TransformerEncoderLayer(8, 2), "code reads its weight"),
        (lambda: nn.utils.parametrizations.weight_norm(nn.Linear(8, 8)), "it also holds parametrizations"),
        (lambda: nn.Linear(7, 8), "k = 7, expected an even number"),
        (lambda: nn.Linear(8, 8).double(), "weight is torch.float64"),
        (lambda: nn.Linear(8, 8).to(torch.float8_e4m3fn), "weight is torch.float8_e4m3fn"),
        (lambda: nn.LazyLinear(8), "it has hooks"),
        (lambda: Linear(8, 8), "it is fp8 already"),
        (lambda: with_scales(torch.ones(2, 3).int()), "weight_scale_inv is torch.int32"),
        (lambda: with_scales(torch.ones(3, 2)), "reads as blocks of 64 × 256, expected 128 × 128"),
        (lambda: with_scales(torch.ones(3, 2), block_size=None), "is the transpose of the usual [2, 3]"),
        (lambda: with_scales(torch.ones(2, 3), block_size=(128, 96)), "expected 128 × 96, the layer's block size"),
        (lambda: with_scales(torch.ones(())), r"has shape []"),
        (lambda: fp8_layer().bfloat16(), "has a forward of its own"),
        (lambda: fp8_layer(activation_scheme="static"), "it also holds activation_scale"),
        (lambda: fp8_layer(kind="FP8GroupedLinear", n_groups=2), "FP8GroupedLinear has a forward of its own"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_layer_that_a_swap_would_harm_is_left_alone(make, reason):
    model = nn.Sequential(make(), nn.Linear(256, 256))
    before = list(model[0].modules())
    report = convert(model, "mxfp4")
    assert (report.converted, list(model[0].modules())) == (("1",), before)
    assert any(reason in why for why in report.left_alone.values())


def test_a_layer_under_two_names_stays_one_and_its_old_weight_is_freed():
    model = nn.Sequential(*[nn.Linear(8, 8)] * 2)
    old = weakref.ref(model[0].weight)
    assert convert(model).converted == ("0", "1")
    assert (type(model[0]), model[0], old()) == (Linear, model[1], None)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: convert(model, "int8"), "dtype is 'int8'"),
        (lambda model: convert(model, skip=3), r"skip is \[3\]"),
        (lambda model: convert(model, skip="re:("), "no regular expression"),
        (lambda model: convert(model, skip=["0", "1"]), "skip has '1', which matches no module"),
        (lambda model: convert(model, skip="0.weight"), "skip has '0.weight', which matches no module"),
        (lambda model: convert(model, skip="re:1"), "skip has 're:1', which matches no module"),
        (lambda model: convert(model[0]), "model is one linear layer"),
        (lambda model: convert("gpt2"), "model is str"),
        (lambda model: blocktune.search(model), "model has no blocktune.nn.Linear"),
        (lambda model: blocktune.search(Linear(8, 8), tp=2), "tp is given beside a torch module"),
        (lambda model: blocktune.search("1,8,8", model=Linear(8, 8)), "shapes is given beside a torch module"),
        (lambda model: blocktune.warmup(Linear(8, 8), "mxfp4"), "the model has layers of fp8"),
        (lambda model: blocktune.warmup(Linear(8, 8), m=0), "m is 0"),
        (lambda model: blocktune.warmup(Linear(8, 8), max_m=10**6), "max_m is 1000000, expected at most"),
        (lambda model: convert(model, fuse="no"), "fuse is 'no'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments_are_named_and_change_nothing(call, message):
    model = nn.Sequential(nn.Linear(8, 8))
    with pytest.raises(InputError, match=message):
        call(model)
    assert type(model[0]) is nn.Linear


def test_a_search_tunes_what_a_model_holds_and_gives_its_weights_the_winning_layout():
    model, x = nn.Sequential(nn.Linear(256, 256), nn.Linear(256, 256)), torch.randn(3, 256)
    convert(model)
    other, before = copy.deepcopy(model), model(x)
    rows = blocktune.search(model, m=3, trials=1, space={"preshuffle": [True]})
    assert rows[["m", "n", "k", "prepared"]].to_numpy().tolist() == [[3, 256, 256, True]]
    assert blocktune.lookup(**blocktune.nn.problems(model, 3)[0]).origin == "user"
    assert convert(other).converted == ("0", "1")
    assert all(layer.weight.layout.preshuffle for layer in (*model, *other))
    assert torch.equal(model(x), before)
