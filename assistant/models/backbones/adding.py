"""Checks a transformers model without reading its weights, and adds it as a base."""

import tempfile
from dataclasses import replace
from pathlib import Path

from assistant.errors import InputError
from assistant.models.added import Backbone, backbone_names, find_backbone, save_backbone
from assistant.models.backbones.architecture import Architecture
from assistant.models.backbones.fingerprint import INDEX, folder_files, name_for, read_json
from assistant.models.backbones.published import fetch_small_files
from assistant.models.disk import writing_to
from assistant.models.hub import Hub
from assistant.models.installation import Installation
from assistant.models.manifest import File, Model
from assistant.results import Progress
from assistant.saving import read_file, save_atomically
from assistant.work import Work


def add_folder(folder: Path) -> Work[Backbone]:
    """The model stays in `folder`, which is never written to."""
    files = yield from folder_files(folder)
    backbone = replace(_described(folder, files), folder=str(folder))
    save_backbone(backbone)
    return backbone


def add_published(hub: Hub, model: Model, models_folder: Path) -> Work[Backbone]:
    """Downloads its small files. The store then has only the weights left to fetch."""
    yield Progress(f"Reading {model.repository}")
    with tempfile.TemporaryDirectory() as scratch:
        backbone = _described(Path(scratch), fetch_small_files(hub, model, Path(scratch)))
        if backbone.name in backbone_names():  # from a folder, or under another name
            backbone = find_backbone(backbone.name)
        backbone = replace(
            backbone,
            folder="",
            repository=model.repository,
            revision=model.revision,
            licence=model.licence,
        )
        source = Installation(models_folder, backbone.model).source
        with writing_to(models_folder):
            source.mkdir(parents=True, exist_ok=True)
        for path in Path(scratch).iterdir():
            save_atomically(source / path.name, read_file(path))
    save_backbone(backbone)
    return backbone


def _described(folder: Path, files: tuple[File, ...]) -> Backbone:
    names = [file.name for file in files]
    if INDEX in names:
        shards = read_json(folder / INDEX).get("weight_map")
        if not isinstance(shards, dict) or any(name not in names for name in shards.values()):
            raise InputError(f"the model's {INDEX} names a file that is not among its safetensors")
    architecture = Architecture(folder)
    architecture.prompt()
    return Backbone(
        name_for(folder, files),
        files,
        architecture.parameters,
        architecture.layers,
        architecture.encoder_decoder,
        architecture.transposed,
    )
