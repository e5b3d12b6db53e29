"""The user's options, with those that one command or call gives in their place."""

from dataclasses import replace
from typing import Any

from assistant.models.manifest import fallback_base
from assistant.styles.pool import parse_blend
from assistant.userdata.options import Options


def overridden(stored: Options, **given: Any) -> Options:
    """None keeps what is stored. With no model given, a style runs on a base that it has."""
    options = replace(stored, **{name: value for name, value in given.items() if value is not None})
    blend = [style for style, _ in parse_blend(options.style)]
    shared = [base for base in blend[0].bases if all(base in style.bases for style in blend)]
    if given.get("model") is None and shared and options.model not in shared:
        options = replace(options, model=fallback_base(shared))
    for style in blend:
        style.require_base(options.model)
    return options
