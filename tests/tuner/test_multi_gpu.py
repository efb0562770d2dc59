"""Searches on several GPUs, with workers that stand in for them: on this machine, and in a real Ray on loopback."""

import json
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from helpers import H100
from searches import FIXED, STAGES, is_gone, wait_until

import blocktune
from blocktune import GpuError, InputError
from blocktune.configs.table_file import best_records
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS
from blocktune.results.store.trials import every_trial
from blocktune.spaces.space import Space
from blocktune.tuner.evaluators.devices import chosen_devices
from blocktune.tuner.options import SearchOptions
from blocktune.tuner.search import run_search
from blocktune.tuner.workers.pool import WorkerPool

PROBLEMS = [Problem.create(m, 64, 1024) for m in range(64, 76)]
SPACE = Space.create(FIXED | {"stages": STAGES})


def search(devices=None, ray=None, gpu=None, progress=None):
    with (
        WorkerPool("faulty_jobs") as workers,
        chosen_devices(workers, SPACE, PROBLEMS[0].kind, gpu, devices, ray) as found,
    ):
        return list(run_search(PROBLEMS, SearchOptions(SPACE, trials=len(STAGES)), found, progress))


def assert_all_stored_once(results, gpus):
    expected = [(problem, gpu) for gpu in gpus for problem in PROBLEMS]
    assert Counter((tuned.best.problem, tuned.best.gpu) for tuned in results) == Counter(expected)
    assert Counter((entry.problem, entry.gpu) for entry in best_records(GEMM)) == Counter(expected)
    trials = Counter((trial.problem, trial.gpu, trial.config.stages) for trial in every_trial(GEMM))
    assert trials == Counter((*key, stages) for key in expected for stages in STAGES)


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The worker, the GPU and the m of each problem that was set up."""
    log = tmp_path / "opened"
    log.touch()
    monkeypatch.setenv("OPEN_LOG", str(log))
    return lambda: [line.split() for line in log.read_text().splitlines()]


def test_gpus_of_one_model_share_the_shapes_and_each_model_gets_all(monkeypatch, opened):
    monkeypatch.setenv("GPUS", "h100 h200 h100")
    results = search("all")
    assert_all_stored_once(results, [H100, GPUS["h200"]])
    assert [tuned.best.problem for tuned in results] == PROBLEMS * 2
    first, other, second = ({m for _, device, m in opened() if device == number} for number in "012")
    assert first and second and not first & second
    assert first | second == other


def test_a_replaced_worker_returns_to_its_own_gpu(monkeypatch, opened):
    monkeypatch.setenv("GPUS", "h100 h100 h100")
    monkeypatch.setenv("FAULTS", json.dumps({14: "sticky"}))
    assert_all_stored_once(search([2, 1]), [H100])
    assert len({worker for worker, _, _ in opened()}) > len(PROBLEMS)
    assert {device for _, device, _ in opened()} == {"1", "2"}


def test_a_gpu_that_stops_working_leaves_its_shapes_to_the_others(monkeypatch, caplog):
    monkeypatch.setenv("GPUS", "h100 h100")
    monkeypatch.setenv("BROKEN_GPUS", "0")
    assert_all_stored_once(search("0, 1"), [H100])
    assert "Lost GPU 0" in caplog.text


def test_losing_every_gpu_ends_the_search_and_blames_no_config(monkeypatch):
    monkeypatch.setenv("GPUS", "h100 h100")
    monkeypatch.setenv("BROKEN_GPUS", "0 1")
    with pytest.raises(GpuError, match="unspecified launch failure"):
        search("all")
    assert every_trial(GEMM) == []


def test_an_interruption_blames_no_config_on_any_gpu(monkeypatch, opened):
    class Impatient(ActorKiller):
        def tried(self, problem, done, planned, best):
            wait_until(lambda: not done or len({device for _, device, _ in opened()}) == 2)
            if done:
                raise KeyboardInterrupt

    monkeypatch.setenv("GPUS", "h100 h100")
    monkeypatch.setenv("FAULTS", json.dumps({14: "hang"}))
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        search("all", progress=Impatient())
    wait_until(lambda: set(threading.enumerate()) <= before)
    assert {trial.outcome.status for trial in every_trial(GEMM)} == {"ok"}


def test_the_gpu_option_keeps_the_gpus_of_one_model(monkeypatch):
    monkeypatch.setenv("GPUS", "h100 h200")
    assert_all_stored_once(search("all", gpu="h200"), [GPUS["h200"]])


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"devices": "0,x"}, "expected all, or GPU numbers"),
        ({"devices": ""}, "expected all, or GPU numbers"),
        ({"devices": -1}, "expected all, or GPU numbers"),
        ({"devices": "0,1"}, "expected numbers from 0 to 0"),
        ({"devices": 0, "gpu": "b200"}, "expected one of NVIDIA H100"),
        ({"devices": 0, "ray": "auto"}, "expected no devices beside it"),
    ],
)
def test_gpus_that_cannot_be_had_are_refused(options, complaint):
    with pytest.raises(InputError, match=complaint):
        search(**options)


def test_a_cluster_without_ray_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.delitem(sys.modules, "blocktune.tuner.evaluators.ray_cluster", raising=False)
    with pytest.raises(InputError, match=r"blocktune\[ray\]"):
        search(ray="auto")


@pytest.fixture
def cluster(monkeypatch, tmp_path):
    """One node with three simulated GPUs. It touches loopback only."""
    # Otherwise Ray finds its own address by a route to a public name server.
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("GPUS", "h100 h100 h200")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1] / "support"), prepend=":")
    monkeypatch.setenv("HOME", str(tmp_path))  # Ray keeps a token there.
    folder = tempfile.TemporaryDirectory()  # Its sockets need a short path.
    monkeypatch.setenv("RAY_TMPDIR", folder.name)
    ray = pytest.importorskip("ray")
    from ray.cluster_utils import Cluster

    monkeypatch.setattr(ray._private.ray_constants, "ENABLE_RAY_CLUSTER", False)
    # That process asks the clouds' metadata addresses where it runs, even with usage reporting off.
    monkeypatch.setattr(ray._private.node.Node, "start_api_server", lambda *_, **__: None)
    head = {"num_cpus": 0, "num_gpus": 3, "node_ip_address": "127.0.0.1", "no_monitor": True}
    started = Cluster(initialize_head=True, head_node_args=head | {"include_log_monitor": False})
    yield started.address
    left_connected = ray.is_initialized()
    started.shutdown()
    folder.cleanup()
    assert not left_connected


class ActorKiller:
    """Kills the actor of one H100, and that of the only H200, in the middle of their shapes."""

    def __init__(self):
        self.killed, self._lock = {}, threading.Lock()

    def tried(self, problem, done, planned, best):
        with self._lock:
            if done == 3 and not self.killed:
                actors = [child for child in psutil.Process().children(True) if child.name().startswith("ray::_Act")]
                for actor in actors:
                    (fork_server,) = actor.children()
                    if (device := fork_server.environ()["CUDA_VISIBLE_DEVICES"]) != "1":
                        self.killed[device] = fork_server
                        actor.kill()

    def finished(self):
        pass


def test_a_ray_cluster_finishes_the_shapes_of_workers_that_are_killed(cluster, caplog):
    killer = ActorKiller()
    results = search(ray=cluster, progress=killer)
    assert killer.killed.keys() == {"0", "2"}
    assert "Lost worker" in caplog.text
    assert_all_stored_once(results, [H100, GPUS["h200"]])
    assert {trial.outcome.status for trial in every_trial(GEMM)} == {"ok"}
    assert blocktune.lookup(*PROBLEMS[0].shape, gpu="h200").config.stages == max(STAGES)
    wait_until(lambda: all(map(is_gone, killer.killed.values())))


def test_replacements_that_land_on_each_others_model_are_swapped():
    pytest.importorskip("ray")
    from blocktune.tuner.evaluators.ray_cluster import _Replacements

    def worker(alias):
        return SimpleNamespace(gpu=GPUS[alias], ready=lambda: True, stop=lambda: None)

    landed = [worker("h200"), worker("h100")]
    replacements = _Replacements(iter(landed).__next__)
    assert [next(replacements.successors(worker(alias))) for alias in ("h100", "h200")] == landed[::-1]
