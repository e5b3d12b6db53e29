"""The real engine, on a computer that has no GPU."""


def engine_without_gpu(store):
    from assistant.rewriting.engine import Engine
    from assistant.userdata.preferences import device

    device._best_device = lambda: "cpu"
    device._has_roomy_gpu = lambda: False
    return Engine(store)
