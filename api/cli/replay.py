"""`blocktune replay`."""

import json
import statistics
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from blocktune.cli.display import print_table
from blocktune.cli.options import Json, Sampler, Seed
from blocktune.spaces.space import Space


def replay(
    landscape: Annotated[Path, Argument(help="CSV, gzipped or not, with m, n, k, any axes and us.")],
    learn: Annotated[Path | None, Option(metavar="FILE", help="Fit the prior to this landscape first.")] = None,
    hold_out: Annotated[bool, Option("--hold-out", help="Fit a prior for each n,k to the other ones.")] = False,
    sampler: Sampler = None,
    trials: Annotated[int | None, Option(help="Trials for each shape. Default: stop as a search does.")] = None,
    seed: Seed = 0,
    gpu: Annotated[str | None, Option(help="The card that was timed. Default: the file's, or else h100.")] = None,
    as_json: Json = False,
) -> None:
    """Run a sampler on recorded times, and report the share of the best speed that it finds.

    Example: blocktune replay trials.csv --sampler tpe --trials 32
    """
    from blocktune.results.landscape import read_landscapes
    from blocktune.tuner import replay as replaying
    from blocktune.tuner.learn import fit_prior
    from blocktune.tuner.options import SearchOptions

    options = SearchOptions(Space.create(), trials, seed=seed, sampler=sampler)
    recorded = read_landscapes([landscape], gpu)
    training = read_landscapes([learn], gpu) if learn else recorded
    if hold_out:
        running = replaying.replay_held_out(recorded, options, training)
    else:
        running = replaying.replay(recorded, options, fit_prior(training) if learn else None)
    by_site = {result.site: result for result in running}
    results = [by_site[site] for site in recorded]
    shares, mean_trials = [r.share for r in results], statistics.fmean(r.trials for r in results)
    mean, worst = statistics.fmean(shares), min(shares)
    if as_json:
        print(json.dumps({"mean": mean, "worst": worst, "shapes": len(results), "trials": mean_trials}))
        return
    rows = ([str(r.site.problem), r.site.gpu.name, f"{r.share:.3f}", str(r.trials)] for r in results)
    print_table(["problem", "gpu", "share of the best speed", "trials"], rows, left=(0, 1))
    print(f"\nMean {mean:.3f}, worst {worst:.3f}, with {mean_trials:.1f} trials for each shape.")
