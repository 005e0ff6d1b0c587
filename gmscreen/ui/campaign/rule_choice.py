"""This module lets the GM switch a campaign's rule sets on and off."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QGridLayout, QRadioButton, QWidget

from gmscreen.campaign.state import Settings
from gmscreen.games.registry import (
    LUCK_RULES,
    NO_LUCK,
    rule_set_names,
    switchable,
    switched,
    with_luck,
)
from gmscreen.rules.rule_set import RuleSet
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, escaped


class RuleChoice(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(px(5))
        self._grid.setHorizontalSpacing(px(14))
        self._grid.setColumnStretch(1, 1)
        known = switchable(settings)
        luck = next((name for name in LUCK_RULES if name in settings.rules), NO_LUCK)
        for name in (*LUCK_RULES, NO_LUCK):
            choice = self._add(QRadioButton(), known.get(name), name == luck)
            choice.clicked.connect(partial(self._choose_luck, name))
        for name in rule_set_names(settings):
            if name not in LUCK_RULES:
                box = self._add(QCheckBox(), known[name], name in settings.rules)
                box.toggled.connect(partial(self._switch, name))

    def _choose_luck(self, name: str) -> None:
        self.settings = with_luck(self.settings, name)
        self.changed.emit()

    def _switch(self, name: str, on: bool) -> None:
        self.settings = switched(self.settings, name, on)
        self.changed.emit()

    def _add(self, button: QAbstractButton, rule: RuleSet | None, chosen: bool) -> QAbstractButton:
        line = self._grid.rowCount()
        self._grid.addWidget(button, line, 0)
        button.setText(escaped(rule.title) if rule else "No Luck rule")
        button.setChecked(chosen)
        if rule:
            text = rule.about.summary + (
                f" From {rule.about.credit.rstrip('.')}." if rule.about.credit else ""
            )
            button.setAccessibleDescription(text)
            self._grid.addWidget(Label(text, "muted", 0.92, wrap=True), line, 1)
        return button
