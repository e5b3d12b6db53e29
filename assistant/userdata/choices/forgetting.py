"""Erases the choices, and the copies of them that training makes."""

from assistant.styles.versions import discard_checkpoints
from assistant.userdata.choices.store import ChoiceStore


def forget_everything(store: ChoiceStore) -> int:
    """Says how many choices there were. Learned adapters stay, until `forget_learned`."""
    try:
        return store.forget()
    finally:
        discard_checkpoints()
