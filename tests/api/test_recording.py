"""BLOCKTUNE_RECORD, on files that exist already."""

import gzip

import pytest

from blocktune._gemm.recording import record
from blocktune.kernels.gemm.problem import PROBLEM_FIELDS, Problem
from blocktune.spaces.workloads.request import requested_problems

USUAL, EXACT = Problem.create(4, 8, 128), Problem.create(5, 8, 128, exact=True)


@pytest.fixture
def recorded(tmp_path, monkeypatch):
    def run(content, *problems, name="shapes.csv"):
        (tmp_path / name).write_bytes(content)
        monkeypatch.setenv("BLOCKTUNE_RECORD", str(tmp_path / name))
        for problem in problems:
            record(problem)
        return tmp_path / name

    return run


@pytest.mark.parametrize(
    ("before", "added"),
    [
        (b"layer,m,n,k\nqkv,1,2,4\n", b",4,8,128\n"),
        (b"m,n,k\n1,2,4", b"\n4,8,128\n"),
        (b"\xef\xbb\xbfMine\r\nK;N;M;dtype;note\r\n4;2;1;;\r\n", b"128;8;4;fp8;\r\n"),
        (b"layer\tB\tshape\ngr\xf6\xdfe\t1\t1x2x4\n", b"\t1\t4x8x128\n"),
        (b"m,n,k\n1,2,4\nn,k,m\n", b"8,128,4\n"),
        (b"| m | n | k |\n| 1 | 2 | 4 |\n", b"|4|8|128|\n"),
        (b"1x2x4\n", b"4,8,128\n"),
    ],
)
def test_a_row_follows_the_header_the_delimiter_and_the_last_line(recorded, before, added):
    path = recorded(before, USUAL)
    assert path.read_bytes() == before + added
    assert requested_problems(path, None, None) == [Problem.create(1, 2, 4), USUAL]


def test_a_header_from_before_a_setting_existed_takes_only_what_it_can_state(recorded, caplog):
    header = ",".join(name for name in PROBLEM_FIELDS if name != "exact")
    assert requested_problems(recorded(f"{header}\n".encode(), EXACT, USUAL), None, None) == [USUAL]
    [warning] = caplog.messages
    assert "no column exact" in warning


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "m,n,k\n1,2,4\n".encode("utf-16")),
        ("a.csv.gz", gzip.compress(b"m,n,k\n1,2,4\n", mtime=0)),
        ("a.csv", b'm,n,k,note\n1,2,4,\n1,2,4,"open\n'),
        ("a.csv", b"m,n,k,tile_m,us\n1,2,4,64,7.5\n"),
        ("a.yaml", b"- 1x2x4\n"),
        ("serve.py", b"import blocktune\n"),
    ],
)
def test_a_file_that_cannot_take_a_row_is_untouched(recorded, caplog, name, content):
    assert recorded(content, USUAL, EXACT, name=name).read_bytes() == content
    assert len(caplog.messages) == 1


def test_a_file_from_before_the_epilogues_gets_the_plain_product(tmp_path, monkeypatch):
    (path := tmp_path / "shapes.csv").write_text("m,n,k\n")
    monkeypatch.setenv("BLOCKTUNE_RECORD", str(path))
    record(Problem.create(4, 64, 256, float_input=True, bias=True))
    assert path.read_text() == "m,n,k\n4,64,256\n"
