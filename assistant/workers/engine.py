"""The engine as the worker uses it: with the pool's map, and the making and tuning of styles."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from assistant.creation.reports import Report
from assistant.engine import Engine
from assistant.learning.reports import Report as LearningReport
from assistant.models.plan import Plan
from assistant.options import Options
from assistant.results import Progress
from assistant.styles.pool import styles
from assistant.twist.pool_map import PoolMap

if TYPE_CHECKING:
    from assistant.creation.project import Project
    from assistant.learning.course import Course


class WorkerEngine(Engine):
    """Its imports are made on call, so that the first rewrite does not wait for them."""

    def pool_map(self, options: Options) -> PoolMap:
        from assistant.twist.index import pool_index

        return pool_index(styles(), options.model).layout()

    def plan_style(self, project: "Project") -> Plan:
        from assistant.creation.making import needs

        return self.store.plan(needs(self, project))

    def install_for_style(self, project: "Project") -> Iterator[Progress]:
        from assistant.creation.making import needs

        return self.store.install(needs(self, project))

    def make_style(self, project: "Project") -> Iterator[Report]:
        from assistant.creation.making import make_style

        return make_style(self, project)

    def plan_tuning(self, course: "Course") -> Plan:
        from assistant.learning.tuning import needs

        return self.store.plan(needs(self, course))

    def install_for_tuning(self, course: "Course") -> Iterator[Progress]:
        from assistant.learning.tuning import needs

        return self.store.install(needs(self, course))

    def tune(self, course: "Course") -> Iterator[LearningReport]:
        from assistant.learning.tuning import tune

        return tune(self, course)
