"""The limits that hold for all YAML."""

from importlib.resources import files

import pytest
import yaml

from blocktune import InputError
from blocktune.spaces import yaml_file
from blocktune.spaces.yaml_file import events, load_as_text, load_nodes, load_table

NESTED_ALIASES = "a0: &a0 [1]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]\n" for i in range(12))


@pytest.mark.parametrize("read", [load_table, load_as_text, load_nodes, lambda text: list(events(text))])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param(NESTED_ALIASES, "aliases expand to over", id="nested aliases"),
        pytest.param(f"- &a {'x' * 100_000}\n" + "- *a\n" * 50, "aliases expand to over", id="long alias"),
        pytest.param("- " * 100_000, "nested over 20 deep", id="deep"),
        ("&a {<<: *a}", "aliases expand to over"),
        ("a: [1]\nb: {a: a, c: a}\na: 2", "line 3 repeats the key a"),
        ("a: [1", "not YAML: .* line 2"),
    ],
)
def test_every_reader_has_the_same_limits(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_table_has_a_limit_on_its_values(monkeypatch):
    monkeypatch.setattr(yaml_file, "MAX_TABLE_VALUES", 100)
    with pytest.raises(InputError, match="over 100 keys and values"):
        load_table(str([1] * 100))


@pytest.mark.parametrize("content", [b"a: 2020-13-45", b"a: !!bool maybe", b"a: \xff", b"!!python/name:os.getcwd ''"])
def test_a_value_that_cannot_be_built_is_bad_input(content):
    with pytest.raises(InputError, match="not YAML"):
        load_table(content)


def test_a_table_has_the_types_of_yaml():
    table = (files("blocktune.configs") / "shipped" / "nvidia-h200" / "nvfp4.yaml").read_bytes()
    for content in (table, "a: &a {b: '1', c: 1, d: 1.0, e: true, f: ~}\ng: {<<: *a, c: 2}"):
        assert repr(load_table(content)) == repr(yaml.safe_load(content))
