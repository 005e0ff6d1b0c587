"""Choosing a campaign's name and rules."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QGridLayout, QRadioButton, QWidget

from gmscreen.campaign.state import Settings
from gmscreen.games.registry import LUCK_RULES, NO_LUCK
from gmscreen.rules.rule_set import RuleSet
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, LineEdit


class RuleChoice(QWidget):
    changed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(px(5))
        self._grid.setHorizontalSpacing(px(14))
        self._grid.setColumnStretch(1, 1)
        self.name = LineEdit("Campaign name", text=settings.name)
        self._grid.addWidget(Label("Campaign name", bold=True), 0, 0)
        self._grid.addWidget(self.name, 0, 1)
        self.luck = {name: QRadioButton(rule.title) for name, rule in LUCK_RULES.items()}
        self.luck[NO_LUCK] = QRadioButton("No Luck rule")
        self.ladder, self.chips = QCheckBox(LADDER.title), QCheckBox(CHIPS.title)
        for name, button in self.luck.items():
            self._add(button, name == settings.luck, LUCK_RULES.get(name))
        self._add(self.ladder, settings.ladder, LADDER)
        self._add(self.chips, settings.chips, CHIPS)

    def settings(self) -> Settings:
        return replace(
            self._settings,
            name=self.name.text(),
            luck=next(name for name, button in self.luck.items() if button.isChecked()),
            ladder=self.ladder.isChecked(),
            chips=self.chips.isChecked(),
        )

    def _add(self, button: QAbstractButton, chosen: bool, rule: RuleSet | None) -> None:
        line = self._grid.rowCount()
        self._grid.addWidget(button, line, 0)
        button.setChecked(chosen)
        button.clicked.connect(self.changed)
        if rule:
            text = rule.summary + (f" From {rule.game}." if rule.game else "")
            button.setAccessibleDescription(text)
            self._grid.addWidget(Label(text, "muted", 0.92, wrap=True), line, 1)
