"""Campaign settings: the rules, their house rules, and whose dice the GM rolls."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from gmscreen.model.controller import Controller
from gmscreen.play.actions import ChangeSettings
from gmscreen.rules.fields import HouseRule
from gmscreen.rules.rule_set import RuleSet
from gmscreen.ui.dialogs.rule_choice import RuleChoice
from gmscreen.ui.widgets import Dialog, Label, SpinBox, column, row
from gmscreen.wording.edits import setting_words


class SettingsDialog(Dialog):
    def __init__(self, owner: QWidget, controller: Controller) -> None:
        super().__init__(owner, "Campaign settings")
        self._controller, settings = controller, controller.state.settings
        self.rules = RuleChoice(settings)
        self.house: dict[str, QCheckBox | SpinBox] = {}
        self._sections = {rule: self._section(rule) for rule in RULES.values() if rule.house_rules}
        self.gm_dice = QCheckBox("The GM's own rolls use table dice")
        self.sunrise_dice = QCheckBox("Sunrise uses table dice")
        self.gm_dice.setChecked(settings.gm_own_dice)
        self.sunrise_dice.setChecked(settings.sunrise_own_dice)
        each = Label("Each character's choice is on their card, under ⋯.", "muted", 0.92, wrap=True)
        dice = column(Label("Who rolls", bold=True), self.gm_dice, self.sunrise_dice, each, gap=3)
        for rule in self._sections.keys() - rules_in_use(settings):
            self._sections[rule].hide()
        self.set_body(column(self.rules, *self._sections.values(), dice, None, gap=12), 980, 540)
        self.rules.changed.connect(self._show_sections)

    def _section(self, rule: RuleSet) -> QWidget:
        section, lines = QWidget(), column(Label(f"House rules: {rule.title}", bold=True), gap=3)
        for house_rule in rule.house_rules:
            usual = f"{house_rule.explanation} Usually {setting_words(house_rule.default)}."
            line = row(gap=10)
            line.addWidget(self._control(house_rule, usual), 2)
            line.addWidget(Label(usual, "muted", 0.92, wrap=True), 3)
            lines.addLayout(line)
        section.setLayout(lines)
        return section

    def _control(self, rule: HouseRule, explanation: str) -> QWidget:
        value, holder = self._controller.state.settings.house[rule.key], QWidget()
        if isinstance(value, bool):
            box = self.house[rule.key] = QCheckBox(rule.label)
            box.setChecked(value)
            holder.setLayout(row(box))
        else:
            number = self.house[rule.key] = SpinBox(rule.label, rule.low, rule.high, value)
            holder.setLayout(row(number, Label(rule.label), None))
        self.house[rule.key].setAccessibleDescription(explanation)
        return holder

    def _show_sections(self) -> None:
        in_use = rules_in_use(self.rules.settings())
        for rule, section in self._sections.items():
            section.setVisible(rule in in_use)

    def apply(self) -> None:
        house = {
            key: control.isChecked() if isinstance(control, QCheckBox) else control.typed_value()
            for key, control in self.house.items()
        }
        settings = replace(
            self.rules.settings(),
            house=house,
            gm_own_dice=self.gm_dice.isChecked(),
            sunrise_own_dice=self.sunrise_dice.isChecked(),
        )
        self._controller.attempt(ChangeSettings(settings))
