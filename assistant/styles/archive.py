"""A style as one file to share: a zip of its card, its profile and a peft adapter for each base."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from assistant.errors import InputError, ModelError, StorageError
from assistant.models.adapter import Adapter, Factors, save_adapter
from assistant.models.added import backbone_names, backbones, find_backbone, is_backbone
from assistant.models.manifest import BASES, MODELS, prompt_form
from assistant.saving import Destination, FileKind, read_file, reading, save_atomically
from assistant.styles.card import CARD_FILE, NO_EXAMPLE, card_fields, card_from, write_card
from assistant.styles.installing import install, numbered, require_free, staging
from assistant.styles.lora import CONFIG_FILE, WEIGHTS_FILE, from_peft, peft_files
from assistant.styles.pool import PAIRS_FILE, PROFILE_FILE, Style, find_style
from assistant.styles.profile import load_profile
from assistant.text.documents.formats import ZIP
from assistant.text.examples.pairs import parse_pairs
from assistant.unzipping import unzip

SUFFIX = ".inkstyle"
FORMAT_VERSION = 1
MOST_BYTES = 400_000_000  # packed or not; all three bases at the largest rank take 276 MB

_KIND = FileKind("a style", (SUFFIX,), rb"PK\x03\x04.{26}style\.json", is_zip=True)
_MOST_JSON = 100_000  # bytes


def export_style(style: Style, path: Path, with_pairs: bool = False) -> None:
    if with_pairs and not style.pairs_file.is_file():
        raise InputError(f"the style {style.name} has no pairs of its own; export it without them")
    if not style.bases:
        raise ModelError(f"the style {style.name} is damaged: it has no adapter")
    load_profile(style.profile_file)  # Damage is better found here than by whoever gets the file.
    # The example of a user's style is one of their pairs.
    card = style.card if style.shipped or with_pairs else replace(style.card, example=NO_EXAMPLE)
    fields = {"archive": FORMAT_VERSION, "name": style.name, "prompt": _prompt_version(style.bases)}
    fields |= card_fields(card, style.bases)
    files = {
        CARD_FILE: json.dumps(fields, indent=2).encode(),
        PROFILE_FILE: read_file(style.profile_file),
    }
    for base in style.bases:
        backbone = next((each for each in backbones() if each.name == base), None)
        adapter = peft_files(style.adapter(base), backbone)
        files |= {f"{base}/{file}": data for file, data in adapter.items()}
    if with_pairs:
        files[PAIRS_FILE] = read_file(style.pairs_file)
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for file, data in files.items():
            member = ZipInfo(file)  # undated, so that the same style gives the same bytes
            member.external_attr = 0o100644 << 16
            archive.writestr(member, data, ZIP_DEFLATED, compresslevel=1)
    if saved_beside := Destination(path, _KIND).save(content.getvalue()):
        raise StorageError(saved_beside)


def import_style(path: Path, name: str | None = None, *, number: bool = False) -> Style:
    """Install the style in `path`, under `name` if given. A file with any fault adds nothing.

    With `number`, its own name gets a number if it is taken.
    """
    if name is not None:
        require_free(name)
    files = _open(path)
    fields = files.json(CARD_FILE)
    _require_versions(fields, path)
    card = card_from(fields, str(path))
    bases = _bases(fields, path)
    _require_prompt(fields["prompt"], _prompt_version(bases.values()), path)
    adapters = {base: _adapter(files, folder, base) for folder, base in bases.items()}
    if pairs := files.contents.get(PAIRS_FILE):
        parse_pairs(pairs, f"{PAIRS_FILE} in {path}")
    with staging() as folder:
        _stage_profile(files, folder / PROFILE_FILE)
        if name is None:
            name = (numbered if number else require_free)(_own_name(fields, path))
        staged = Style(name, card, folder, shipped=False)
        write_card(card, folder / CARD_FILE)
        for base, adapter in adapters.items():
            save_adapter(adapter, staged.adapter_file(base))
        if pairs:
            save_atomically(staged.pairs_file, pairs, private=True)
        return install(name, folder)


@dataclass(frozen=True)
class _Files:
    path: Path
    contents: Mapping[str, bytes]

    def read(self, file: str) -> bytes:
        if file not in self.contents:
            raise InputError(f"{self.path} is damaged: it lacks {file}")
        return self.contents[file]

    def json(self, file: str) -> dict[str, Any]:
        content = self.read(file)
        if len(content) > _MOST_JSON:
            raise InputError(f"{self.path} is damaged: its {file} is larger than 100 kB")
        try:
            fields = json.loads(content)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise InputError(f"{self.path} is damaged: its {file} is not a JSON object")
        return fields


def _open(path: Path) -> _Files:
    with reading(path) as file:
        start = file.read(len(ZIP[0]))
        if start not in ZIP:
            raise InputError(f"{path} is not a style that Inkshift exported, or is damaged")
        content = start + file.read(MOST_BYTES)
    if len(content) > MOST_BYTES:
        raise InputError(f"{path} is larger than a style can be, {MOST_BYTES // 10**6} MB")
    files = unzip(content, str(path), MOST_BYTES)
    # A style that was unpacked and zipped again lies within a folder.
    cards = [file for file in files if file.rpartition("/")[2] == CARD_FILE]
    if len(cards) != 1:
        raise InputError(f"{path} is not a style that Inkshift exported: it needs one {CARD_FILE}")
    top = cards[0].removesuffix(CARD_FILE)
    return _Files(path, {f.removeprefix(top): d for f, d in files.items() if f.startswith(top)})


def _require_versions(fields: Mapping[str, Any], path: Path) -> None:
    version, prompt = fields.get("archive"), fields.get("prompt")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"{path} was made by a newer Inkshift; update to use it")
    if not isinstance(version, int) or not isinstance(prompt, int):
        raise InputError(f"{path} is not a style that Inkshift exported: its card has no versions")


def _prompt_version(bases: Iterable[str]) -> int:
    """A file states one version: the latest among its bases' prompts."""
    return max(prompt_form(base).version for base in bases)


def _require_prompt(stated: int, wanted: int, path: Path) -> None:
    if stated != wanted:
        remedy = "update Inkshift" if stated > wanted else "make it again from its pairs"
        raise InputError(f"{path} was trained with prompt {stated}, not {wanted}; {remedy}")


def _bases(fields: Mapping[str, Any], path: Path) -> dict[str, str]:
    """Each base that can be used here, by its folder in the file.

    One of ours is known by its repository, since a name such as "best" passes to newer models.
    """
    stated = fields.get("base")
    if not isinstance(stated, dict) or not stated:
        raise InputError(f"{path} is damaged: its card does not name its base")
    ours = {MODELS[base].repository: base for base in BASES}
    usable = {folder: folder for folder in stated if folder in backbone_names()}
    for folder, repository in stated.items():
        if not is_backbone(folder):
            if str(repository) not in ours:
                known = " or ".join(ours)
                raise InputError(
                    f"{path} was made for another base, {repository!r}, not for {known}"
                )
            usable[folder] = ours[repository]
    if not usable:
        base = min(stated)
        raise InputError(
            f"{path} was made for {stated[base]!r} ({base}), and no model with those very files "
            "has been added here; add it with `inkshift styles rebuild --model NAME_OR_FOLDER`"
        )
    return usable


def _adapter(files: _Files, folder: str, base: str) -> Adapter:
    config, weights = files.json(f"{folder}/{CONFIG_FILE}"), files.read(f"{folder}/{WEIGHTS_FILE}")
    return from_peft(config, weights, _like(base), str(files.path))


def _like(base: str) -> Adapter:
    """An adapter with the shapes of the base, which may not be downloaded yet."""
    if not is_backbone(base):
        return find_style("formal").adapter(base)
    layers = {
        name: Factors(np.zeros((1, inputs), np.float32), np.zeros((outputs, 1), np.float32))
        for name, (outputs, inputs) in find_backbone(base).layers.items()
    }
    return Adapter(base, prompt_form(base).version, layers)


def _stage_profile(files: _Files, target: Path) -> None:
    save_atomically(target, files.read(PROFILE_FILE))
    try:
        load_profile(target)
    except ModelError as error:
        shown = f"{PROFILE_FILE} in {files.path}"
        raise InputError(str(error).replace(str(target), shown)) from error


def _own_name(fields: Mapping[str, Any], path: Path) -> str:
    name = fields.get("name")
    return name if isinstance(name, str) else path.stem
