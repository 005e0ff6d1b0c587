"""What is a click further than the grid: skills, presence, and who rolls."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtWidgets import QCheckBox, QWidget

from gmscreen.campaign.state import Character, Settings
from gmscreen.play.actions import Sheet
from gmscreen.refusal import Refusal
from gmscreen.text import folded
from gmscreen.ui.widgets import ComboBox, Dialog, Label, LineEdit, column, row

_STATUSES = (("Present", "present"), ("Away", "away"), ("Retired: no rests or draws", "retired"))
_RANKS = [(f"{name.title()} +{rank}", rank) for rank, name in enumerate(SKILL_RANKS)]


class DetailsDialog(Dialog):
    def __init__(
        self,
        owner: QWidget,
        settings: Settings,
        who: str | None,
        character: Character,
        keep: Callable[[Sheet], object],
    ) -> None:
        super().__init__(owner, f"{character.name or 'New character'}: skills and more")
        self._who, self._character, self._keep = who, character, keep
        self._status = ComboBox("Presence")
        self._status.offer(_STATUSES, character.status)
        self._own_dice = QCheckBox("Rolls their own dice at the table")
        self._shown = QCheckBox("This NPC is shown to the players")
        self._draws = QCheckBox("This NPC draws chips at sunrise")
        self._own_dice.setChecked(character.own_dice)
        self._shown.setChecked(character.shown)
        self._draws.setChecked(character.draws)
        self._skills: list[tuple[LineEdit, ComboBox]] = []
        self._skill_list = column(gap=3)
        hint = Label("Any other skill is Amateur. Clear a name to remove it.", "muted", wrap=True)
        skills = QWidget()
        skills.setLayout(column(Label("Skills", bold=True), hint, self._skill_list))
        boxes = (self._own_dice, self._shown, self._draws)
        body = column(skills, row(Label("Presence"), self._status, None), *boxes, None, gap=8)
        self.set_body(body, height=360 if settings.ladder else 0)
        for skill in character.skills:
            self._add_skill(skill.name, skill.rank)
        self._add_skill()
        skills.setVisible(settings.ladder)
        self._shown.setVisible(character.npc)
        self._draws.setVisible(character.npc and settings.chips)
        self._skills[-1][0].setFocus()

    def _add_skill(self, text: str = "", rank: int = 1) -> None:
        name, ranks = LineEdit("Skill", "A skill's name", text), ComboBox("Rank")
        ranks.offer(_RANKS, rank)
        name.textEdited.connect(self._keep_a_blank_row)
        self._skill_list.addLayout(row(name, ranks))
        self._skills.append((name, ranks))
        chain = [*(widget for pair in self._skills for widget in pair), self._status]
        for first, second in pairwise(chain):
            self.setTabOrder(first, second)

    def _keep_a_blank_row(self) -> None:
        if self._skills[-1][0].text():
            self._add_skill()

    def apply(self) -> None:
        skills: dict[str, tuple[str, int | None]] = {}
        for field, rank in self._skills:
            name = " ".join(field.text().split())
            if folded(name) in skills:
                raise Refusal(f"{name} is there twice.")
            if name:
                skills[folded(name)] = (name, rank.currentData())
        gone = ((s.name, None) for s in self._character.skills if folded(s.name) not in skills)
        self._keep(
            Sheet(
                self._who,
                status=self._status.currentData(),
                shown=self._shown.isChecked(),
                draws=self._draws.isChecked(),
                own_dice=self._own_dice.isChecked(),
                skills=(*gone, *skills.values()),
            )
        )
