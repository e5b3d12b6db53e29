"""Exports the scorers' encoders to 8-bit ONNX graphs that `Encoder` runs."""

import shutil
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from transformers import AutoModel, AutoModelForSequenceClassification

from assistant.models.runtimes.embeddings import save_embeddings
from assistant.models.runtimes.session import GRAPH_FILE


def mean_pooled(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


class _Exported(torch.nn.Module):
    """Takes embedded tokens, since the table is read from disk row by row."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, embedded: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        output = self.model(inputs_embeds=embedded, attention_mask=mask)
        if "logits" not in output:
            return mean_pooled(output.last_hidden_state, mask)
        shares: torch.Tensor = output.logits.softmax(-1)
        return shares[:, self.model.config.label2id["entailment"]]


def convert_entailment(source: Path, target: Path) -> None:
    """The graph gives the probability that a pair's first text entails its second."""
    _convert(AutoModelForSequenceClassification, source, target)


def convert_embedding(source: Path, target: Path) -> None:
    """The graph gives the mean of a text's token vectors."""
    _convert(AutoModel, source, target)


def _convert(kind: Any, source: Path, target: Path) -> None:
    model = kind.from_pretrained(source, local_files_only=True, attn_implementation="eager")
    table = model.get_input_embeddings().weight.detach()
    # With one text at a time, DeBERTa's tables of positions are constants and are not copied.
    free = {1: torch.export.Dim.DYNAMIC}
    program = torch.onnx.export(
        _Exported(model).eval(),
        (torch.zeros(1, 7, table.shape[1]), torch.ones(1, 7, dtype=torch.int64)),
        dynamic_shapes=(free, free),
        verbose=False,
    )
    assert program is not None
    quantiser = MatMulNBitsQuantizer(
        program.model_proto, bits=8, block_size=128, is_symmetric=True, accuracy_level=4
    )
    quantiser.process()
    (target / GRAPH_FILE).write_bytes(_without_traces(quantiser.model.model).SerializeToString())
    save_embeddings(table.numpy(), target)
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _without_traces(model: onnx.ModelProto) -> onnx.ModelProto:
    """The exporter notes stack traces, with this computer's paths, on each part of the graph."""
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info):
        part.ClearField("metadata_props")
    return model
