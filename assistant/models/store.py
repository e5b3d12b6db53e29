"""The models on this computer. Only `preflight` and `install` can use the network."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import InputError, ModelError
from assistant.models.added import Backbone, find_backbone, is_backbone
from assistant.models.backbones.fingerprint import unchanged_folder
from assistant.models.disk import file_size, nearest_existing, require_space
from assistant.models.download import require_reachable
from assistant.models.finding import Findings, search
from assistant.models.hub import Hub
from assistant.models.installation import Installation, State
from assistant.models.manifest import MODELS, Model, Need, for_dictation
from assistant.models.plan import Plan, Step
from assistant.models.whisper_sizes import settled
from assistant.work import Work, finish, paced

__all__ = ["ModelStore", "Plan", "State", "Status"]


@dataclass(frozen=True)
class Status:
    model: Model
    source: State
    converted: State
    disk_bytes: int

    def state(self, converted: bool) -> State:
        return self.converted if converted else self.source


class ModelStore:
    """Methods that return `Work` do nothing until iterated, and stop when it is closed."""

    def __init__(
        self, folder: Path, models: Mapping[str, Model] = MODELS, hub: Hub | None = None
    ) -> None:
        self.root = folder.absolute()
        self.models = models
        self._hub = hub or Hub.from_environment()

    def folder(self, need: Need) -> Path:
        """Where a ready model is. Reads only those files that changed since they were hashed."""
        if own := _in_own_folder(need.model):
            return finish(unchanged_folder(own))
        installation = self._installation(need.model)
        state = finish(installation.state(need.converted))
        if state is not State.READY:
            raise ModelError(
                f"the model {need.model!r} is {state}; run `inkshift models download "
                f"{need.model}`, or `inkshift models import FOLDER` on a computer that is offline"
            )
        return installation.converted if need.converted else installation.source

    def speech_size(self, size: str, device: str) -> str:
        """The size of Whisper to load. On a CPU, "auto" downloads none if base is there."""
        chosen = settled(size, device)
        if size == "auto" and device == "cpu" and self.plan(for_dictation(chosen)):
            return chosen if self.plan(for_dictation("base")) else "base"
        return chosen

    def status(self, name: str) -> Status:
        return finish(self._status(self._installation(name), full=False))

    def verify(self, name: str) -> Work[Status]:
        """Hash every file. Damage found here is then known to `folder`, `plan` and `install`."""
        return paced(self._status(self._installation(name), full=True))

    def plan(self, needs: Iterable[Need]) -> Plan:
        return finish(self._plan(list(needs)))

    def preflight(self, plan: Plan) -> None:
        """Raise now if the plan is bound to fail, for lack of disk space or of a network."""
        require_space(self.root, plan.disk_bytes)
        step = next((step for step in plan.steps if step.download_bytes), None)
        if step:
            require_reachable(self._hub, step.model, step.downloads[0])

    def install(self, needs: Iterable[Need]) -> Work[None]:
        """Download and convert whatever is not ready."""
        return paced(self._install(list(needs)))

    def import_folder(self, folder: Path) -> Work[list[str]]:
        """Copy in and convert every known model under `folder`. Returns their names."""
        return paced(self._import_folder(folder))

    def remove(self, name: str) -> Work[None]:
        installation = self._installation(name)
        return paced(installation.locked(installation.clear()))

    def _installation(self, name: str) -> Installation:
        if own := _in_own_folder(name):
            raise InputError(f"{name} is in {own.folder}, which Inkshift only reads")
        if is_backbone(name):
            return Installation(self.root, find_backbone(name).model)
        if name not in self.models:
            raise InputError(f"unknown model {name!r}; choose from {', '.join(self.models)}")
        return Installation(self.root, self.models[name])

    def _status(self, installation: Installation, *, full: bool) -> Work[Status]:
        source = yield from installation.state(converted=False, full=full)
        converted = yield from installation.state(converted=True, full=full)
        return Status(installation.model, source, converted, installation.size())

    def _plan(self, needs: list[Need]) -> Work[Plan]:
        unmet: dict[str, bool] = {}  # whether each model is to be converted
        for need in needs:
            if own := _in_own_folder(need.model):
                yield from unchanged_folder(own)
            elif (
                yield from self._installation(need.model).state(need.converted)
            ) is not State.READY:
                unmet[need.model] = unmet.get(need.model, False) or need.converted
        steps = []
        for name, converts in unmet.items():
            steps.append((yield from self._step(self._installation(name), converts)))
        return Plan(tuple(steps), self._hub.host, self.root)

    def _step(self, installation: Installation, converts: bool) -> Work[Step]:
        downloads, download_bytes, cached_bytes = [], 0, 0
        disk_bytes = installation.model.conversion.size if converts else 0
        for file in (yield from installation.lacking()):
            ours = installation.source / file.name
            # A damaged file that is linked to the cache is damaged there too.
            cached = [
                path
                for path in self._hub.cached(installation.model, file)
                if not (file_size(ours) and path.samefile(ours))
            ]
            if cached:
                cached_bytes += file.size
                can_link = cached[0].stat().st_dev == nearest_existing(self.root).stat().st_dev
                disk_bytes += 0 if can_link else file.size
            else:
                downloads.append(file)
                download_bytes += max(file.size - file_size(installation.part(file)), 0)
        disk_bytes += download_bytes
        return Step(
            installation.model, tuple(downloads), download_bytes, cached_bytes, converts, disk_bytes
        )

    def _install(self, needs: list[Need]) -> Work[None]:
        plan = yield from self._plan(needs)
        if plan:
            require_space(self.root, plan.disk_bytes)
        # Downloads come first, so that the network is needed for as short a time as possible.
        for step in plan.steps:
            installation = self._installation(step.model.name)
            yield from installation.locked(installation.fetch(self._hub))
        for step in plan.steps:
            if step.converts:
                installation = self._installation(step.model.name)
                yield from installation.locked(self._convert(installation))

    def _convert(self, installation: Installation) -> Work[None]:
        # While this process waited for the lock, another may have converted or removed the model.
        if (yield from installation.state(converted=True)) is not State.READY:
            yield from installation.fetch(self._hub)
            yield from installation.convert()

    def _import_folder(self, folder: Path) -> Work[list[str]]:
        findings = yield from search(folder)
        found = [
            name
            for name, model in self.models.items()
            if findings.has_source(model) or findings.conversions(model)
        ]
        if not found:
            wanted = ", ".join(model.repository for model in self.models.values())
            hint = "if it is a clone, run `git lfs pull` in it"
            hint = hint if findings.has_lfs_pointer else f"looked for {wanted}"
            raise InputError(f"{folder} holds no whole model that Inkshift uses; {hint}")
        failures = []
        for name in found:
            installation = self._installation(name)
            try:
                yield from installation.locked(_import(installation, findings, folder))
            except ModelError as error:
                failures.append(str(error))  # One bad model does not keep the others out.
        if failures:
            raise ModelError("; ".join(failures))
        return found


def _in_own_folder(name: str) -> Backbone | None:
    backbone = find_backbone(name) if is_backbone(name) else None
    return backbone if backbone and backbone.folder else None


def _import(installation: Installation, findings: Findings, folder: Path) -> Work[None]:
    model = installation.model
    activity = f"Importing {model.name}"
    if findings.has_source(model):
        lacking = yield from installation.lacking(full=True)
        require_space(installation.root, sum(file.size for file in lacking))
        for file in lacking:
            if not (
                yield from installation.adopt_file(
                    file, findings.candidates(file), activity, link=False
                )
            ):
                raise ModelError(
                    f"cannot import {model.name!r}: {folder} has no intact {file.name} "
                    f"of {model.repository} at revision {model.revision[:7]}"
                )
    if (yield from installation.state(converted=True, full=True)) is State.READY:
        return
    for place, files in findings.conversions(model):
        if (yield from installation.adopt_conversion(place, files, activity)):
            return
    if (yield from installation.lacking()):
        raise ModelError(f"cannot import {model.name!r}: its files in {folder} are damaged")
    yield from installation.convert()
