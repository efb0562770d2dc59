"""Converts a tiny model of every causal-LM architecture in transformers, runs it, saves it and loads it again.

    PYTHONPATH=tests/support python tests/benchmarks/architectures.py [--kernels] [MODEL_TYPE ...]

A model is right if its logits are those of the unconverted model with torch's product of the dequantized operands in
each converted layer, and if the saved folder loads as the dequantized weights. torch also stands in for the kernels,
which the test suite checks, unless `--kernels` runs them in Triton's interpreter. It exits 1 if any model is wrong.
"""

import argparse
import logging
import sys
import warnings
from collections import Counter

import transformers
from tiny_models import CannotBuild, CannotLoad, check_architecture
from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("kinds", nargs="*", default=list(MODEL_FOR_CAUSAL_LM_MAPPING_NAMES), metavar="MODEL_TYPE")
parser.add_argument("--kernels", action="store_true")
options = parser.parse_args()
warnings.simplefilter("ignore")
logging.disable(logging.ERROR)
transformers.logging.disable_progress_bar()

counts = Counter()
for kind in options.kinds:
    try:
        report = check_architecture(kind, kernels=options.kernels)
    except CannotBuild as error:
        outcome, detail = "could not be built", str(error)
    except CannotLoad as error:
        outcome, detail = "right, but transformers refuses its FP8 checkpoint", str(error)
    except Exception as error:
        outcome, detail = "wrong", repr(error)
    else:
        read = sorted({name.rpartition(".")[2] for name, why in report.left_alone.items() if "reads its" in why})
        outcome = "right" if report.converted else "had no layer to convert"
        fused = sorted({"+".join(name.rpartition(".")[2] for name in group) for group in report.fused})
        detail = f"{len(report.converted)} layers" + f"; fused {', '.join(fused)}" * bool(fused)
        detail += f"; its code reads {', '.join(read)}" * bool(read)
    counts[outcome] += 1
    print(f"{kind}: {outcome}: {' '.join(detail.split())[:200]}", flush=True)
print(f"transformers {transformers.__version__}, {len(options.kinds)} architectures:", dict(counts))
sys.exit(counts["wrong"] > 0)
