"""What a list of the models shows for each."""

from dataclasses import dataclass

from assistant.models.installation import State
from assistant.models.manifest import Need
from assistant.models.store import ModelStore


@dataclass(frozen=True)
class Listing:
    name: str
    state: State
    download_bytes: int  # still to fetch
    disk_bytes: int


def listing(store: ModelStore, need: Need) -> Listing:
    """The state is that of the form which `need` asks for."""
    status = store.status(need.model)
    state = status.state(need.converted)
    if state is State.MISSING and status.disk_bytes:
        state = State.DAMAGED if status.source is State.DAMAGED else State.INCOMPLETE
    return Listing(need.model, state, store.plan([need]).download_bytes, status.disk_bytes)
