"""Train FormalStyler's head on the frozen Universal Sentence Encoder, for `--formality use`."""

import argparse
import copy
from contextlib import closing
from pathlib import Path

import numpy as np
import torch
from rows import read_rows

from assistant.errors import InkshiftError
from assistant.models.adapter import Matrix
from assistant.paths import models_folder
from assistant.rewriting.universal.encoder import UniversalEncoder
from assistant.rewriting.universal.head import save_head
from assistant.rewriting.universal.installation import EncoderInstallation

EPOCHS = 30
BATCH_SIZE = 32
TOP_RATING = 3


def encode(folder: Path, texts: list[str]) -> torch.Tensor:
    batches: list[Matrix] = []
    with closing(UniversalEncoder(folder)) as encoder:
        for start in range(0, len(texts), BATCH_SIZE):
            if len(batches) % 50 == 0:
                print(f"encoded {start} of {len(texts)}", flush=True)
            batches.append(encoder.many(texts[start : start + BATCH_SIZE]))
    return torch.from_numpy(np.concatenate(batches))


def train(vectors: torch.Tensor, ratings: torch.Tensor) -> torch.nn.Module:
    """The head as it was after the epoch that best fitted a tenth of the rows, held out."""
    torch.manual_seed(0)
    head = torch.nn.Sequential(
        torch.nn.Linear(vectors.shape[1], 128),
        torch.nn.ReLU(),
        torch.nn.Linear(128, 32),
        torch.nn.ReLU(),
        torch.nn.Linear(32, 1),
        torch.nn.Tanh(),
    )

    def loss(rows: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.mse_loss(head(vectors[rows])[:, 0], ratings[rows])

    order = torch.randperm(len(vectors))
    held, taught = order[: len(order) // 10], order[len(order) // 10 :]
    optimizer = torch.optim.AdamW(head.parameters(), lr=1e-3)
    heads = []
    for _ in range(EPOCHS):
        for batch in taught[torch.randperm(len(taught))].split(BATCH_SIZE):
            torch.autograd.backward(loss(batch))
            optimizer.step()
            optimizer.zero_grad()
        heads.append((loss(held).item(), copy.deepcopy(head)))
    least, best = min(heads, key=lambda entry: entry[0])
    print(f"held-out loss {least:.3f}; the mean rating alone gives {ratings[held].var():.3f}")
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds formality/train.jsonl")
    data = parser.parse_args().data

    installation = EncoderInstallation(models_folder())
    try:
        folder = installation.require()
        rows = read_rows(data / "formality" / "train.jsonl")
        if len(rows) < BATCH_SIZE:
            parser.error(f"{len(rows)} rows are too few; give at least {BATCH_SIZE}")
        vectors = encode(folder, [row["text"] for row in rows])
        head = train(vectors, torch.tensor([row["score"] / TOP_RATING for row in rows]))
        layers = {name: values.numpy() for name, values in head.state_dict().items()}
        save_head(layers, installation.head_folder, folder)
    except (InkshiftError, OSError) as error:
        parser.exit(2, f"{error}\n")
    print(f"saved in {installation.head_folder}")


if __name__ == "__main__":
    main()
