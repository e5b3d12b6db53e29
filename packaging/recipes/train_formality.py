"""Rebuild resources/scorers/formality from people's ratings (Pavlick and Tetreault, 2016)."""

import argparse
import random
import tempfile
from pathlib import Path
from typing import Any

import torch
from rows import read_rows
from safetensors.torch import save_file
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from assistant.cli.models import ensure, open_store
from assistant.models.manifest import Need
from assistant.rewriting.scores.conversion import convert_embedding, mean_pooled
from assistant.rewriting.scores.formality import HEAD_FILE, SHIPPED
from assistant.rewriting.scores.surface import surface_features

EPOCHS = 3
BATCH_SIZE = 32
TOP_RATING = 3


class Scorer(torch.nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.encoder = AutoModel.from_pretrained(folder)
        self.encoder.get_input_embeddings().requires_grad_(False)
        self.head = torch.nn.Sequential(
            torch.nn.Linear(self.encoder.config.hidden_size + len(surface_features("")), 128),
            torch.nn.ReLU(),
            torch.nn.Linear(128, 32),
            torch.nn.ReLU(),
            torch.nn.Linear(32, 1),
            torch.nn.Tanh(),
        )

    def forward(self, texts: list[str]) -> torch.Tensor:
        tokens = self.tokenizer(
            texts, padding=True, truncation=True, max_length=128, return_tensors="pt"
        )
        pooled = mean_pooled(self.encoder(**tokens).last_hidden_state, tokens["attention_mask"])
        surface = torch.tensor([surface_features(text) for text in texts])
        scores: torch.Tensor = self.head(torch.cat([pooled, surface], dim=1))
        return scores[:, 0]


def batches(rows: list[dict[str, Any]], chance: random.Random) -> list[list[dict[str, Any]]]:
    """Texts of about one length go together, so that little is padded."""
    rows = sorted(rows, key=lambda row: len(row["text"]) * chance.uniform(0.8, 1.25))
    groups = [rows[start : start + BATCH_SIZE] for start in range(0, len(rows), BATCH_SIZE)]
    chance.shuffle(groups)
    return groups


def train(scorer: Scorer, rows: list[dict[str, Any]]) -> None:
    chance = random.Random(0)
    steps = [batch for _ in range(EPOCHS) for batch in batches(rows, chance)]
    optimizer = torch.optim.AdamW(
        [
            {"params": scorer.encoder.parameters(), "lr": 1e-4},
            {"params": scorer.head.parameters(), "lr": 1e-3},
        ]
    )
    schedule = get_linear_schedule_with_warmup(optimizer, len(steps) // 10, len(steps))
    scorer.train()
    for done, batch in enumerate(steps, 1):
        ratings = torch.tensor([row["score"] / TOP_RATING for row in batch])
        loss = torch.nn.functional.mse_loss(scorer([row["text"] for row in batch]), ratings)
        torch.autograd.backward(loss)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if done % 50 == 0:
            print(f"step {done} of {len(steps)}, loss {loss.item():.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds formality/train.jsonl")
    parser.add_argument("--output", type=Path, default=SHIPPED)
    options = parser.parse_args()

    store, encoder = open_store(), Need("embedding", converted=False)
    ensure(store, [encoder])
    torch.manual_seed(0)
    scorer = Scorer(store.folder(encoder))
    train(scorer, read_rows(options.data / "formality" / "train.jsonl"))
    options.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as tuned:
        scorer.encoder.save_pretrained(tuned)
        scorer.tokenizer.save_pretrained(tuned)
        convert_embedding(Path(tuned), options.output)
    save_file(scorer.head.state_dict(), options.output / HEAD_FILE)


if __name__ == "__main__":
    main()
