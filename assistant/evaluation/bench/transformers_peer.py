"""transformers' `generate` in fp32, as most programs would call it."""

from typing import Any

import torch
import transformers
from transformers.utils.logging import disable_progress_bar

from assistant.evaluation.bench.system import MIN_P, TEMPERATURE, TOP_K, TOP_P, Setup, System, Task
from assistant.models.manifest import prompt_form
from assistant.models.prompt import Prompt
from assistant.styles.pool import find_style

_SAMPLING: dict[str, Any] = {
    "do_sample": True,
    "temperature": TEMPERATURE,
    "top_k": TOP_K,
    "top_p": TOP_P,
    "min_p": MIN_P,
}


class Transformers(System):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.build = f"transformers {transformers.__version__}, torch {torch.__version__}"
        torch.set_num_threads(setup.threads)
        disable_progress_bar()  # A bar's lock would be reported as leaked when this is killed.
        self._model = transformers.AutoModelForCausalLM.from_pretrained(
            setup.weights, dtype=torch.float32, local_files_only=True
        )
        adapter = find_style(setup.options.style).adapter(setup.options.model)
        for name, factors in adapter.layers.items():  # Merged, so that it costs no time.
            increment = torch.from_numpy(factors.up) @ torch.from_numpy(factors.down)
            self._model.get_submodule(name).weight.data += increment
        self._prompt = Prompt(setup.weights, prompt_form(setup.options.model))
        self._ends = list(filter(self._prompt.ends_answer, range(self._model.config.vocab_size)))

    def answer(self, task: Task) -> list[str]:
        torch.manual_seed(task.seed)
        tokens, count = torch.tensor([task.tokens]), self.setup.options.candidates
        rows = self._model.generate(
            tokens,
            attention_mask=torch.ones_like(tokens),
            num_return_sequences=count,
            max_new_tokens=task.limit,
            eos_token_id=self._ends,
            pad_token_id=self._prompt.end,
            **(_SAMPLING if count > 1 else {"do_sample": False}),
        )
        return [self._prompt.text(row) for row in rows[:, len(task.tokens) :].tolist()]
