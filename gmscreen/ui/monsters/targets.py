"""This module shows a button for everyone whom a foe may attack, with the chance to hit them."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.fights.entries import Edge
from gmscreen.campaign.fights.state import STOPPED, Attack
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.engine.cooldowns import RECHARGING
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.fights.actions import MakeAttack
from gmscreen.play.fights.ambush import lies_in_wait
from gmscreen.play.fights.attacks import (
    able_attackers,
    chance_to_hit,
    distance_matters,
    find_attack,
    planned_attacks,
    repeat_penalty,
)
from gmscreen.play.fights.bloodied import as_it_stands
from gmscreen.play.fights.fighters import is_absent
from gmscreen.play.fights.saves import saves_take_edge
from gmscreen.rules.health import AC, is_down
from gmscreen.rules.odds import percent
from gmscreen.text import dotted, signed
from gmscreen.ui import theme
from gmscreen.ui.fight.cells import paint_centred
from gmscreen.ui.fight.damage import ask_numbers
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Button,
    Label,
    MenuButton,
    add_choice,
    add_item,
    arranged,
    column,
    row,
)
from gmscreen.ui.widgets.painted import PaintedButton, Run
from gmscreen.wording.fights.blows import attack_label

_MOST_TARGETS = 8
_EDGES: dict[Edge, str] = {"": "A plain roll", "adv": "Advantage", "dis": "Disadvantage"}
_PLAIN_EDGES: dict[Edge, str] = {**_EDGES, "adv": "The higher of two", "dis": "The lower of two"}
"""These are for a game that has no advantage of its own."""
_TITLES = {
    *("brother", "sister", "father", "mother", "friar", "sir", "ser", "dame", "lord", "lady"),
    *("captain", "master", "doctor", "dr", "mr", "mrs", "miss", "old", "young", "little", "the"),
}
_MODIFIERS = range(4, -5, -1)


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


class Targets(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._foes: tuple[str, ...] = ()
        self._name, self._modifier = "", 0
        self._edge: Edge = ""
        self._waives_penalty = self._waives_conditions = self._is_seen = False
        self.buttons: dict[str, _Target] = {}
        self._row = row(gap=4)
        self.caption = Label(ink="muted", size=0.92, elide=True)
        self.together = Button("", self.refresh, "Like foes attack together", "small")
        self.together.setCheckable(True)
        self._ranged: Container[str] = ()
        self.near = Button("Within 5 ft", self.refresh, "A target's condition turns on it", "small")
        self.near.setCheckable(True)
        tip = "Two dice, a modifier, or another target"
        options = MenuButton("Options", self._fill_options, tip, name="Attack options")
        top = row(self.caption, None, self.near, self.together, options, gap=4)
        self.setLayout(column(top, self._row, gap=3))

    def show_foes(self, foes: Sequence[str], ranged: Container[str]) -> None:
        """The first of them must have an attack. Those named in `ranged` come from afar."""
        if tuple(foes) != self._foes:
            self._foes, self._name, self._ranged = tuple(foes), "", ranged
            self.near.setChecked(self.attack().name not in ranged)
            self.forget_options()
            self.together.setChecked(False)
        self.refresh()

    def refresh(self) -> None:
        state, attack, modifier = self._controller.state, self.attack(), self._whole_modifier()
        kin = able_attackers(state, self._foes[0], attack.name)
        self.together.setVisible(len(kin) > 1 and not self._foes[1:])
        self.together.show_text(f"All {len(kin)}")
        borne = (STOPPED if c.is_stopped else c.words for c in state.foes[self._foes[0]].conditions)
        options = dotted(
            self._edge and self._edge_words(self._edge),
            f"at {signed(modifier)}" if modifier else "",
            "Unseen" if self._lies_in_wait() and not self._is_seen else "",
            *(words for words in borne if not words.startswith(RECHARGING)),
        )
        self.caption.show_text(
            dotted(attack_label(attack), options), "amber" if options else "muted"
        )
        colours, ids = colour_places(state), _targets(state)[:_MOST_TARGETS]
        self.near.setVisible(distance_matters(state, ids))
        self.buttons = arranged(self._row, self.buttons, ids, self._new_target)
        for who, target in self.buttons.items():
            down = is_down(state.numbers(who))
            name, others = state.name(who), [state.name(other) for other in ids if other != who]
            target.show_target(
                name, _short_name(name, others), self._chance(who), colours[who], down
            )

    def attack(self) -> Attack:
        foe = self._controller.state.foes[self._foes[0]]
        attack = find_attack(foe, self._name) or foe.attacks[0]
        return as_it_stands(self._controller.campaign, self._foes[0], attack)

    def choose(self, name: str) -> None:
        self._name = name
        self.near.setChecked(name not in self._ranged)
        self.refresh()

    def _edge_words(self, edge: Edge) -> str:
        return (_EDGES if saves_take_edge(rulebook(self._controller.state)) else _PLAIN_EDGES)[edge]

    def _penalty(self) -> int:
        return repeat_penalty(self._controller.campaign, self._foes[0], self.attack())

    def _lies_in_wait(self) -> bool:
        return lies_in_wait(self._controller.campaign, self._foes[0])

    def _whole_modifier(self) -> int:
        return self._modifier + (0 if self._waives_penalty else self._penalty())

    def forget_options(self) -> None:
        self._modifier, self._edge = 0, ""
        self._waives_penalty = self._waives_conditions = self._is_seen = False

    def _action(self, attackers: tuple[str, ...], *targets: str) -> MakeAttack:
        foes, name = self._controller.state.foes, self.attack().name
        name = name if all(find_attack(foes[who], name) for who in attackers) else ""
        return self.with_options(MakeAttack(attackers, targets, name, near=self.near.isChecked()))

    def with_options(self, action: MakeAttack) -> MakeAttack:
        return replace(
            action,
            modifier=self._modifier,
            edge=self._edge,
            penalised=not self._waives_penalty,
            counts_conditions=not self._waives_conditions,
            may_ambush=not self._is_seen,
        )

    def _chance(self, who: str) -> str:
        return chance_words(self._controller.campaign, self._action(self._foes[:1], who))

    def _lacks_ac(self, who: str) -> bool:
        numbers = self._controller.state.numbers(who)
        return self.attack().bonus is not None and AC.key not in numbers

    def _new_target(self, who: str) -> _Target:
        return _Target(partial(self._strike, who))

    def _strike(self, *targets: str, together: bool = False) -> None:
        controller, state, name = self._controller, self._controller.state, self.attack().name
        if bare := next((who for who in targets if self._lacks_ac(who)), None):
            ask_numbers(self.buttons.get(bare, self), controller, bare, AC)
            return
        attackers = self._foes
        if self.together.isVisible() and (together or self.together.isChecked()):
            attackers = able_attackers(state, attackers[0], name)
        action = self._action(attackers, *targets)
        # Options are for one attack, so that one which is forgotten spoils no other.
        self.forget_options()
        controller.do(action)

    def _fill_options(self, menu: QMenu) -> None:
        def choose(edge: Edge, modifier: int) -> None:
            self._edge, self._modifier = edge, modifier
            self.refresh()

        def waive() -> None:
            self._waives_penalty = not self._waives_penalty
            self.refresh()

        def waive_conditions() -> None:
            self._waives_conditions = not self._waives_conditions
            self.refresh()

        def waive_ambush() -> None:
            self._is_seen = not self._is_seen
            self.refresh()

        state = self._controller.state
        if self.attack().bonus is not None:
            for edge in (edge for edge in _EDGES if edge in rulebook(state).fights.attack.dice):
                pick = partial(choose, edge, self._modifier)
                add_choice(menu, self._edge_words(edge), pick, edge == self._edge)
            modifiers = menu.addMenu("Modifier")
            for number in _MODIFIERS:
                pick = partial(choose, self._edge, number)
                add_choice(modifiers, signed(number), pick, number == self._modifier)
        if penalty := self._penalty():
            add_choice(
                menu, f"{signed(penalty)} for attacking again", waive, not self._waives_penalty
            )
        if self._lies_in_wait():
            add_choice(menu, "Unseen by its target", waive_ambush, not self._is_seen)
        each = self._action(self._foes[:1] * len(self.buttons), *self.buttons)
        planned = planned_attacks(self._controller.campaign, each)
        if self._waives_conditions or any(one.counted for one in planned):
            add_choice(
                menu, "Count their conditions", waive_conditions, not self._waives_conditions
            )
        upright = [who for who in self.buttons if not is_down(state.numbers(who))]
        if upright[1:] and (self.together.isVisible() or self._foes[1:]):
            spread = partial(self._strike, *upright, together=True)
            add_item(menu, "All attack, spread over the party", spread)
        everyone = dict.fromkeys((*_targets(state), *state.turns.order))
        if others := [w for w in everyone if w not in self.buttons and w not in self._foes]:
            more = menu.addMenu("Another target")
            for who in others:
                add_item(
                    more, f"{state.name(who)}, {self._chance(who)}", partial(self._strike, who)
                )


def attack_items(campaign: Campaign, action: MakeAttack) -> Iterator[tuple[str, MakeAttack]]:
    """Yield a menu's item for this attack, or one for each distance if the result turns on that."""
    name, ways = campaign.state.name(action.targets[0]), {"": action}
    if action.counts_conditions and distance_matters(campaign.state, action.targets):
        near, far = (replace(action, near=is_near) for is_near in (True, False))
        ways = {", within 5 ft": near, ", from further away": far}
    for words, way in ways.items():
        yield f"{name}{words}\t{chance_words(campaign, way)}", way


def chance_words(campaign: Campaign, action: MakeAttack) -> str:
    """Return one attack's chance, with what the conditions have made of it: `70% adv`."""
    planned = next(planned_attacks(campaign, action))
    if planned.attack.bonus is None:
        return planned.attack.damage
    if AC.key not in campaign.state.numbers(planned.target):
        return "set AC"
    added = sum(one.add for one in planned.counted)
    marks = (planned.edge if planned.edge != action.edge else "", signed(added) if added else "")
    return " ".join(filter(None, (percent(chance_to_hit(campaign.state, planned)), *marks)))


def _short_name(name: str, others: Sequence[str]) -> str:
    """Return the first word of the name that is theirs alone and no title: Brother
    Odo the Grey is Odo.
    """
    shared = {word for other in others for word in other.split()}
    own = [word for word in name.split() if word not in shared] or [name]
    return next((word for word in own if word.lower().rstrip(".") not in _TITLES), own[0])


def _targets(state: State) -> list[str]:
    """List the targets in the order of their cards, which initiative doesn't change."""
    fighting = [w for w in state.order if w in state.turns.places and not is_absent(state, w)]
    return [who for who in fighting if not state.is_dead(who)] or fighting or state.party()
