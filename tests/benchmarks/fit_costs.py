"""Fits one pipeline's constants of the cost model to landscapes, and prints them for its `cost_model.py`.

python tests/benchmarks/fit_costs.py PIPELINE LANDSCAPE...
python tests/benchmarks/fit_costs.py specialized grouped_gemm    # from the trials in the home
"""

import math
import sys
from unittest.mock import patch

import numpy as np
from scipy.optimize import least_squares

from blocktune.kernels.gemm.cost_model import Costs
from blocktune.tuner.learn import read_times

# In log time. A timing counts for less from this far behind its problem's best, and an error from this size on.
FAR, OUTLIER = 0.3, 0.08
# The share of a problem's common error that is ignored, since it changes no ranking.
IGNORED_SHARE = 0.6
# Holds a constant that the timings say little about near its present value.
REGULARIZATION = 0.08
MAX_STEPS = 25


def costs_of(landscape):
    (problem, gpu), times = next(iter(landscape.items()))
    return problem.op.cost_model(list(times)[:1], problem.kind, gpu).costs


def errors(landscape, pipeline, costs):
    found = []
    for (problem, gpu), times in landscape.items():
        if configs := [config for config, us in times.items() if config.pipeline == pipeline and us < math.inf]:
            with patch.dict(costs_of(landscape), {pipeline: costs}):
                modelled = np.log(problem.op.cost_model(configs, problem.kind, gpu).microseconds(problem))
            measured = np.log([times[config] for config in configs])
            weights = 1 / np.hypot(1, np.minimum(measured - measured.min(), modelled - modelled.min()) / FAR)
            found.append(
                weights * (modelled - measured - IGNORED_SHARE * np.average(modelled - measured, weights=weights))
            )
    return np.concatenate(found)


def fitted(landscape, pipeline):
    present = costs_of(landscape)[pipeline]

    def scaled(logs):
        return Costs(*np.exp(logs) * present)

    def residuals(logs):
        return np.concatenate([errors(landscape, pipeline, scaled(logs)), REGULARIZATION * logs])

    start = np.zeros(len(Costs._fields))
    return scaled(least_squares(residuals, start, loss="soft_l1", f_scale=OUTLIER, max_nfev=MAX_STEPS).x)


def main(pipeline, *paths):
    landscape = read_times(paths)
    costs = fitted(landscape, pipeline)
    print(", ".join(f"{name}={value:.3g}" for name, value in costs._asdict().items()))
    before, after = (errors(landscape, pipeline, each).std() for each in (costs_of(landscape)[pipeline], costs))
    print(f"The weighted error in log time goes from {before:.3f} to {after:.3f}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
