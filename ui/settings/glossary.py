"""The Glossary page: terms that never change, and replacements that are always made."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from assistant.errors import InputError
from assistant.text.glossary import Glossary, Replacement
from ui.notes import Problem
from ui.settings.entries import Entries, Row


class GlossaryPage(QWidget):
    edited = Signal(str, object)  # a field of `Options`, and its value

    def __init__(self) -> None:
        super().__init__()
        self._glossary = Glossary()
        self.terms = Entries(
            "&Never change",
            "These stay just as you typed them.",
            "term",
            ["Word or phrase"],
            self._propose_terms,
        )
        self.replacements = Entries(
            "&Always replace",
            "Whole words only, and not in links, code or quotations.",
            "replacement",
            ["Replace", "With"],
            self._propose_replacements,
        )
        self.problem = Problem()
        grid = QGridLayout(self)
        grid.setContentsMargins(24, 20, 24, 20)
        grid.setHorizontalSpacing(24)
        grid.addWidget(self.terms, 0, 0)
        grid.addWidget(self.replacements, 0, 1)
        grid.addWidget(self.problem, 1, 0, 1, 2)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)
        grid.setRowStretch(0, 1)

    def present(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self.terms.present([(term,) for term in glossary.terms])
        self.replacements.present([(rule.old, rule.new) for rule in glossary.replacements])

    def _propose_terms(self, rows: list[Row]) -> bool:
        return self._propose(tuple(term for (term,) in rows), self._glossary.replacements)

    def _propose_replacements(self, rows: list[Row]) -> bool:
        return self._propose(self._glossary.terms, tuple(Replacement(*row) for row in rows))

    def _propose(self, terms: tuple[str, ...], replacements: tuple[Replacement, ...]) -> bool:
        try:
            glossary = Glossary(terms, replacements)
        except InputError as error:
            self.problem.tell(str(error))
            self.present(self._glossary)
            return False
        self.problem.tell("")
        self.edited.emit("glossary", glossary)
        return True
