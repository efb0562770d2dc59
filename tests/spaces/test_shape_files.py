"""Lists of shapes, as people and other tools save them."""

import csv
import io
import re

import pytest
from helpers import record, run_cli
from hypothesis import given
from hypothesis import strategies as st

from blocktune import Config, InputError
from blocktune.kernels.gemm.problem import Problem
from blocktune.results.exchange.writer import export_text
from blocktune.spaces.text_file import read_text
from blocktune.spaces.values import escaped, positive_number, whole_number
from blocktune.spaces.workloads.files import read_shape_file
from blocktune.spaces.workloads.request import requested_problems
from blocktune.spaces.workloads.shapes import MAX_SHAPES, Workload

SHAPES = [(16, 1536, 7168), (32, 576, 512)]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="shapes.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def shapes_in(path):
    return [workload.shape for workload in read_shape_file(path)]


@pytest.mark.parametrize(
    "text",
    [
        "M,N,K\n16, 1536, 7168\n\n32, 576, 512",
        " k , m , n \r\n7168,16,1536\r\n512,32,576\r\n,,\r\n",
        "m,n,k\r16,1536,7168\r32,576,512\r",
        "sep=;\nM;N;K;us\n16;1536;7168;4,5\n32;576;512;1,25\n",
        "note\tm\tn\tk\n\t16\t1536\t7168\na, b\t32\t576\t512\n",
        "M    N     K\n16   1536  7168\n32   576   512\n",
        "| m | n | k |\n|---|---|--:|\n| 16 | 1536 | 7168 |\n| 32 | 576 | 512 |\n",
        'Our M N K sizes, "final\nShape\n\nM (tokens),N,K\n16,1536,7168\nDecode,,\n32,576,512\nFrom the May run\n',
        "# m,n,k\n16,1536,7168\n# 1,2,3\n32,576,512\n16,1536,7168\n",
        'm,n,k,note\n16.0,"1,536" ,7 168,"two\nlines"\n3.200e+01,576,512,\n',
        "```csv\nlayer,m,n,k\na,16,1536,7168\nb,32,576,512\nTotal,48,2112,7680\n```\n",
        "m,n,k\n16,1536,7168\nK,N,M\n512,576,32\n",
        'shape,us\n16x1536x7168,3\n"32,576,512",4\n',
        "16,1536,7168\n32x576x512  # small\n",
        "# 1,2,3\nlayer,m,n,k,count\n# old,1,2,3,4\na,16,1536,7168,1\nb,32,576,512,100\n",
        "m,n,k\n#1,2,3\n16,1536,7168\n#decode\n32,576,512\n",
    ],
)
def test_csv_as_people_save_it(saved, text):
    assert shapes_in(saved(text)) == SHAPES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(saved, encoding):
    file = saved("Layer,m,n,k\ngröße,1,2,4\n", encoding=encoding)
    assert read_shape_file(file) == [Workload("größe", (1, 2, 4))]


@given(
    st.text(st.characters(categories=["Lo", "Ll"], min_codepoint=0xC0, max_codepoint=0x9FFF), min_size=1, max_size=6)
)
def test_valid_utf_8_is_never_taken_for_windows_1252(tmp_path_factory, name):
    path, text = tmp_path_factory.getbasetemp() / "names.csv", f"layer,m,n,k\nqkv,1,2,4\n{name},1,2,4\n"
    path.write_text(text, encoding="utf-8")
    assert read_text(path, "shape file") == text


@pytest.mark.parametrize(
    "text",
    [
        "- 16,1536,7168\n- 32x576x512\n",
        "shapes: [16x1536x7168]\ntags: [a, b]\nprefill: [32x576x512]\n",
        "shape: 16x1536x7168\nshapes: [32x576x512]\n",
        "- [16, 1536, 7168]\n- [032, 576, 512]\n",
        "title: mine\nShapes:\n  - {K: 7168, M: 16, N: 1536, us: 4.5}\n  - shape: [32, 576, 512]\n",
        "qkv:\xa0[16, 1536, 7168]\no: {m: 32, n: 576, k: '512'}\n",
        "- &first {m: 16, n: 1536, k: 7_168}\n- {<<: *first}\n---\n- 32,576,512\n---\n",
    ],
)
def test_yaml_as_people_write_it(saved, text):
    assert shapes_in(saved(text, "shapes.YML")) == SHAPES


def test_yaml_settings_hold_for_what_is_nested_and_lists_of_sizes_are_crossed(saved):
    text = "dtype: bf8\nshapes:\n  qkv: {m: [1, 2], n: 8, k: 16}\n  o: {shape: 4x8x16, dtype: mxfp4, exact: yes}\n"
    assert read_shape_file(saved(text, "shapes.yaml")) == [
        Workload("qkv", (1, 8, 16), {"dtype": "bf8"}),
        Workload("qkv", (2, 8, 16), {"dtype": "bf8"}),
        Workload("o", (4, 8, 16), {"dtype": "mxfp4", "exact": True}),
    ]


def test_of_the_columns_of_aiter_only_the_batch_and_the_bias_are_settings(saved, caplog):
    header = "cu_num,M,N,K,bias,dtype,outdtype,q_dtype_w,splitK,kernelName\n"
    row = "304,8,64,128,False,torch.bfloat16,torch.float16,torch.int8,2,some_1x128x128\n"
    assert read_shape_file(saved(header + row)) == [Workload("", (8, 64, 128), {"bias": False})]
    assert read_shape_file(saved("B,M,N,K\n16,8,64,128\n")) == [Workload("", (8, 64, 128), {"batch": 16})]
    assert not caplog.messages


def test_other_columns_are_named_in_one_warning(saved, caplog):
    assert shapes_in(saved("type,m,n,k,calls\ndecode,16,1536,7168,3\nprefill,32,576,512,4\n")) == SHAPES
    [warning] = caplog.messages
    assert warning.endswith("are ignored: type, calls.")


@pytest.mark.parametrize("format", ["csv", "yaml"])
def test_an_export_loads_as_the_same_problems(saved, format, caplog):
    problems = [
        Problem.create(
            8, 64, 128, "bf8", batch=3, quant="b", group_n=1, group_k=64, fnuz=True, layout="cc", exact=True
        ),
        Problem.create(8, 64, 128, "bf16xnvfp4", out_dtype="fp16", prepared=True),
    ]
    text = export_text([record(problem, Config()) for problem in problems], format)
    assert requested_problems(saved(text, f"best.{format}"), None, None) == problems
    assert not caplog.messages


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", "there are no shapes"),
        ("a.csv", "m,n,k\n", "there are no shapes"),
        ("a.csv", "n,k\n1,2\n", "no header names the columns m, n and k, and line 1 is 'n,k'"),
        ("a.csv", "m,n,k,M\n1,2,3,4\n", "line 1 has 2 columns named m"),
        ("a.csv", "title\n\nm,n,k\n1,2,big\n", "line 4, k is 'big'"),
        ("a.csv", "m,n,k\n1,,3\n", "line 2, n is missing"),
        ("a.csv", "m,n,k\n1,2\n", "line 2, k is missing"),
        ("a.csv", "m,n,k\n1;2;3\n", "line 2, m is '1;2;3'"),
        ("a.csv", "m,n,k\n-1,2,3\n", "line 2, m is -1"),
        ("a.csv", "m,n,k\n1.5,2,3\n", "line 2, m is '1.5'"),
        ("a.csv", "m;n;k\n1.024;2;3\n", "m is '1.024', which may be a decimal or thousands"),
        ("a.csv", "m,n,k\n1.02E+03,2,3\n", "m is '1.02E+03'"),
        ("a.csv", "m,n,k\n1,024,2,3\n", "line 2 has 4 values"),
        ("a.csv", 'm,n,k,note\n1,2,3,"open\n4,5,6,\n', "line 2 is not CSV"),
        ("a.csv", "m,n,k,dtype\n1,2,3,int8\n", "line 2, dtype is 'int8'"),
        ("a.csv", "m,n,k,exact\n1,2,3,maybe\n", "line 2, exact is 'maybe'"),
        ("a.csv", "m,n,k,group_k\n1,2,3,7\n", "line 2, group_k for fp8 is 7"),
        ("a.csv", "m,n,k,data_type\n1,2,4,MXFP4\n", "data_type is 'mxfp4' but is no setting, expected the name dtype"),
        ("a.csv", "m,n,k,precision\n1,2,4,bf8\n", "precision is 'bf8' but is no setting"),
        ("a.csv", "m,n,k,groupk\n1,2,4,64\n", "expected the name group_k"),
        ("a.csv", "B,m,n,k,batch\n2,1,2,4,3\n", "B is 2 and batch is 3"),
        ("a.csv", "m,n,k,shape\n1,2,4,1x2x8\n", "expected them to agree"),
        ("a.csv", "layer,m,n,k\n#1 qkv,1,2,4\n", "line 2 starts with '#1 qkv', which may be a comment"),
        ("a.csv", "m,n,k\n#REF!,2,4\n", "line 2 starts with '#REF!'"),
        ("a.csv", "1x2x4\nm,n,k\n2,2,4\n", "line 1 has a shape above the header"),
        ("a.csv", "layer;m;n;k\no;1;2;4\nm,n,k\n2,2,4\n", "line 2 has a shape above the header"),
        ("a.csv", "m,n,k,note\n16,7,168,512\n", "line 2 has 7,168, which may be one number"),
        ("a.csv", "m,n,k,count\n4,096,2048,512\n", "line 2 has 4,096, which may be one number"),
        ("a.yaml", "m: 1\nn: 2\nk: 4\ndown: {m: 2, n: 4, k: 2}", "both sizes and shapes under down"),
        ("a.yaml", "- {m: 1, n: 2, k: 4, prepard: true}", "expected the name prepared"),
        ("a.yaml", "dtype: fp8\nshapes: [{shape: 1x2x4, dtyp: mxfp4}]", "line 2, dtyp is 'mxfp4'"),
        ("a.yaml", "Out Type: fp16\nshapes: [1x2x4]", "expected the name out_dtype"),
        ("a.yaml", "- [1, 2", "is not YAML"),
        ("a.yaml", "- 1,2,3\n- [1, 2]", "line 2, the shape is '1,2'"),
        ("a.yaml", "- {m: 1, n: 2}", "line 1, k is missing"),
        ("a.yaml", "m: 1\nn: 2\nk: 3\nM: 4", "line 4 repeats the key M"),
        ("a.yaml", "m: 1\nshapes: [1x2x3]", "both sizes and shapes"),
        ("a.yaml", "- {shape: 1x2x3, dtype: [fp8, bf8]}", "several values for dtype"),
        ("a.yaml", "- !!python/name:os.getcwd ''", "the shape is ''"),
        ("a.yaml", "&loop [*loop]", "the aliases expand to over"),
        pytest.param("a.yaml", "- " * 100_000, "nested over 20 deep", id="deep"),
        pytest.param("a.csv", "m,n,k\n" + "1,2,3\n" * (MAX_SHAPES + 1), "over 50,000 shapes", id="long"),
        pytest.param("a.yaml", "".join(f"{size}: {[*range(999)]}\n" for size in "mnk"), "over 50,000", id="crossed"),
        pytest.param("a.csv", " " * (2**24 + 1), "larger than 16 MiB", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_value(saved, name, text, message):
    with pytest.raises(InputError) as refusal:
        requested_problems(saved(text, name), None, None)
    assert message in str(refusal.value)
    assert name in str(refusal.value)


def test_files_and_typed_shapes_combine(saved):
    file = saved("m,n,k\n1,2,4\n8,8,8\n", "no suffix")
    problems = requested_problems(["8x8x8", file, str(file), (2, 2, 2)], "bf8", None)
    assert problems == [Problem.create(*shape, "bf8") for shape in ((8, 8, 8), (1, 2, 4), (2, 2, 2))]
    with pytest.raises(InputError, match=r"Cannot read the shape file absent\.csv"):
        requested_problems("absent.csv", None, None)


def test_a_flag_fills_what_the_file_leaves_open_and_may_not_contradict_it(saved):
    file = saved("m,n,k,Group K,dtype\n1,2,4,64,BF8\n2,2,4,,\n")
    assert requested_problems(file, "bf8", None, batch=2) == [
        Problem.create(1, 2, 4, "bf8", group_k=64, batch=2),
        Problem.create(2, 2, 4, "bf8", batch=2),
    ]
    with pytest.raises(InputError, match="line 2, group_k is 64, expected 32 as given"):
        requested_problems(file, None, None, group_k=32)
    with pytest.raises(InputError, match="line 2, dtype is 'bf8', expected 'fp8' for the task fp8_mm"):
        requested_problems(file, None, "fp8_mm")


def test_a_name_with_an_apostrophe_of_its_own_reads_back(saved):
    file = saved("layer,m,n,k\n''=a,1,2,4\n'b,2,2,4\n")
    assert [workload.layer for workload in read_shape_file(file)] == ["'=a", "'b"]
    assert read_shape_file(saved(run_cli("shapes", "--shapes", file).stdout, "again.csv")) == read_shape_file(file)


def test_the_printed_list_is_inert_in_a_spreadsheet_and_reads_back(saved):
    file = saved("'=1+1': 1x2x4\n'#2, \"größe\"': {shape: 2x2x4, dtype: nvfp4, exact: true}\n", "shapes.yaml")
    printed = run_cli("shapes", "--shapes", file).stdout
    assert [row["layer"] for row in csv.DictReader(io.StringIO(printed))] == ["'=1+1", '\'#2, "größe"']
    assert read_shape_file(saved(printed)) == read_shape_file(file)


@given(st.text(st.sampled_from("'\"=-#,;| \t\r\n\x1b\x9b\xa0\\1é"), max_size=8))
def test_any_name_is_inert_and_reads_back(tmp_path_factory, name):
    assert not re.search(r"""(^|[;\n])["\s]*[-=]|[\t\r\x1b\x9b]""", escaped(name))
    path = tmp_path_factory.getbasetemp() / "inert.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([["layer", *"mnk"], [escaped(name), 1, 2, 4]])
    assert read_shape_file(path) == [Workload(name, (1, 2, 4))]


@pytest.mark.parametrize("cell", ["12345", "12,345.0", "12.345,00", "12 345", "12’345", "1.2345e+04", "'12345"])
def test_sizes_and_times_have_the_same_spellings(cell):
    assert (whole_number("m", cell), positive_number("us", cell)) == (12345, 12345.0)
