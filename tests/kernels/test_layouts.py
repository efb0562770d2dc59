"""Each layout puts every byte at the offset that its owner documents, and comes back."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from blocktune import InputError, layouts
from blocktune.kernels.formats import E2M1
from blocktune.kernels.layouts import from_fragments, from_panels, to_fragments, to_panels
from blocktune.kernels.quantization.reference import decode


def bytes_and_places(rows, columns):
    plain = torch.randint(256, (rows, columns), dtype=torch.uint8, generator=torch.Generator().manual_seed(rows))
    return plain, torch.arange(rows)[:, None], torch.arange(columns)[None, :]


@given(st.integers(1, 300), st.integers(1, 20))
def test_blocked_scales(rows, columns):
    plain, r, c = bytes_and_places(rows, columns)
    blocked = layouts.to_blocked_scales(plain)
    offsets = (r // 128 * -(-columns // 4) + c // 4) * 512 + r % 32 * 16 + r % 128 // 32 * 4 + c % 4
    assert torch.equal(blocked[offsets], plain)
    assert torch.equal(layouts.from_blocked_scales(blocked, rows, columns), plain)


@given(st.integers(1, 5), st.integers(1, 5))
def test_aiter_weights(row_blocks, k_blocks):
    plain, n, j = bytes_and_places(16 * row_blocks, 32 * k_blocks)
    shuffled = layouts.to_aiter_weights(plain)
    offsets = n // 16 * k_blocks * 512 + j // 32 * 512 + j % 32 // 16 * 256 + n % 16 * 16 + j % 16
    assert torch.equal(shuffled.flatten()[offsets], plain)
    assert torch.equal(layouts.from_aiter_weights(shuffled), plain)


@given(st.integers(1, 600), st.integers(1, 30))
def test_aiter_scales(rows, columns):
    plain, r, c = bytes_and_places(rows, columns)
    shuffled = layouts.to_aiter_scales(plain)
    offsets = r // 32 * -(-columns // 8) * 256 + c // 8 * 256 + c % 4 * 64 + r % 16 * 4 + c % 8 // 4 * 2 + r % 32 // 16
    assert torch.equal(shuffled.flatten()[offsets], plain)
    with_garbage = torch.full((shuffled.numel(),), 0xFF, dtype=torch.uint8).index_put((offsets,), plain)
    assert torch.equal(layouts.from_aiter_scales(with_garbage.view(shuffled.shape), rows, columns), plain)


@given(st.integers(1, 70), st.integers(1, 400))
def test_our_panels(rows, columns):
    plain, n, j = bytes_and_places(rows, columns)
    panels = to_panels(plain)
    assert torch.equal(panels[j // 128, n, j % 128], plain)
    assert torch.equal(from_panels(panels, columns), plain)


@given(st.integers(1, 20), st.integers(1, 9))
def test_our_fragments_give_each_thread_its_pairs_of_bf16(rows, chunks):
    plain, _, _ = bytes_and_places(rows, 16 * chunks)
    fragments = to_fragments(plain)
    assert torch.equal(from_fragments(fragments), plain)

    word = fragments.view(torch.int32).view(rows, chunks, 1, 4)
    last = word << 1 & -0x7FFF8000 | word >> 3 & 0x01800180 | word >> 7 & 0x00400040
    placed = torch.cat([*(word << shift & -0x7E3F7E40 for shift in (0, 3, 6)), last], 2)
    assert torch.equal(placed.view(torch.bfloat16).float().view(rows, -1) * 2.0**126, decode(plain, E2M1))


def test_a_batch_and_a_float8_type_are_kept():
    scales = torch.rand((2, 130, 6)).to(torch.float8_e4m3fn)
    back = layouts.from_blocked_scales(layouts.to_blocked_scales(scales), 130, 6)
    assert back.dtype == scales.dtype
    assert torch.equal(back.float(), scales.float())


def test_wrong_sizes_are_named():
    with pytest.raises(InputError, match=r"are 100 values of torch\.uint8, expected 512"):
        layouts.from_blocked_scales(torch.zeros(100, dtype=torch.uint8), 5, 3)
    with pytest.raises(InputError, match="multiples of 16 rows and 32 bytes"):
        layouts.to_aiter_weights(torch.zeros((10, 32), dtype=torch.uint8))
