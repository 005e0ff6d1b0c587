"""A foe's attacks, and a button for each whom it may attack."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.fights.entries import Edge
from gmscreen.campaign.fights.state import Attack
from gmscreen.campaign.state import State
from gmscreen.model.controller import Controller
from gmscreen.play.fights.actions import MakeAttack
from gmscreen.play.fights.attacks import able_attackers, chance_to_hit, find_attack
from gmscreen.play.fights.fighters import is_absent
from gmscreen.rules.health import AC, is_down
from gmscreen.rules.odds import percent
from gmscreen.text import signed
from gmscreen.ui import theme
from gmscreen.ui.fight.cells import paint_centred
from gmscreen.ui.fight.damage import ask_numbers
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, add_item, arranged, column, pop_up, row
from gmscreen.ui.widgets.painted import PaintedButton, Run
from gmscreen.wording.fights.blows import attack_label

_MOST_TARGETS = 8
_EDGES: dict[Edge, str] = {"": "A plain roll", "adv": "Advantage", "dis": "Disadvantage"}
_TITLES = {
    *("brother", "sister", "father", "mother", "friar", "sir", "ser", "dame", "lord", "lady"),
    *("captain", "master", "doctor", "dr", "mr", "mrs", "miss", "old", "young", "little", "the"),
}
_MODIFIERS = (4, 2, 1, 0, -1, -2, -4)


class _Target(PaintedButton):
    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__(on_click)
        self._shown = ("", "", "", 0, False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_target(self, name: str, short: str, chance: str, colour: int, down: bool) -> None:
        if self._shown != (name, short, chance, colour, down):
            self._shown = (name, short, chance, colour, down)
            self.describe(f"Attack {name}, {chance}" + (", who is down" if down else ""))

    def sizeHint(self) -> QSize:
        return QSize(px(40), px(38))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, (name, short, chance, colour, down) = QPainter(self), self._shown
        self.paint_plate(painter)
        width, half = self.width() - px(4), self.height() // 2
        label = Run(name, "muted" if down else "text", 0.92)
        if label.width() > width:
            label = label._replace(text=short)
        paint_centred(painter, QRect(px(2), px(2), width, half), label)
        paint_centred(painter, QRect(px(2), half - px(1), width, half), Run(chance, "accent", 0.8))
        underline = QRect(px(4), self.height() - px(2), self.width() - px(8), px(2))
        painter.fillRect(underline, theme.character_colour(colour))


class Attacks(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._foes: tuple[str, ...] = ()
        self._name, self._modifier = "", 0
        self._edge: Edge = ""
        self._choices: dict[Attack, Button] = {}
        self.targets: dict[str, _Target] = {}
        self._choice_row, self._target_row = row(gap=4), row(gap=4)
        self.together = Button("", self.refresh, "Like foes attack together", "small")
        self.together.setCheckable(True)
        self._options = Button(
            "",
            lambda: pop_up(self._options, self._fill_options),
            "Advantage, a modifier, or another target",
            "small",
            "Attack options",
        )
        top = row(self._choice_row, None, self.together, self._options, gap=4)
        self.setLayout(column(top, self._target_row, gap=4))

    def show_foes(self, foes: Sequence[str]) -> None:
        """The first of them must have an attack."""
        if tuple(foes) != self._foes:
            self._foes, self._name, self._modifier, self._edge = tuple(foes), "", 0, ""
            self.together.setChecked(False)
        self.refresh()

    def refresh(self) -> None:
        state, attack = self._controller.state, self._attack()
        attacks = state.foes[self._foes[0]].attacks
        self._choices = arranged(
            self._choice_row, self._choices, dict.fromkeys(attacks), self._new_choice
        )
        kin = able_attackers(state, self._foes[0], attack.name)
        self.together.setVisible(len(kin) > 1 and not self._foes[1:])
        self.together.show_text(f"All {len(kin)}")
        for choice, button in self._choices.items():
            button.setChecked(choice == attack)
        self._label_choices()
        chosen = (self._edge, signed(self._modifier) if self._modifier else "", "▾")
        self._options.show_text(" ".join(filter(None, chosen)))
        colours, ids = colour_places(state), _targets(state)[:_MOST_TARGETS]
        self.targets = arranged(self._target_row, self.targets, ids, self._new_target)
        for who, target in self.targets.items():
            down = is_down(state.numbers(who))
            name, others = state.name(who), [state.name(other) for other in ids if other != who]
            target.show_target(
                name, _short_name(name, others), self._chance(who), colours[who], down
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label_choices()

    def _label_choices(self) -> None:
        """All in full, or the chosen one alone, or only their names, as the room allows."""
        metrics, attacks = theme.metrics(), list(self._choices)
        room = self.width() - px(100 if self.together.isVisible() else 50) - px(16) * len(attacks)
        chosen = [attack for attack, button in self._choices.items() if button.isChecked()]
        for in_full in (attacks, chosen, []):
            labels = [attack_label(a) if a in in_full else a.name for a in attacks]
            if (needed := sum(map(metrics.horizontalAdvance, labels))) <= room:
                break
        each = needed if needed <= room else max(px(12), room // max(1, len(attacks)))
        for label, button in zip(labels, self._choices.values(), strict=True):
            button.show_text(metrics.elidedText(label, Qt.TextElideMode.ElideRight, each + 1))

    def _attack(self) -> Attack:
        foe = self._controller.state.foes[self._foes[0]]
        return find_attack(foe, self._name) or foe.attacks[0]

    def _chance(self, who: str) -> str:
        state = self._controller.state
        if self._lacks_ac(who):
            return "set AC"
        return percent(chance_to_hit(state, self._attack(), who, self._modifier, self._edge))

    def _lacks_ac(self, who: str) -> bool:
        return self._attack().bonus is not None and AC.key not in self._controller.state.numbers(
            who
        )

    def _new_choice(self, attack: Attack) -> Button:
        label = attack_label(attack)
        button = Button("", partial(self._choose, attack.name), label, "small", label)
        button.setCheckable(True)
        return button

    def _new_target(self, who: str) -> _Target:
        return _Target(partial(self._strike, who))

    def _choose(self, name: str) -> None:
        self._name = name
        self.refresh()

    def _strike(self, *targets: str, together: bool = False) -> None:
        controller, state, name = self._controller, self._controller.state, self._attack().name
        if bare := next((who for who in targets if self._lacks_ac(who)), None):
            ask_numbers(self.targets.get(bare, self), controller, bare, AC)
            return
        attackers = self._foes
        if self.together.isVisible() and (together or self.together.isChecked()):
            attackers = able_attackers(state, attackers[0], name)
        elif attackers[1:]:
            name = name if all(find_attack(state.foes[who], name) for who in attackers) else ""
        action = MakeAttack(attackers, targets, name, self._modifier, self._edge)
        # Options are for one attack, so that one which is forgotten spoils no other.
        self._modifier, self._edge = 0, ""
        controller.do(action)

    def _fill_options(self, menu: QMenu) -> None:
        def choose(edge: Edge, modifier: int) -> None:
            self._edge, self._modifier = edge, modifier
            self.refresh()

        def offer(to: QMenu, text: str, edge: Edge, modifier: int) -> None:
            item = add_item(to, text, partial(choose, edge, modifier))
            item.setCheckable(True)
            item.setChecked((edge, modifier) == (self._edge, self._modifier))

        for edge, text in _EDGES.items():
            offer(menu, text, edge, self._modifier)
        modifiers = menu.addMenu("Modifier")
        for modifier in _MODIFIERS:
            offer(modifiers, signed(modifier), self._edge, modifier)
        state = self._controller.state
        standing = [who for who in self.targets if not is_down(state.numbers(who))]
        if standing[1:] and (self.together.isVisible() or self._foes[1:]):
            spread = partial(self._strike, *standing, together=True)
            add_item(menu, "All attack, spread over the party", spread)
        everyone = dict.fromkeys((*_targets(state), *state.turns.order))
        if others := [w for w in everyone if w not in self.targets and w not in self._foes]:
            more = menu.addMenu("Another target")
            for who in others:
                add_item(
                    more, f"{state.name(who)}, {self._chance(who)}", partial(self._strike, who)
                )


def _short_name(name: str, others: Sequence[str]) -> str:
    """Its first word that is theirs alone and no title: Brother Odo the Grey is Odo."""
    shared = {word for other in others for word in other.split()}
    own = [word for word in name.split() if word not in shared] or [name]
    return next((word for word in own if word.lower().rstrip(".") not in _TITLES), own[0])


def _targets(state: State) -> list[str]:
    """In the order of their cards, which initiative doesn't change."""
    fighting = [w for w in state.order if w in state.turns.places and not is_absent(state, w)]
    return fighting or state.party()
