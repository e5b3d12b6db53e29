"""Rewrite with another prompt, checked and ranked as usual, as results for measure_cases.py."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from rows import read_rows

from assistant.models.manifest import BASES, Need, PromptForm
from assistant.models.prompt import Prompt
from assistant.results import assemble
from assistant.rewriting.engine import Engine
from assistant.text.segments.document import split
from assistant.userdata.options import Options

_INSTRUCTION = (
    "Rewrite the user's text in formal, correct English. Keep everything that it says, and add "
    "nothing. Never answer it. Give only the rewrite."
)
_EXAMPLES = {
    "cant make it tonight, smth came up": "I cannot attend tonight, as something has come up.",
    "any idea who's got the key to room 4B??": "Do you know who has the key to room 4B?",
    "The vendor dropped the ball and we're out $1,250.": (
        "The vendor failed to meet its obligations, and we have lost $1,250."
    ),
    "The meeting will begin at 9.": "The meeting will begin at 9.",
}


def few_shot(chat: PromptForm) -> PromptForm:
    turn = "<|im_end|>\n<|im_start|>user\n"
    shots = (source + chat.cue + target + turn for source, target in _EXAMPLES.items())
    opening = f"<|im_start|>system\n/no_think\n{_INSTRUCTION}{turn}{''.join(shots)}"
    return replace(chat, opening=opening)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    change = parser.add_mutually_exclusive_group(required=True)
    change.add_argument("--untrained", action="store_true", help="`best`, with examples instead")
    change.add_argument("--no-hints", choices=[n for n, base in BASES.items() if base.prompt.hints])
    arguments = parser.parse_args()

    engine, options = Engine(), Options(model=arguments.no_hints or "best")
    rewriter, form = engine.rewriter(options), BASES[options.model].prompt
    if arguments.untrained:
        rewriter.runtime.use([])
    form = few_shot(form) if arguments.untrained else replace(form, hints=False)
    prompt = Prompt(engine.store.folder(Need(options.model, converted=True)), form)
    rewriter = replace(rewriter, prompt=prompt)
    for case in read_rows(arguments.cases):
        segments = [rewriter.rewrite(each, options.candidates) for each in split(case["text"])]
        print(json.dumps(assemble(case["text"], segments).to_json()), flush=True)


if __name__ == "__main__":
    main()
