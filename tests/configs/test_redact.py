"""Error messages lose their paths, and nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blocktune.configs.redact import without_paths


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ('File "/home/ann/.venv/lib/site-packages/triton/compiler.py", line 3', 'File "compiler.py", line 3'),
        ("/home/ann/kernels/portable.py:12:0: error: no layout", "portable.py:12:0: error: no layout"),
        ('loc("/home/ann/k/tiles.py":7:4): error', 'loc("tiles.py":7:4): error'),
        ("/opt/bin/ptxas -v /tmp/tmp8x.ptx -o /tmp/tmp8x.ptx.o failed", "<path> -v tmp8x.ptx -o tmp8x.ptx.o failed"),
        ("Permission denied: '/home/ann.lee'", "Permission denied: '<path>'"),
        ("No such file: '/home/Ann Lee/secret plan'", "No such file: '<path>'"),
        ("cannot open /home/Ann van Lee/.triton/cache/AB/k.cubin now", "cannot open k.cubin now"),
        ("cannot open /home/o'neil/café/k.cubin", "cannot open k.cubin"),
        ("it is in /home/ann.", "it is in <path>."),
        ("['gcc', '-I/home/ann/include', '-L/home/ann/lib']", "['gcc', '-I<path>', '-L<path>']"),
        ("PATH=/home/ann/bin:/usr/bin, ~/work/x.py, file:///home/ann", "PATH=<path>:<path>, x.py, file://<path>"),
        ("at /home/a ... nn/.cache/k.so: bad", "at k.so: bad"),
        ("a long mess ... me/ann/.cache/k.so: bad", "a long mess ... k.so: bad"),
    ],
)
def test_a_path_leaves_at_most_its_files_name(message, expected):
    assert without_paths(message) == expected


@pytest.mark.parametrize(
    "message",
    ["3/4 are wrong at 9 GB/s", "x = a / b + (m + 1)/2 + k //2 + s[0]/t", "see https://pytorch.org/docs/a.html", "/"],
)
def test_other_slashes_stay(message):
    assert without_paths(message) == message


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"/ '\"~.:a()", "/b", "k.py", " ... ", "-I", "file://"]), max_size=12).map("".join))
def test_a_second_pass_changes_nothing(message):
    assert without_paths(without_paths(message)) == without_paths(message)
