"""`blocktune.autotune` beside `triton.autotune`, on the kernels in examples/. It needs a GPU.

    python tests/benchmarks/autotune.py compare matmul attention rms_norm accumulate
    python tests/benchmarks/autotune.py faults matmul attention rms_norm accumulate
    python tests/benchmarks/autotune.py record matmul matmul.csv

`compare` runs each tuner in a new process with empty caches, and times the first call. It then times the two winners
in turns, and a tuned call's cost to the host. `faults` plants faults in some configs. `record` tries every config,
and writes the trials.
"""

import importlib
import json
import os
import re
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import torch
import triton

import blocktune

sys.path.insert(0, str(Path(__file__).parents[2] / "examples"))
ROUNDS, HOST_CALLS = 15, 500


class Example:
    def __init__(self, name):
        module = importlib.import_module(name)
        self.ours, self.function = getattr(module, f"{name}_kernel"), getattr(module, name)
        self.example_inputs = module.example_inputs
        legal = getattr(module, "fits_the_registers", None)
        self.configs = [c for c in self.ours.configs if not legal or legal(c.all_kwargs() | {"HEAD": 128})]
        self.restored = ["total"] if name == "accumulate" else None

    def theirs(self, configs):
        return triton.autotune(configs, self.ours.keys, restore_value=self.restored)(self.ours.fn)

    def timed_call(self, kernel, inputs):
        torch.cuda.synchronize()
        started = time.perf_counter()
        self.function(*inputs, kernel=kernel)
        torch.cuda.synchronize()
        return time.perf_counter() - started


def tune(name, tuner):
    example = Example(name)
    kernel = example.ours if tuner == "blocktune" else example.theirs(example.configs)
    seconds = example.timed_call(kernel, example.example_inputs())
    tried = len(blocktune.results.load(op=f"{name}_kernel")) if tuner == "blocktune" else len(example.configs)
    print(json.dumps({"seconds": seconds, "winner": example.configs.index(kernel.best_config), "trials": tried}))


def tuned_alone(name, tuner, folder):
    caches = {"TRITON_CACHE_DIR": f"{folder}/{tuner}-cache", "BLOCKTUNE_HOME": f"{folder}/home"}
    command = [sys.executable, __file__, "tune", name, tuner]
    return json.loads(subprocess.check_output(command, env=os.environ | caches).splitlines()[-1])


def winners_us(example, winners):
    """Times them in turns with Triton's own benchmark, which is the one that its tuner chose by."""
    inputs, kernels = example.example_inputs(), [example.theirs([config]) for config in winners]
    times = [[], []]
    for lap in range(ROUNDS):
        for at in (0, 1) if lap % 2 else (1, 0):
            call = partial(example.function, *inputs, kernel=kernels[at])
            times[at].append(1000 * triton.testing.do_bench(call, warmup=5, rep=20, return_mode="median"))
    return list(map(statistics.median, times))


def host_us(example, winner):
    """Times calls on small tensors, which the GPU keeps up with. Triton's tuner has no key with a single config."""
    inputs, listed = example.example_inputs(128), [winner, example.configs[0], example.configs[1]]
    kernels = blocktune.autotune(listed, example.ours.keys)(example.ours.fn), example.theirs(listed)
    times = [[], []]
    for lap in range(ROUNDS + 1):
        for at in (0, 1) if lap % 2 else (1, 0):
            torch.cuda.synchronize()
            started = time.perf_counter()
            for _ in range(HOST_CALLS):
                example.function(*inputs, kernel=kernels[at])
            times[at].append(1e6 * (time.perf_counter() - started) / HOST_CALLS)
    return [statistics.median(each[1:]) for each in times]


def compare(*names):
    print(f"{torch.cuda.get_device_name()}, Triton {triton.__version__}, {len(os.sched_getaffinity(0))} cores")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            example, ours = Example(name), tuned_alone(name, "blocktune", folder)
            print(
                f"{name}, {len(example.configs)} configs\n  blocktune {ours['seconds']:.1f} s, {ours['trials']} trials"
            )
            theirs = tuned_alone(name, "triton", folder)
            print(f"  triton {theirs['seconds']:.1f} s: {theirs['seconds'] / ours['seconds']:.1f} times as long")
            os.environ["BLOCKTUNE_HOME"] = f"{folder}/home"
            winners = [example.configs[result["winner"]] for result in (ours, theirs)]
            for tuner, winner, us in zip(("blocktune", "triton"), winners, winners_us(example, winners), strict=True):
                print(f"  {tuner}'s winner {us:.1f} µs: {winner}")
            print("  host: blocktune {:.1f} µs, triton {:.1f} µs".format(*host_us(example, winners[0])), flush=True)


FAULTS = """
    tl.debug_barrier()
    if FAULT == "one wrong element":
        tl.store({out}, 1000.0)
    if FAULT == "out-of-bounds write":
        tl.store({out} - 1, 1.0)
    if FAULT == "endless loop":
        while tl.load({out}, volatile=True) < 1e30:
            pass
    tl.static_assert(FAULT != "compile error")
"""


def faults(*names):
    """Adds each fault to the kernel's source, under a config of its own, beside eight right configs."""
    planted = re.findall(r'FAULT .= "(.*?)"', FAULTS)
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["BLOCKTUNE_HOME"] = folder
            example = Example(name)
            text = Path(sys.modules[name].__file__).read_text()
            source = example.ours._kernel.src
            faulty = re.sub(r",?\s*\):", ", FAULT: tl.constexpr):", source, count=1)
            text = text.replace(source, faulty + FAULTS.format(out="total" if example.restored else "out"))
            Path(folder, "faulty.py").write_text(text)
            tuned = runpy.run_path(f"{folder}/faulty.py")[f"{name}_kernel"]
            listed = [
                triton.Config(config.kwargs | {"FAULT": fault}, config.num_warps, config.num_stages)
                for fault, config in zip([*planted, *["none"] * 8], example.configs, strict=False)
            ]
            kernel = blocktune.autotune(listed, tuned.keys, reference=tuned._settings.reference, timeout=4)(tuned.fn)
            seconds = example.timed_call(kernel, example.example_inputs())
            print(f"{name}, in {seconds:.1f} s; the winner's fault: {kernel.best_config.kwargs['FAULT']}")
            for trial in blocktune.results.load(op=f"{name}_kernel").itertuples():
                if trial.FAULT != "none" or trial.status != "ok":
                    print(f"  {trial.FAULT}: {trial.status}, {trial.detail[-90:]}", flush=True)


def record(name, output):
    example = Example(name)
    kernel = blocktune.autotune(example.configs, example.ours.keys, trials=len(example.configs))(example.ours.fn)
    print(f"{name}: all {len(example.configs)} configs in {example.timed_call(kernel, example.example_inputs()):.1f} s")
    blocktune.results.load(op=f"{name}_kernel").to_csv(output, index=False)


if __name__ == "__main__":
    {"compare": compare, "faults": faults, "record": record, "tune": tune}[sys.argv[1]](*sys.argv[2:])
