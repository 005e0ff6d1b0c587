"""This module offers, under the stage, what can follow a blow."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.fights.entries import Blow, Healed, Scale
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.dice.sources import TypedDice
from gmscreen.engine.abilities import damage_of_spell_hit
from gmscreen.engine.uncounted import uncounted_advantage, uncounted_in
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Action
from gmscreen.play.fights.actions import MendBlows, SoakBlow
from gmscreen.play.fights.attacks import critical_dice, lacks_damage
from gmscreen.play.fights.defences import (
    counting,
    defences_met,
    numbered_defences,
    without_weakness,
)
from gmscreen.play.fights.fighters import soaks_held
from gmscreen.play.fights.magic import is_from_spell
from gmscreen.play.handlers.damage_rerolls import damage_rerolls
from gmscreen.play.outdated import shares_by_save
from gmscreen.refusal import Refusal
from gmscreen.text import as_number, dotted
from gmscreen.ui.fight.conditions import ask_condition
from gmscreen.ui.fight.damage import typed_damage
from gmscreen.ui.widgets import (
    Button,
    FlowLayout,
    Label,
    MenuButton,
    QuietButton,
    add_choice,
    add_item,
    arranged,
    column,
    row,
)
from gmscreen.ui.widgets.questions import ask

_SCALES: dict[Scale, str] = {"half": "Halve", "double": "Double"}


def _chosen(shown: Row, places: tuple[int, ...]) -> list[Blow]:
    return [blow for place, blow in enumerate(blows_of(shown)) if place in places or not places]


def _scaling(
    campaign: Campaign, shown: Row, places: tuple[int, ...], scale: Scale
) -> tuple[str, bool, Action]:
    """Return a scale's label, whether it holds already, and the action that toggles it."""
    landed = [blow for blow in _chosen(shown, places) if blow.landed]
    holds = all(blow.scale == scale for blow in landed)
    amount = "" if landed[1:] else f": {replace(landed[0], scale=scale).taken}"
    usual: Scale = min(shares_by_save(campaign, shown, places) - {scale}, default="whole")
    return _SCALES[scale] + amount, holds, MendBlows(shown.id, places, usual if holds else scale)


def _critical(state: State, shown: Row, places: tuple[int, ...]) -> str:
    """Return the label of Critical, if a natural 20 may still throw its dice again."""
    dice = [dice for blow in _chosen(shown, places) if (dice := critical_dice(state, blow))]
    return f"Critical: +{dice[0]}" if len(dice) == 1 else "Critical" if dice else ""


def _hits(shown: Row, places: tuple[int, ...]) -> int:
    return sum(bool(blow.swing and blow.landed) for blow in _chosen(shown, places))


def _soaks(campaign: Campaign, shown: Row, places: tuple[int, ...]) -> Iterator[tuple[str, Action]]:
    state, is_late = campaign.state, campaign.log.has_moved_on(shown.id)
    blows = [] if is_late or isinstance(shown.entry, Healed) else _chosen(shown, places)
    hurt = dict.fromkeys(blow.target for blow in blows if blow.taken)
    for who in hurt:
        for word, soak in soaks_held(state, who).items():
            whose = f"{state.name(who)}: " if len(hurt) > 1 else ""
            yield f"{whose}{soak.field.label}, {soak.soak}", SoakBlow(who, word, shown.id)


def _defended(state: State, shown: Row, places: tuple[int, ...]) -> Iterator[tuple[str, Action]]:
    blows = [] if isinstance(shown.entry, Healed) else _chosen(shown, places)
    for words, one in numbered_defences(state, blows[0]).items() if len(blows) == 1 else ():
        taken = counting(blows[0], [one]).taken
        yield f"{words}: {taken}", MendBlows(shown.id, places, defences=(one,))


def _in_full(shown: Row, places: tuple[int, ...]) -> tuple[str, Action]:
    """Return the label and action of the button that sets defences aside, if any matters."""
    blows = _chosen(shown, places)
    if any(blow.defended < blow.scaled for blow in blows):
        words, after = "Take it in full", replace(blows[0], defences=())
        action = MendBlows(shown.id, places, in_full=True)
    else:
        words, after = "Ignore the weakness", without_weakness(blows[0])
        action = MendBlows(shown.id, places, without_weakness=True)
        if all(without_weakness(blow).defended == blow.defended for blow in blows):
            return "", action
    return (words if blows[1:] else f"{words}: {after.taken}"), action


def _bearers(state: State, shown: Row, places: tuple[int, ...]) -> list[str]:
    hit = (blow.target for blow in _chosen(shown, places) if blow.landed)
    return [who for who in dict.fromkeys(hit) if state.sheet(who)]


def fill_blow_menu(
    menu: QMenu, owner: QWidget, controller: Controller, shown: Row, places: tuple[int, ...]
) -> None:
    """Add what can be done about one blow in a row of several."""
    if bearers := _bearers(controller.state, shown, places):
        for scale in _SCALES:
            label, holds, action = _scaling(controller.campaign, shown, places, scale)
            add_choice(menu, label, partial(controller.do, action), holds)
        if _hits(shown, places):
            missing = MendBlows(shown.id, places, missed=True)
            add_item(menu, "Make it a miss", partial(controller.do, missing))
        if label := _critical(controller.state, shown, places):
            action = MendBlows(shown.id, places, critical=True)
            add_item(menu, label, partial(controller.do, action))
        label, action = _in_full(shown, places)
        if label:
            add_item(menu, label, partial(controller.do, action))
        for label, action in _defended(controller.state, shown, places):
            add_item(menu, label, partial(controller.do, action))
        for label, action in _soaks(controller.campaign, shown, places):
            add_item(menu, f"Soak with a {label}", partial(controller.do, action))
        marking = partial(ask_condition, owner, controller, *bearers, about=shown.id)
        add_item(menu, "Add a condition…", marking)
        menu.addSeparator()
    fill_blow_fixes(menu, owner, controller, shown, places)


def fill_blow_fixes(
    menu: QMenu, owner: QWidget, controller: Controller, shown: Row, places: tuple[int, ...]
) -> None:
    def set_amount(unused: int, typed: str) -> None:
        if (amount := as_number(typed.strip())) is None:
            raise Refusal(f"An amount is a whole number, not “{typed}”.")
        controller.attempt(MendBlows(shown.id, places, amount=amount))

    def set_ac(unused: int, typed: str) -> None:
        if not typed.strip().isdecimal():
            raise Refusal(f"An AC is the whole number that the attack met, not “{typed}”.")
        controller.attempt(MendBlows(shown.id, places, ac=as_number(typed.strip())))

    def set_faces(unused: int, typed: str) -> None:
        dice = TypedDice(typed.replace(",", " ").split())
        controller.attempt(MendBlows(shown.id, places, new_faces=True), dice)

    def offer(text: str, hint: str, run: Callable[[int, str], None]) -> None:
        add_item(menu, f"{text}…", partial(ask, owner, text, "Fix", run, note=hint))

    state, blows = controller.state, _chosen(shown, places)
    if any(blow.landed for blow in blows):
        offer("Another amount", "The amount", set_amount)
    if any(blow.swing or blow.dice for blow in blows):
        offer(
            "Other faces",
            "The d20, then any damage dice" if blows[0].swing else "The faces",
            set_faces,
        )
    is_at_one = len({blow.target for blow in blows}) == 1
    if is_at_one and all(blow.swing and blow.swing.bonus is not None for blow in blows):
        offer("Another AC", "The AC that it should have met", set_ac)
    involved = {who for b in blows for who in (b.target, b.swing and b.swing.attacker)}
    others = [who for who in state.turns.order or state.in_play() if who not in involved]
    if others and is_at_one:
        targets = menu.addMenu("Another target")
        swing = blows[0].swing
        is_at_foes = swing.attacker not in state.foes if swing else blows[0].target in state.foes
        for who in sorted(others, key=lambda who: (who in state.foes) != is_at_foes):
            action = MendBlows(shown.id, places, target=who)
            add_item(targets, state.name(who), partial(controller.do, action))


class BlowStrip(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._row: Row
        self.scales = {scale: QuietButton("", partial(self._scale, scale)) for scale in _SCALES}
        for button in self.scales.values():
            button.setCheckable(True)
        self.miss = QuietButton("Make it a miss", self._miss, "For a reaction, such as a parry")
        self.defences = MenuButton("Weakness or resistance", self._fill_defences)
        self.in_full = QuietButton("", self._take_in_full, "For when the defence doesn't apply")
        self.soak = MenuButton("Soak", self._fill_soaks)
        self.condition = QuietButton("Add a condition…", self._ask_condition)
        self.change = MenuButton("Change", self._fill_fixes)
        self.critical = Button("", self._throw_again, "Throws the damage dice again, and adds them")
        self.reroll = MenuButton("Reroll", self._fill_rerolls)
        others = (self.miss, self.condition, self.soak, self.reroll, self.change, self.critical)
        self.damage = Button("Deal its damage…", self._ask_damage, role="primary")
        self.advantage = QuietButton("", self._give_advantage, "Throws a second die to hit")
        self._met: dict[tuple[str, Action], Button] = {}
        self._met_place = FlowLayout()
        usual = FlowLayout(self.damage, *self.scales.values(), self.in_full, self.defences, *others)
        self.uncounted = Label(ink="amber", size=0.92, wrap=True)
        left_out = row(self.uncounted, self.advantage)
        left_out.setStretchFactor(self.uncounted, 1)
        self.setLayout(column(left_out, self._met_place, usual, gap=2))

    def show_row(self, shown: Row) -> None:
        state, self._row = self._controller.state, shown
        landed = [blow for blow in blows_of(shown) if blow.landed]
        uncounted = uncounted_in(self._controller.campaign, shown)
        self.uncounted.show_text(f"Not counted: {dotted(*uncounted)}")
        self.uncounted.setVisible(bool(uncounted))
        trait = uncounted_advantage(self._controller.campaign, shown)
        self.advantage.show_text(f"Count {trait}")
        self.advantage.setVisible(bool(trait) and trait in uncounted)
        # One click for all would wipe out the shares that saves or a critical hit have given.
        shares = shares_by_save(self._controller.campaign, shown)
        are_alike = len(shares) == len({blow.scale for blow in landed}) == 1
        for scale, button in self.scales.items():
            matters = are_alike and any(
                b.scale == scale or replace(b, scale=scale).taken != b.taken for b in landed
            )
            button.setVisible(matters)
            if matters:
                label, holds, _ = _scaling(self._controller.campaign, shown, (), scale)
                button.show_text(label)
                button.setChecked(holds)
        self.critical.show_text(label := _critical(state, shown, ()))
        self.critical.setVisible(bool(label))
        self.in_full.show_text(label := _in_full(shown, ())[0])
        self.in_full.setVisible(bool(label))
        self.reroll.setVisible(any(damage_rerolls(self._controller.campaign, shown)))
        met = defences_met(state, shown, is_from_spell(self._controller.campaign, shown))
        self._met = arranged(self._met_place, self._met, met, self._offer)
        self.defences.setVisible(not self._met and any(_defended(state, shown, ())))
        self.damage.setVisible(any(lacks_damage(state, blow) for blow in landed))
        self.miss.setVisible(_hits(shown, ()) == 1)
        self.condition.setVisible(bool(_bearers(state, shown, ())))
        soaks = _soaks(self._controller.campaign, shown, ())
        self.soak.setVisible(bool(rulebook(state).token_uses) and any(soaks))

    def _offer(self, offer: tuple[str, Action]) -> Button:
        tip = "It isn't counted until you click"
        return Button(offer[0], partial(self._controller.do, offer[1]), tip, "primary")

    def _ask_damage(self) -> None:
        def add(unused: int, typed: str) -> None:
            more = typed_damage((), typed)
            action = MendBlows(self._row.id, more=str(more.amount), extra=more.extra)
            self._controller.attempt(replace(action, damage_type=more.damage_type))

        is_critical = any(blow.critical for blow in blows_of(self._row))
        title = "Its usual dice (the app adds the critical hit)" if is_critical else "Its damage"
        printed = damage_of_spell_hit(self._controller.campaign, self._row)
        ask(self.damage, title, "Deal it", add, note="A number, or dice", text=printed)

    def _scale(self, scale: Scale) -> None:
        self._controller.do(_scaling(self._controller.campaign, self._row, (), scale)[2])

    def _take_in_full(self) -> None:
        self._controller.do(_in_full(self._row, ())[1])

    def _give_advantage(self) -> None:
        self._controller.do(MendBlows(self._row.id, edge="adv"))

    def _miss(self) -> None:
        self._controller.do(MendBlows(self._row.id, missed=True))

    def _throw_again(self) -> None:
        self._controller.do(MendBlows(self._row.id, critical=True))

    def _ask_condition(self) -> None:
        bearers = _bearers(self._controller.state, self._row, ())
        ask_condition(self.condition, self._controller, *bearers, about=self._row.id)

    def _fill_rerolls(self, menu: QMenu) -> None:
        controller = self._controller
        for name, action in damage_rerolls(controller.campaign, self._row):
            words = f"{controller.state.name(action.who)}: {name} the damage that they dealt"
            add_item(menu, words, partial(controller.do, action))

    def _fill_defences(self, menu: QMenu) -> None:
        for label, action in _defended(self._controller.state, self._row, ()):
            add_item(menu, label, partial(self._controller.do, action))

    def _fill_soaks(self, menu: QMenu) -> None:
        for label, action in _soaks(self._controller.campaign, self._row, ()):
            add_item(menu, label, partial(self._controller.do, action))

    def _fill_fixes(self, menu: QMenu) -> None:
        fill_blow_fixes(menu, self.change, self._controller, self._row, ())
