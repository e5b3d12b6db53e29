"""The real engine, on a computer that has no GPU."""


def engine_without_gpu(store):
    from assistant.engine import Engine
    from assistant.preferences import device

    device._best_device = lambda: "cpu"
    device._has_roomy_gpu = lambda: False
    return Engine(store)
