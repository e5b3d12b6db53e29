"""Erases the choices, and the copies of them that training makes."""

from assistant.choices.store import ChoiceStore
from assistant.learning.versions import discard_checkpoints


def forget_everything(store: ChoiceStore) -> int:
    """Says how many choices there were. Learned adapters stay, until `forget_learned`."""
    try:
        return store.forget()
    finally:
        discard_checkpoints()
