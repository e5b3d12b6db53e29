"""Offers the fixes for an underline: on a click, on a key, and in the context menu."""

from dataclasses import replace
from functools import partial
from itertools import chain

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from assistant.errors import InputError
from assistant.rewriting.proofreading.advice import Kind
from assistant.text.glossary import tidy
from ui.commands import Commands
from ui.names import as_text
from ui.preferences import Preferences
from ui.scoring.fix_card import FixCard
from ui.scoring.live import LiveScores, Underline
from ui.scoring.underlines import Underlines
from ui.wording import sentence
from ui.writing.editor import Editor
from ui.writing.spans import Span


class Fixes(QObject):
    glossary_changed = Signal()
    told = Signal(str)

    def __init__(
        self,
        editor: Editor,
        live: LiveScores,
        commands: Commands,
        context_menu: QMenu,
        preferences: Preferences,
    ) -> None:
        super().__init__(editor)
        self.underlines = Underlines(editor, live, commands.underlines)
        self.card = FixCard(editor)
        self._editor = editor
        self._live = live
        self._commands = commands
        self._menu = context_menu
        self._preferences = preferences
        self._in_menu: list[QAction] = []
        commands.fix_next.triggered.connect(self._offer_next)
        commands.underlines.toggled.connect(commands.fix_next.setEnabled)
        commands.fix_next.setEnabled(commands.underlines.isChecked())
        context_menu.aboutToShow.connect(self._fill_menu)
        for signal in (
            editor.cursorPositionChanged,
            editor.textChanged,
            editor.verticalScrollBar().valueChanged,
            commands.underlines.toggled,
            context_menu.aboutToShow,
        ):
            signal.connect(self.card.dismiss)
        for watched in (editor, editor.viewport()):
            watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent) and kind == QEvent.Type.MouseButtonRelease:
            is_plain = not self._editor.textCursor().hasSelection()
            underline = self.underlines.at(event.position().toPoint())
            if underline and is_plain and event.button() == Qt.MouseButton.LeftButton:
                self._offer(underline)
        elif isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if self.card.isVisible():
                # Taking the override keeps the key from the window's commands.
                event.accept()
                if kind == QEvent.Type.KeyPress:
                    self.card.dismiss()
                return True
        elif kind in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self.card.dismiss()
        return False

    def _offer_next(self) -> None:
        """The one at the caret or after it, and after the last the first."""
        caret, everything = self._caret(), Span(0, self._editor.document().characterCount() - 1)
        underlines = self._live.underlines
        passed = self.card.underline if self.card.has_keyboard else None
        later = (each for each in underlines(everything._replace(start=caret)) if each != passed)
        if underline := next(chain(later, underlines(everything)), None):
            self._editor.select(Span(underline.span.start, underline.span.start))
            self._editor.reveal(underline.span)
            self._offer(underline)
            self.card.take_keyboard()
        else:
            self.told.emit("Nothing is underlined.")

    def _offer(self, underline: Underline) -> None:
        self.card.present(underline, self._fixes(underline), self._dismissals(underline))

    def _fill_menu(self) -> None:
        for action in self._in_menu:
            self._menu.removeAction(action)
            action.deleteLater()
        self._in_menu, caret = [], self._caret()
        under_caret = (u for u in self.underlines.shown if u.span.start <= caret <= u.span.end)
        if underline := next(under_caret, None):
            fixes = self._fixes(underline) if underline.advice.fixes else []
            self._in_menu = [*fixes, *self._dismissals(underline)]
            for action in self._in_menu:
                action.setParent(self._menu)
            self._menu.insertActions(self._menu.actions()[0], self._in_menu)

    def _fixes(self, underline: Underline) -> list[QAction]:
        actions = []
        for fix in underline.advice.fixes:
            actions.append(QAction(as_text(tidy(fix)) or "Delete"))
            actions[-1].triggered.connect(partial(self._apply, underline, fix))
        if not actions:
            actions.append(QAction("Rewrite Sentence"))
            actions[-1].triggered.connect(self._commands.rewrite_sentence.trigger)
        return actions

    def _dismissals(self, underline: Underline) -> list[QAction]:
        actions = [QAction("Ignore")]
        actions[-1].triggered.connect(lambda: self._live.ignore(underline.advice))
        if underline.advice.kind is not Kind.GRAMMAR:
            actions.append(QAction("Add to Glossary"))
            actions[-1].triggered.connect(lambda: self._add_to_glossary(underline.advice.words))
        return actions

    def _apply(self, underline: Underline, fix: str, checked: bool = False) -> None:
        span, mirror = underline.span, self._editor.mirror
        if not mirror.holds(span, underline.advice.words):
            return  # Dictation may have changed the text behind an open menu.
        if not fix:
            span = self._with_separator(span)
        self._editor.replace([(span, fix)])

    def _with_separator(self, span: Span) -> Span:
        """Deleting words leaves neither two spaces nor a stray comma."""
        before = self._editor.mirror.text(span.start - 2, span.start)
        after = self._editor.mirror.text(span.end, span.end + 2)
        if after == ", " and (before == ", " or not before[-2:-1].isalnum()):
            return Span(span.start, span.end + 2)
        if after.startswith(" "):
            return Span(span.start, span.end + 1)
        return Span(span.start - (2 if before == ", " else before.endswith(" ")), span.end)

    def _add_to_glossary(self, words: str) -> None:
        options, term = self._preferences.options(), tidy(words)
        try:
            glossary = replace(options.glossary, terms=(*options.glossary.terms, term))
        except InputError as error:
            self.told.emit(sentence(str(error)))
            return
        self._preferences.remember(replace(options, glossary=glossary))
        self.glossary_changed.emit()
        self.told.emit(f"“{term}” is in your glossary, so it is never underlined or rewritten.")

    def _caret(self) -> int:
        return self._editor.textCursor().selectionStart()
