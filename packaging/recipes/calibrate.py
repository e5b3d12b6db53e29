"""Rebuild the statistics that guide a base's quantisation.

Raise the base's conversion version in the manifest afterwards.
"""

import argparse
from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np
import torch
from style_corpus import training_pairs
from transformers import AutoModelForCausalLM

from assistant.cli.models import ensure, open_store
from assistant.models.adapter import Matrix
from assistant.models.manifest import BASES, for_training, prompt_form
from assistant.models.prompt import Prompt
from assistant.models.runtimes.calibration import (
    MEASURED_LAYERS,
    Spread,
    calibration_file,
    save_calibration,
)
from assistant.models.runtimes.reference import with_factors
from assistant.styles.pool import styles
from assistant.training.pairs import as_learned

_FORMAL_PAIRS, _OTHER_PAIRS = 22, 2  # for each style


@torch.inference_mode()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", choices=BASES)
    base = parser.parse_args().base
    store, needs = open_store(), for_training(base)
    ensure(store, needs)
    folder = store.folder(needs[0])
    prompt = Prompt(folder, prompt_form(base))
    shipped = [name for name, s in styles().items() if s.shipped]
    seen: dict[str, list[Matrix]] = defaultdict(list)

    def note(name: str, _layer: Any, inputs: tuple[torch.Tensor]) -> None:
        # The first token's values are a thousand times the others'.
        seen[name].append(inputs[0][0, len(prompt.preamble) :].float().numpy())

    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.bfloat16)
    for name, layer in model.named_modules():
        if name.endswith(MEASURED_LAYERS):
            layer.register_forward_pre_hook(partial(note, name))
    if base in (formal := styles()["formal"]).bases:  # A new base has no adapter yet.
        model = with_factors(model, formal.adapter(base).layers)
    for style in shipped:
        count = _FORMAL_PAIRS if style == "formal" else _OTHER_PAIRS
        for pair in as_learned(training_pairs(style)[:count]):
            tokens = prompt.preamble + prompt.request(pair.source) + prompt.answer(pair.target)
            model(torch.tensor([tokens[:-1]]))
    rows = {name: np.vstack(parts) for name, parts in seen.items()}
    path = calibration_file(base)
    path.parent.mkdir(exist_ok=True)
    save_calibration({name: Spread(x.mean(0), x.std(0)) for name, x in rows.items()}, path)


if __name__ == "__main__":
    main()
