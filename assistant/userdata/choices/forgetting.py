"""Erases the choices, with all that training has made of them."""

from assistant.styles.versions import discard_checkpoints, forget_learned, learned_styles
from assistant.userdata.choices.files import counted
from assistant.userdata.choices.store import ChoiceStore


def forget_everything(store: ChoiceStore, *, keep_adapters: bool = False) -> str:
    """Says what was done. The adapters go even if the file of choices cannot be erased."""
    styles = ", ".join(learned_styles())
    try:
        erased = f"Erased {counted(store.forget())}"
    finally:
        if keep_adapters:
            discard_checkpoints()
        else:
            forget_learned()
    if styles and keep_adapters:
        return f"{erased}. What {styles} learned from them is kept, and may repeat your wording."
    return f"{erased}, and what {styles} had learned." if styles else f"{erased}."
