"""What the worker process needs of an engine. Naming it loads no model library."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Protocol

from assistant.models.listing import Listing
from assistant.results import Candidate, Progress, SegmentResult
from assistant.styles.twist.pool_map import PoolMap
from assistant.text.segments.left_alone import LeftAlone
from assistant.training.reports import CreationReport, TuningReport
from assistant.userdata.options import Options

if TYPE_CHECKING:
    from assistant.training.creation.project import Project
    from assistant.training.learning.plan import TrainingPlan


class Plan(Protocol):
    """False when there is nothing to install."""

    @property
    def description(self) -> str: ...

    @property
    def download_bytes(self) -> int: ...


class Engine(Protocol):
    def plan(self, options: Options) -> Plan: ...

    def install(self, options: Options) -> Iterator[Progress]: ...

    def has_loaded(self, options: Options) -> bool: ...

    def rewrite(
        self, text: str, options: Options, within: tuple[int, int] | None = None
    ) -> Iterator[Progress | SegmentResult]: ...

    def left_alone(self, text: str, options: Options) -> list[LeftAlone]: ...

    def recheck(self, source: str, text: str, options: Options) -> Candidate: ...

    @property
    def formality(self) -> Callable[[str], float]: ...

    def list_models(self, options: Options) -> Iterator[Listing]: ...

    def install_model(self, name: str, options: Options) -> Iterator[Progress]: ...

    def remove_model(self, name: str) -> Iterator[Progress]: ...

    def pool_map(self, options: Options) -> PoolMap: ...

    def plan_style(self, project: "Project") -> Plan: ...

    def install_for_style(self, project: "Project") -> Iterator[Progress]: ...

    def make_style(self, project: "Project") -> Iterator[CreationReport]: ...

    def plan_tuning(self, course: "TrainingPlan") -> Plan: ...

    def install_for_tuning(self, course: "TrainingPlan") -> Iterator[Progress]: ...

    def tune(self, course: "TrainingPlan") -> Iterator[TuningReport]: ...


EngineFactory = Callable[[], Engine]
