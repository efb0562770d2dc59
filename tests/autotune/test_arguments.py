"""`autotune` takes `triton.autotune`'s arguments with their meanings, and refuses what it cannot honour."""

import pytest
import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor
from user_kernels import add_into, configs, copy_rows, grid, scale, tripled

import blocktune
from blocktune import InputError, autotune

N = 100


def tried(op="scale", column="BLOCK"):
    return sorted(set(blocktune.results.load(op=op).query("status == 'ok'")[column]))


def test_pruning_and_legal_choose_the_configs_that_are_tried(device):
    pruning = {
        "early_config_prune": lambda listed, named, **keywords: [
            c for c in listed if c.kwargs["BLOCK"] < keywords["n"]
        ],
        "perf_model": lambda x, out, n, BLOCK, **options: -BLOCK,
        "top_k": 2,
    }
    space = {"BLOCK": [4, 8, 16, 32, 64, 128], "num_warps": 2}
    kernel = autotune(space=space, key=["n"], prune_configs_by=pruning, legal=lambda args: args["BLOCK"] != 32)(scale)
    kernel[grid](torch.ones(N, device=device), torch.ones(N, device=device), n=N)
    assert tried() == [16, 64]
    assert kernel.best_config.num_warps == 2


def test_reset_to_zero_applies_to_the_copies_and_not_to_the_callers_tensor(device):
    x, total = torch.arange(N, device=device).float(), torch.ones(N, device=device)
    kernel = autotune(configs(blocks=[64]), ["n"], reset_to_zero=["total"], reference=lambda args: {"total": args["x"]})
    kernel(add_into)[grid](x, total, N)
    assert torch.equal(total, x + 1)


def test_the_hooks_run_around_each_trial_and_a_configs_hook_before_every_launch(device, tmp_path):
    log = tmp_path / "log"

    def note(text):
        with log.open("a") as stream:
            print(text, file=stream)

    def before(args, reset_only=False):
        args["x"].fill_(2)
        note(f"pre {args['BLOCK']}")

    def after(args, exception):
        args["total"].fill_(-1)
        note(f"post {args['BLOCK']} {exception}")

    listed = [triton.Config({"BLOCK": 64}, pre_hook=lambda args: args["total"].fill_(10))]
    kernel = autotune(listed, ["n"], pre_hook=before, post_hook=after, reference=lambda args: {"total": args["x"] + 10})
    x, total = torch.ones(N, device=device), torch.ones(N, device=device)
    kernel(add_into)[grid](x, total, N)
    assert set(log.read_text().splitlines()) == {"pre 64", "post 64 None"}
    assert (x.unique().tolist(), total.unique().tolist()) == ([1], [11])


def test_heuristics_may_stand_over_it_and_under_it(device):
    under = triton.heuristics({"BLOCK": lambda args: 32 * args["num_warps"]})(scale)
    kernel = autotune(space={"num_warps": [1, 2]}, key=["n"], reference=tripled)(under)
    over = triton.heuristics({"n": lambda args: args["x"].numel()})(kernel)
    x, out = torch.arange(N, device=device).float(), torch.zeros(N, device=device)
    over[grid](x, out)
    assert torch.equal(out, 3 * x)
    assert tried(column="n") == [N]


def test_a_configs_hook_sets_the_block_shape_of_descriptors(device):
    def set_blocks(args):
        args["source"].block_shape[0] = args["ROWS"]
        args["target"].block_shape = [args["ROWS"], 16]

    listed = [triton.Config({"ROWS": rows}, pre_hook=set_blocks) for rows in (8, 16)]
    kernel = autotune(listed, [], reference=lambda args: {"target": args["source"].base})(copy_rows)
    for dtype in torch.float32, torch.float16:
        x, out = torch.randn(32, 16, device=device).to(dtype), torch.zeros(32, 16, device=device, dtype=dtype)
        descriptors = [TensorDescriptor.from_tensor(tensor, [1, 16]) for tensor in (x, out)]
        kernel[lambda args: (32 // args["source"].block_shape[0],)](*descriptors)
        assert torch.equal(out, x)
    assert tried("copy_rows", "dtypes") == ["source:float16,target:float16", "source:float32,target:float32"]
    assert tried("copy_rows", "ROWS") == [8, 16]


@triton.jit
def negated(values):
    return -values


@triton.jit
def gemm(pair, out, ACTIVATION: tl.constexpr, SUMS: tl.constexpr, SIDE: tl.constexpr):
    at = tl.arange(0, SIDE)[:, None] * SIDE + tl.arange(0, SIDE)[None, :]
    product = tl.dot(tl.load(pair[0] + at), tl.load(pair[1] + at)).to(SUMS)
    tl.store(out + at, ACTIVATION(product + product))


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float32])
def test_tuples_functions_and_types_as_arguments_of_a_dot(dtype, device):
    """On a GPU the fp32 dot uses TF32, and in the interpreter bf16 needs its corrections."""
    a, b = torch.randn(2, 32, 32, generator=torch.Generator().manual_seed(0)).to(device, dtype)
    out, expected = torch.zeros_like(a), (-2 * a.double() @ b.double()).to(dtype)
    sums = [tl.float32, *[tl.bfloat16] * (dtype == torch.bfloat16)]
    kernel = autotune(space={"SUMS": sums}, key=["ACTIVATION"], reference=lambda args: {"out": expected})(gemm)
    kernel[(1,)]((a, b), out, negated, SIDE=32)
    torch.testing.assert_close(out, expected, rtol=0.01, atol=0.05)
    assert tried("gemm_kernel", "SUMS") == sorted(map(str, sums))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"do_bench": print}, "do_bench cannot be honoured"),
        ({"warmup": 25}, "warmup cannot be honoured"),
        ({"rep": 100}, "rep cannot be honoured"),
        ({"key": ["size"]}, "A name in key is 'size', expected one of x, out, n"),
        ({"restore_value": ["y"]}, "A name in restore_value is 'y'"),
        ({"prune_configs_by": {"early_prune": print}}, "A key of prune_configs_by is 'early_prune'"),
        ({"prune_configs_by": {"top_k": 1.5}}, "top_k is 1.5"),
        ({"configs": [{"BLOCK": 64}]}, "expected only triton.Config"),
        ({"configs": configs(), "space": {"BLOCK": [64]}}, "both given"),
        ({"space": {"BLOCKS": [64]}}, "An axis of space is 'BLOCKS'"),
        ({"space": {"BLOCK": []}}, "BLOCK has no values"),
        ({"space": {"BLOCK": range(1000), "n": range(1000)}}, "more than 100,000 configs"),
        ({"reference": {"out": 1}}, "reference is a dict"),
        ({"rtol": -1}, "rtol is -1"),
        ({"trials": 0}, "trials is 0"),
    ],
)
def test_a_bad_argument_is_refused_by_name(options, message):
    with pytest.raises(InputError, match=message):
        autotune(**options)(scale)


@pytest.mark.parametrize(
    ("options", "keywords", "message"),
    [
        ({}, {"BLOCK": 64}, "The call passes BLOCK, which the configs set too"),
        ({"key": ["x"]}, {}, "The key x is a Tensor"),
        ({"legal": lambda args: False}, {}, "leave no config"),
        ({"reference": lambda args: args["x"]}, {}, "reference returned a Tensor"),
        ({"reference": lambda args: {"y": args["x"]}}, {}, "reference names 'y', expected one of .* x, out"),
        ({"reference": lambda args: {"out": args["x"][1:]}}, {}, r"The reference for out has shape \[99\]"),
    ],
)
def test_a_bad_call_is_refused_before_any_trial(options, keywords, message):
    with pytest.raises(InputError, match=message):
        autotune(configs(), **options)(scale)[grid](torch.ones(N), torch.ones(N), N, **keywords)


def test_a_space_may_be_a_file_and_may_have_ranges(tmp_path):
    (tmp_path / "space.yaml").write_text("BLOCK: [8192]\nnum_stages: {min: 2, max: 4, exclude: 3}\n")
    listed = autotune(space=tmp_path / "space.yaml")(scale).configs
    assert listed == [triton.Config({"BLOCK": 8192}, num_stages=stages) for stages in (2, 4)]


def test_a_missing_argument_is_named():
    with pytest.raises(InputError, match="scale has no value for out"):
        autotune(configs())(scale)[grid](torch.ones(N), n=N)


def test_a_kernel_from_a_factory_keeps_its_closure_and_its_defaults(device):
    def make(factor, offset):
        @triton.jit
        def affine(x, BLOCK: tl.constexpr, OFFSET: tl.constexpr = offset):
            tl.store(x + tl.arange(0, BLOCK), tl.load(x + tl.arange(0, BLOCK)) * factor + OFFSET)

        return autotune(space={"BLOCK": 8})(affine)

    x = torch.ones(8, device=device)
    make(tl.constexpr(2.0), 1.0)[(1,)](x)
    make(tl.constexpr(3.0), 1.0)[(1,)](x)
    assert x.tolist() == [10] * 8
    assert blocktune.results.load(op="affine").source_hash.nunique() == 2
