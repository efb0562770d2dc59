"""Removes a machine's paths from error messages, since they name its users and their projects."""

import re

_SOURCE_FILE = r"[\w.+-]+\.(?:py|c|cc|cpp|h|cu|so|o|ptx|cubin|hsaco|ttir|ttgir|llir|mlir|json|log)\b(?![./-]\w)"
_PART = r"""(?:[^\s'"`:,;()\[\]<>]|(?<=\w)'(?=\w)|\(\w+\))"""
_PATH = re.compile(
    rf"""
    (?<=(['"`])) ~?/\w[^'"`:]* (?=\1)                    # in quotes, with any spaces
    | (?: (?: (?<![\w/.)\]>]) | (?<=-[ILo]) | (?<=file://) ) ~?/(?=[\w.])(?!\w+>)
        | (?<=\ \.\.\.\ ) (?={_PART}*/[\w.]) )           # the end of one, in a message that has lost its middle
      {_PART}*
      (?: (?:\ [^\s/'"`:,;]+){{1,3}} /(?=[\w.]+[/.]) {_PART}* )*   # folders with spaces in their names
    """,
    re.VERBOSE,
)


def without_paths(text: str) -> str:
    """Replaces each absolute path by the name of its source file or binary, or else by `<path>`.

    The result is the same on every machine, and a second call changes nothing.
    """
    return _PATH.sub(_stand_in, text) if "/" in text else text


def _stand_in(path: re.Match[str]) -> str:
    name = path[0].rpartition("/")[2]
    return name if re.match(_SOURCE_FILE, name) else "<path>" + "." * name.endswith(".")
