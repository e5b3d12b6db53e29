"""Exports the scorers' encoders to 8-bit ONNX graphs that `Encoder` runs."""

import shutil
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from transformers import AutoModel

from assistant.models.runtimes.embeddings import save_embeddings
from assistant.models.runtimes.session import GRAPH_FILE
from assistant.rewriting.scores.verifier_input import FEATURES
from assistant.rewriting.scores.verifier_network import SHIPPED, VerifierNetwork


def mean_pooled(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


class _MeanOfTokens(torch.nn.Module):
    """Takes embedded tokens, since the table is read from disk row by row."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, embedded: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        output = self.model(inputs_embeds=embedded, attention_mask=mask)
        return mean_pooled(output.last_hidden_state, mask)


def convert_verifier(source: Path, target: Path) -> None:
    """The entailment model in `source`, with the shipped adapter merged into it."""
    network = VerifierNetwork(source)
    network.load(SHIPPED)
    network.merge()
    table = network.table.detach()
    del network.table
    inputs = torch.zeros(1, 7, table.shape[1]), torch.zeros(1, 7, FEATURES), _mask(7)
    _export(network, inputs, table, source, target)


def convert_embedding(source: Path, target: Path) -> None:
    """The graph gives the mean of a text's token vectors."""
    model = AutoModel.from_pretrained(source, local_files_only=True, attn_implementation="eager")
    table = model.get_input_embeddings().weight.detach()
    _export(
        _MeanOfTokens(model), (torch.zeros(1, 7, table.shape[1]), _mask(7)), table, source, target
    )


def _mask(tokens: int) -> torch.Tensor:
    return torch.ones(1, tokens, dtype=torch.int64)


def _export(
    module: torch.nn.Module,
    inputs: tuple[torch.Tensor, ...],
    table: torch.Tensor,
    source: Path,
    target: Path,
) -> None:
    any_length = {1: torch.export.Dim.DYNAMIC}
    program = torch.onnx.export(
        module.eval(),
        inputs,
        dynamic_shapes=(any_length,) * len(inputs),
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
