"""Every model that Inkshift downloads, and which feature needs which."""

BASES = ("best", "quick")


def default_base() -> str:
    return "best"
