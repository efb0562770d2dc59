import sys

from blocktune.cli import main

# `python -m` puts the current folder first, where a folder named kernels would hide the package that transformers uses.
if not sys.flags.safe_path:
    sys.path.append(sys.path.pop(0))
main()
