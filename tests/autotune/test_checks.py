"""`autotune` never serves a config that is wrong, and never takes a right one for wrong."""

from concurrent.futures import wait

import pytest
import torch
import triton
from user_kernels import add_into, configs, grid, lower_triangle, positions, scale, total_of, tripled

import blocktune
from blocktune import SearchError, autotune
from blocktune.configs import tables
from blocktune.kernels.checking import Reference
from blocktune.tuner.autotune import vote

N = 100


def vector(device, size=N):
    return torch.randn(size, generator=torch.Generator().manual_seed(size)).to(device)


def failures(op="scale"):
    trials = blocktune.results.load(op=op)
    return {row.FAULT: (row.status, row.detail) for row in trials.itertuples() if row.status != "ok"}


@pytest.mark.parametrize("reference", [tripled, None])
def test_each_planted_fault_is_that_trials_result_and_a_right_config_wins(reference, device):
    expected = {
        "one element": ("wrong_answer", "in out, 1 of 100 elements are wrong; at [7]"),
        "out of bounds": ("wrong_answer", "it writes out of bounds, beside out"),
        "changes the input": ("wrong_answer", "it changes x, which most configs leave as it is"),
        "endless": ("timeout", "no answer in 8 s"),
        "crash": ("crash", ""),
        "compile error": ("compile_error", "this config is not supported"),
    }
    if not reference:  # The wait is the same with either.
        del expected["endless"]
    kernel = autotune(configs(*expected), ["n"], reference=reference, timeout=8)(scale)
    x, room = vector(device), torch.zeros(N + 1, device=device)
    kernel[grid](x, room[:N], N)

    assert torch.equal(x, vector(device))
    assert torch.equal(room, torch.cat([3 * x, x.new_zeros(1)]))
    assert "FAULT" not in kernel.best_config.kwargs
    found = failures()
    assert found.keys() == expected.keys()
    for fault, (status, detail) in expected.items():
        assert found[fault][0] == status
        assert detail in found[fault][1]


@pytest.mark.parametrize("reference", [tripled, None])
def test_a_skipped_element_is_caught_in_an_output_that_held_the_answer_already(reference, device):
    x = vector(device)
    autotune(configs("skips one", blocks=[64]), ["n"], reference=reference)(scale)[grid](x, 3 * x, N)
    assert "1 of 100 elements are wrong; at [7] it is nan" in failures()["skips one"][1]


def test_uninitialized_memory_around_the_result_hides_no_wrong_element(device):
    out = torch.full((2 * N,), 3e30, device=device) * torch.rand(2 * N, device=device)
    autotune(configs("one element"), ["n"])(scale)[grid](vector(device), out, N)
    assert list(failures()) == ["one element"]


def test_values_that_mask_elements_hide_no_wrong_element():
    scores = vector("cpu").masked_fill(torch.arange(N) > 20, -1e9)
    reference = Reference.close_to(scores, torch.float32)
    assert reference.mismatch(scores * (1 + 1e-6)) is None
    assert reference.mismatch(scores + (torch.arange(N) == 7) / 100).startswith("1 of 100 elements are wrong")


def test_a_kernel_that_accumulates_is_checked_on_the_callers_values_and_launched_once(device):
    x, total = vector(device), torch.ones(N, device=device)
    autotune(configs("overwrites"), ["n"])(add_into)[grid](x, total, N)
    assert torch.equal(total, x + 1)
    assert list(failures("add_into")) == ["overwrites"]


def test_a_config_that_overwrites_zeros_does_not_make_the_accumulating_ones_look_wrong(device):
    x, total = vector(device), torch.zeros(N, device=device)
    autotune(configs("overwrites"), ["n"])(add_into)[grid](x, total, N)
    assert set(blocktune.results.load(op="add_into").query("FAULT != 'overwrites'").status) == {"ok"}


def test_arguments_that_share_memory_still_do_in_the_workers(device):
    room = vector(device, 2 * N + 1)
    before = room.clone()
    kernel = autotune(configs(blocks=[64, 128]), ["n"], reference=tripled)(scale)
    kernel[grid](room[1 : N + 1], room[1 : N + 1], N)
    assert torch.equal(room, torch.cat([before[:1], 3 * before[1 : N + 1], before[N + 1 :]]))


@pytest.mark.parametrize(
    ("faults", "blocks", "reference", "message"),
    [
        (["one element"], [], tripled, r"No config passed.* in out, 1 of 100 elements are wrong; at \[7\]"),
        (["compile error"], [], None, "No config passed.*this config is not supported"),
        (["one element"], [64], None, r"no result has a majority.* 1 of 100 elements are wrong; at \[7\]"),
    ],
)
def test_with_no_right_config_the_error_gives_the_cause_and_nothing_is_launched(faults, blocks, reference, message):
    out = torch.zeros(N)
    with pytest.raises(SearchError, match=message):
        autotune(configs(*faults, blocks=blocks), ["n"], reference=reference)(scale)[grid](vector("cpu"), out, N)
    assert not out.any()


def test_the_tolerance_can_be_set():
    def tune(**tolerance):
        autotune(configs("one element", blocks=[]), ["n"], reference=tripled, **tolerance)(scale)[grid](x, 0 * x, N)

    x = vector("cpu")
    tune(atol=0.3)
    with pytest.raises(SearchError):  # The winner at the wider tolerance is not served.
        tune(atol=0.2)


def test_a_reference_that_is_added_later_is_applied():
    x, wrong = vector("cpu"), configs("one element", blocks=[])
    autotune(wrong, ["n"])(scale)[grid](x, 0 * x, N)
    with pytest.raises(SearchError):
        autotune(wrong, ["n"], reference=tripled)(scale)[grid](x, 0 * x, N)


def test_an_argument_that_depends_on_the_config_is_refused_until_it_is_listed_as_scratch(device):
    def launch(**options):
        total = torch.zeros(1, device=device)
        autotune(configs(), ["n"], **options)(total_of)[grid](x, torch.zeros(4, device=device), total, N)
        return total

    x = vector(device)
    with pytest.raises(SearchError, match="if what partial holds may depend on the config, list it in scratch"):
        launch()
    torch.testing.assert_close(launch(scratch=["partial"]), x.sum()[None])
    torch.testing.assert_close(launch(reference=lambda args: {"total": args["x"].sum()[None]}), x.sum()[None])


def test_in_a_long_list_the_vote_goes_on_until_the_majority_is_clear():
    faulty = [triton.Config({"BLOCK": 128, "FAULT": "one element"}, maxnreg=64 + at) for at in range(13)]
    right = [triton.Config({"BLOCK": 128}, maxnreg=64 + at) for at in range(20)]
    x, out = vector("cpu"), torch.zeros(N)
    autotune(faulty + right, ["n"])(scale)[grid](x, out, N)
    assert torch.equal(out, 3 * x)
    assert blocktune.results.load(op="scale").status.value_counts().to_dict() == {"ok": 20, "wrong_answer": 13}


def test_a_call_with_an_empty_grid_stores_no_config():
    kernel = autotune(configs("one element"), [])(scale)
    kernel[grid](torch.zeros(0), torch.zeros(0), 0)
    assert not kernel.cache
    assert blocktune.results.load(op="scale").empty


def test_if_the_vote_gives_up_no_later_config_passes_unchecked(monkeypatch):
    monkeypatch.setattr(vote, "SHORT_LIST", 1)
    monkeypatch.setattr(vote, "MAX_FAILURES", 1)
    monkeypatch.setattr(vote, "wait", lambda builds, return_when: wait(builds))  # so that they run in order
    with pytest.raises(SearchError, match="out of bounds"):
        autotune(configs("out of bounds", "one element", blocks=[]))(scale)[grid](vector("cpu"), torch.zeros(N), N)


def test_configs_that_leave_out_different_tiles_of_a_zeroed_output_all_pass(device):
    x, out = vector(device, 1024).view(32, 32), torch.zeros(32, 32, device=device)
    autotune(space={"BLOCK": [8, 16, 32]})(lower_triangle)[lambda args: (32 // args["BLOCK"],)](x, out)
    assert torch.equal(out, x.tril())
    assert blocktune.results.load(op="lower_triangle").status.tolist() == ["ok"] * 3


@pytest.mark.parametrize(("fault", "sign"), [("off by one", 1), ("skips one", -1)])
def test_integers_are_exact_whatever_rtol_and_must_be_written_even_where_they_are_zero(fault, sign, device, caplog):
    x, out = torch.full((N,), float(sign), device=device), torch.zeros(N, dtype=torch.int32, device=device)
    autotune(configs(fault), rtol=0.02)(positions)[grid](x, out, N)
    assert list(failures("positions")) == [fault]
    assert "1 of the 4 configs tried gave a wrong result" in caplog.text


def test_configs_that_read_out_of_bounds_do_not_outvote_a_right_one():
    faulty = [triton.Config({"BLOCK": block, "FAULT": "reads out of bounds"}) for block in (64, 128)]
    with pytest.raises(SearchError, match="no result has a majority"):
        autotune(faulty + configs(blocks=[64]))(positions)[grid](torch.ones(N), torch.zeros(N, dtype=torch.int32), N)


def test_of_two_configs_that_meet_the_reference_the_one_that_changes_an_input_loses():
    autotune(configs("changes the input", blocks=[64]), reference=tripled)(scale)[grid](vector("cpu"), torch.ones(N), N)
    assert list(failures()) == ["changes the input"]


def test_a_librarys_entry_that_met_no_reference_is_not_served_once_there_is_one(home, monkeypatch):
    x, wrong = vector("cpu"), configs("one element", blocks=[])
    autotune(wrong)(scale)[grid](x, 0 * x, N)
    monkeypatch.setattr(tables, "_added", {})
    monkeypatch.setenv("BLOCKTUNE_HOME", str(home / "of a user"))
    blocktune.add_tables(home)
    try:
        with pytest.raises(SearchError):
            autotune(wrong, reference=tripled)(scale)[grid](x, 0 * x, N)
    finally:
        tables._added_records.cache_clear()
