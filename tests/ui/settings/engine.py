"""The real engine, on a computer that has no GPU."""


def engine_without_gpu(store):
    from assistant.rewriting.engine import Engine
    from assistant.userdata.preferences import device

    device._best_device = lambda: "cpu"
    device._cuda_memory = lambda: 0
    return Engine(store)
