import threading
from concurrent.futures import ThreadPoolExecutor

from filelock import FileLock, Timeout

from blocktune.configs.tables import gpu_named
from blocktune.engines import startup
from blocktune.kernels.grouped.problem import ExpertLayer


def test_one_rank_compiles_and_the_other_waits_for_it(monkeypatch):
    events, refused, acquire = [], threading.Event(), FileLock.acquire

    def watched(lock, **options):
        try:
            return acquire(lock, **options)
        except Timeout:
            refused.set()
            raise

    def rank(_):
        start = startup.Startup("model", 2, 1, 4, lambda _: events.append("ready"))
        start.add_linear(256, 256, has_bias=False)
        start.compile()

    monkeypatch.setattr(FileLock, "acquire", watched)
    monkeypatch.setattr(startup, "local_gpu", lambda: gpu_named("h100"))
    monkeypatch.setattr(startup, "compiled", lambda *_: events.append(refused.wait(60) and "compiled"))
    with ThreadPoolExecutor(2) as ranks:
        list(ranks.map(rank, range(2)))
    assert events == ["compiled", "ready", "ready"]


def test_the_command_names_a_layer_that_holds_the_shared_expert_too():
    said = []
    start = startup.Startup("deepseek-ai/DeepSeek-V3", 8, 1, 4, said.append)
    for _ in range(2):
        start.add_experts(ExpertLayer(257, 9, 7168, 256), has_shared=True)
    start.leave("LoRA is on")
    start.compile()
    summary, command = said[0].split(" To tune the others: blocktune search ")
    assert summary.startswith(
        "blocktune runs 0 linear layers and 2 expert layers, and leaves 1 to the engine since LoRA"
    )
    assert command == "--model deepseek-ai/DeepSeek-V3 --tp 8 --experts 257,9,7168,256"
