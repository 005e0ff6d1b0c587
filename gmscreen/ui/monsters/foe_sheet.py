"""This module builds a foe's stat block, in which the block is the controls."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRect, QSize, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from gmscreen.binder.monsters.bestiary import FoundMonster
from gmscreen.binder.monsters.monster import Monster
from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Attack, Foe
from gmscreen.engine import block_sheet
from gmscreen.engine.abilities import text_as_cast
from gmscreen.engine.block_controls import (
    ArmourChoice,
    AttackChoice,
    BlockWords,
    Cast,
    Control,
    Cooldown,
    FoeRoll,
    FoeSave,
    HazardPart,
    Paragraph,
    SaveCall,
    Spell,
    SpellAttack,
    SpellDC,
    Use,
)
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.casting import cast_button
from gmscreen.engine.cooldowns import waiting
from gmscreen.engine.keeping_monsters import keeping
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Action, AddPages, MakeRoll, PartyRoll
from gmscreen.play.fights.actions import (
    Damage,
    EditFighters,
    FoesSave,
    MakeAttack,
    Mark,
    MendBlows,
    Traits,
)
from gmscreen.play.fights.attacks import changed_by_conditions, is_ranged
from gmscreen.play.fights.blocks import block_of, still_unread
from gmscreen.play.fights.fighters import kind_of, like_foes
from gmscreen.play.fights.further_damage import (
    can_join,
    damage_offers,
    lasting_damage,
    other_damage,
)
from gmscreen.play.fights.hazard_parts import part_joining
from gmscreen.play.fights.last_strikes import last_strike
from gmscreen.play.fights.magic import A_SPELL
from gmscreen.play.fights.saves import foes_can_join, named_saves
from gmscreen.play.fights.traits import traits_of
from gmscreen.rules.health import AC, hit_points, is_down
from gmscreen.text import capitalised, dotted, signed
from gmscreen.ui.fight.cells import paint_centred
from gmscreen.ui.fight.foe_dialog import FoeDialog
from gmscreen.ui.fight.saves import WITH_FOES, ask_saves
from gmscreen.ui.monsters.block_text import BlockText
from gmscreen.ui.monsters.targets import Targets, attack_items
from gmscreen.ui.party.aiming import prospect
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Label,
    MenuButton,
    Popup,
    QuietButton,
    add_item,
    arranged,
    column,
    pop_up,
    row,
)
from gmscreen.ui.widgets.painted import PaintedButton, Run
from gmscreen.wording.fights.fighters import names_of
from gmscreen.wording.fights.monsters import unread_words


class _AttributeButton(PaintedButton):
    def __init__(self, roll: Callable[[], None], check: FoeRoll) -> None:
        super().__init__(roll)
        self._name, self._bonus = check.text.split()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.describe(f"{check.purpose}, {self._bonus}")

    def sizeHint(self) -> QSize:
        return QSize(px(40), px(38))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, half = QPainter(self), self.height() // 2
        self.paint_plate(painter)
        paint_centred(painter, QRect(0, px(2), self.width(), half), Run(self._name, "muted", 0.85))
        paint_centred(painter, QRect(0, half - px(2), self.width(), half), Run(self._bonus))


class FoeSheet(QWidget):
    """It shows the first of the selected foes. A save or an attack is made by all of them.

    Only the block's text scrolls, so that its numbers and its targets are always in view.
    """

    page_wanted = Signal(str)
    """This signal carries the page's key."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._foes: tuple[str, ...] = ()
        self._found: FoundMonster | None = None
        self._made_from: object = None
        self._paragraphs: list[Paragraph] = []
        self._remark: list[Paragraph] = []
        self._phrases = BookPhrases(controller.engine)
        self._unfolded = ""
        self.name = Label(size=1.7, bold=True, elide=True, serif=True)
        self.kind = Label(ink="muted", size=0.88, wrap=True)
        self.unread = QuietButton("", self._edit, "The foe's sheet takes what is missing")
        self.unread.ink = "amber"
        more = MenuButton("", self._fill_menu, "Edit it, or turn to its page", "more", "More")
        rule = QFrame(frameShape=QFrame.Shape.HLine)
        rule.setForegroundRole(QPalette.ColorRole.Mid)
        self.vitals, self.text = BlockText("Numbers"), BlockText("Actions")
        self.attributes: dict[FoeRoll, _AttributeButton] = {}
        self._attribute_row = row(gap=4)
        self.targets = Targets(controller)
        self.vitals.clicked.connect(partial(self._clicked, self.vitals))
        self.remark = BlockText("Remark", "secret")
        for part in (self.remark, self.text):
            part.clicked.connect(partial(self._clicked, part))
        unread = row(self.unread, None)
        parts = (self.kind, self.remark, rule, self.vitals, unread, self._attribute_row)
        top = row(self.name, None, more)
        layout = column(top, *parts, self.text, self.targets, None, gap=5)
        layout.setStretchFactor(self.text, 1000)
        self.setLayout(layout)

    def show_foes(self, foes: Sequence[str]) -> None:
        state = self._controller.state
        standing = [who for who in foes if not is_down(state.numbers(who))]
        armed = [who for who in standing if state.foes[who].attacks]
        armed = armed or [who for who in foes if last_strike(self._controller.campaign, who)]
        # The block must be that of the foe whose attack the targets are for.
        foes = list(dict.fromkeys((*armed[:1], *foes)))
        if self._foes[:1] != (foes[0],):
            self._unfolded = ""
            QTimer.singleShot(0, self, self._bring_attacks_into_view)
        self._foes, foe = tuple(foes), state.foes[foes[0]]
        self._read(foe)
        monster = self._found.monster if self._found else None
        self.name.show_text(names_of(state, foes))
        alias = f"the players know it as “{foe.alias}”" if foe.alias else ""
        self.kind.show_text(dotted(*((monster.rank, monster.kind) if monster else ()), alias))
        self.kind.setVisible(bool(self.kind.text()))
        self.vitals.show_paragraphs(
            _vitals(foe, monster, changed_by_conditions(state, foes[0], "ac"))
        )
        unread = still_unread(foe, monster) if monster else []
        is_choice = monster and monster.ac_choices and unread == ["AC"]
        words = "Click the AC that applies" if is_choice else f"{unread_words(unread)}. Fill in…"
        self.unread.show_text(f"⚠ {words}")
        self.unread.setVisible(bool(unread))
        checks = block_sheet.attribute_checks(foe)
        self.attributes = arranged(self._attribute_row, self.attributes, checks, self._new_button)
        self.targets.setVisible(bool(armed))
        if armed:
            ranged = {
                one.name for one in state.foes[armed[0]].attacks if is_ranged(monster, one.name)
            }
            self.targets.show_foes(armed, ranged)
        self._show_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The first block of a fight is filled in before its panel has been given a width."""
        if event.size().width() != event.oldSize().width() and not self._unfolded:
            QTimer.singleShot(0, self, self._bring_attacks_into_view)

    def _read(self, foe: Foe) -> None:
        campaign, book = self._controller.campaign, rulebook(self._controller.state)
        binder, has_party = campaign.binder, bool(campaign.state.party())
        own = (foe.block, foe.attacks, foe.bonuses, foe.remark, foe.spent)
        if (made_from := (*own, binder, book, has_party)) != self._made_from:
            self._made_from, self._found = made_from, block_of(campaign, foe)
            self._phrases = phrases = BookPhrases(self._controller.engine)
            monster = self._found.monster if self._found else None
            self._paragraphs = block_sheet.block_paragraphs(phrases, foe, monster, binder.pages)
            self._remark = block_sheet.remark_paragraphs(phrases, foe)

    def _show_text(self) -> None:
        block, spell = self._paragraphs, self._unfolded
        cast = cast_button(self._controller.campaign, self._foes[0], block, spell)
        as_cast = partial(text_as_cast, self._controller.campaign, self._foes[0], spell)
        unfolded = block_sheet.with_spell_unfolded(self._phrases, block, spell, cast, as_cast)
        chosen = "" if self.targets.isHidden() else self.targets.attack().name
        self.remark.show_paragraphs(self._remark)
        self.text.show_paragraphs(list(unfolded), chosen, self._unfolded)

    def _bring_attacks_into_view(self) -> None:
        """Scroll no further than the last attack needs, and never past Multiattack or the first.

        A caster without Multiattack has more use for its spells, so their DC stays in view.
        """
        text = self.text
        text.verticalScrollBar().setValue(0)
        if attacks := [one for one in text.controls if isinstance(one, AttackChoice)]:
            first, last = (text.place_of(attacks[end]).top() for end in (0, -1))
            several = text.document().find("Multiattack")
            dcs = (text.place_of(one).top() for one in text.controls if isinstance(one, SpellDC))
            kept = next(dcs, first) if several.isNull() else text.cursorRect(several).top()
            above = max(0, first - kept)
            text.scroll_to(attacks[0], max(above + px(4), text.height() - (last - first) - px(64)))

    def _new_button(self, check: FoeRoll) -> _AttributeButton:
        return _AttributeButton(partial(self._roll, check), check)

    def _clicked(self, text: BlockText, control: Control) -> None:
        match control:
            case AttackChoice() if not self.targets.isHidden():
                self.targets.choose(control.name)
                self._show_text()
            case Spell():
                self._unfolded = "" if control.text == self._unfolded else control.text
                self._show_text()
                if self._unfolded:
                    text.scroll_to(next(one for one in text.controls if one == control), px(28))
            case Cast():
                self._controller.do(control.action)
            case Use():
                spent = set(self._controller.state.foes[self._foes[0]].spent) ^ {control.key}
                traits = Traits(spent=tuple(sorted(spent)))
                self._controller.do(EditFighters(self._foes[:1], traits))
            case ArmourChoice():
                self._set_armour(control)
            case Cooldown():
                self._controller.do(waiting(self._foes[0], control.condition, control.rounds))
            case HazardPart(name=name, hit_points=points):
                joining = part_joining(self._controller.state, self._foes[0], name, points)
                self._controller.do(joining)
            case FoeSave():
                self._controller.do(FoesSave(self._foes, control.word))
            case SaveCall():
                pop_up(self, partial(self._fill_savers, control), text.below(control))
            case SpellDC() if named_saves(rulebook(self._controller.state)):
                dc = control.dc + changed_by_conditions(self._controller.state, self._foes[0], "dc")
                cause = self._cause(capitalised(control.spell) or A_SPELL)
                ask_saves(Popup(self.vitals), self._controller, dc=dc, cause=cause)
            case SpellAttack():
                fill = partial(self._fill_targets, control.attack, "melee" in control.text.lower())
                pop_up(self, fill, text.below(control))
            case FoeRoll(meaning="healing"):
                pop_up(self, partial(self._fill_healing, control), text.below(control))
            case FoeRoll() if offers := self._damage_offers(control):
                pop_up(self, partial(self._fill_damage, control, offers), text.below(control))
            case FoeRoll():
                self._roll(control)

    def _set_armour(self, choice: ArmourChoice) -> None:
        """Give it to the selected foes of this kind, and to any of the kind that have no AC yet."""
        state = self._controller.state
        foes = tuple(
            who
            for who in like_foes(state, self._foes[0])
            if who in self._foes or AC.key not in state.foes[who].numbers
        )
        self._controller.do(EditFighters(foes, Traits(numbers=((AC.key, choice.ac),))))

    def _roll(self, roll: FoeRoll) -> None:
        controller, book = self._controller, rulebook(self._controller.state)
        controller.showing_refusal(lambda: controller.attempt(roll.action(book, self._foes[0])))

    def _fill_savers(self, call: SaveCall, menu: QMenu) -> None:
        controller, state = self._controller, self._controller.state
        change = changed_by_conditions(state, self._foes[0], "dc")
        cause, aside = self._cause(call.purpose), f"DC {signed(change)}" if change else ""
        request = replace(call.request, target=(call.request.target or 0) + change)
        for who in state.party():
            roll = MakeRoll(request, who, cause=cause, aside=aside, secret=call.is_secret)
            chance = prospect(state, roll).chance
            add_item(menu, f"{state.name(who)}\t{chance}", partial(controller.do, roll))
        menu.addSeparator()

        def several() -> None:
            ask_saves(Popup(self.vitals), controller, (), request.target, request, cause, aside)

        can_join = foes_can_join(rulebook(state), request)
        if not call.is_secret:
            add_item(menu, WITH_FOES if can_join else "Several of them…", several)
        everyone = PartyRoll(request, cause=cause, aside=aside, secret=call.is_secret)
        add_item(menu, "The whole party", partial(controller.do, everyone))

    def _cause(self, purpose: str) -> Cause | None:
        return Cause(purpose, self._foes[0]) if purpose else None

    def _fill_targets(self, attack: Attack, near: bool, menu: QMenu) -> None:
        def strike(action: MakeAttack) -> None:
            self.targets.forget_options()
            self._controller.do(action)

        for who in self._controller.state.party():
            action = MakeAttack(self._foes[:1], (who,), near=near, spell=attack)
            action = action if self.targets.isHidden() else self.targets.with_options(action)
            for words, way in attack_items(self._controller.campaign, action):
                add_item(menu, words, partial(strike, way))

    def _damage_offers(self, roll: FoeRoll) -> list[Action]:
        shown, who = self._controller.shown_row(), self._foes[0]
        campaign, source = self._controller.campaign, (roll.purpose, roll.only_with)
        hit = shown if shown and can_join(campaign, shown, who, *source) else None
        if roll.lasting:
            return list(lasting_damage(hit, who, roll.lasting, roll.dice))
        if roll.replaces and (others := list(other_damage(hit, who, roll.replaces, roll.dice))):
            return [*others]
        offers = damage_offers(campaign, shown, who, roll.dice, roll.saved, *source)
        return [
            replace(offer, damage_type=roll.damage_type)
            for offer in offers
            if roll.is_damage and not (roll.is_alternative and isinstance(offer, MendBlows))
        ]

    def _fill_healing(self, roll: FoeRoll, menu: QMenu) -> None:
        state, who = self._controller.state, self._foes[0]

        def add(menu: QMenu, words: str, target: str) -> None:
            healing = Damage((target,), roll.dice, heals=True, cause=self._cause(roll.purpose))
            add_item(menu, words, partial(self._controller.do, healing))

        add(menu, f"Heal {state.name(who)}", who)
        if others := [one for one in state.turns.order if one != who]:
            more = menu.addMenu("Heal another")
            for other in others:
                add(more, state.name(other), other)
        add_item(menu, "Only roll it", partial(self._roll, roll))

    def _fill_damage(self, roll: FoeRoll, offers: list[Action], menu: QMenu) -> None:
        shown = self._controller.shown_row()
        has_damage = shown and any(blow.whole for blow in blows_of(shown))
        for action in offers:
            words = "Add it to that damage" if has_damage else "Deal it as that hit's damage"
            if isinstance(action, MendBlows) and action.instead:
                words = f"Deal it instead of {roll.replaces}"
            elif isinstance(action, Mark):
                words = f"Mark {names_of(self._controller.state, action.bearers)}: {action.words}"
            elif isinstance(action, Damage):
                names = names_of(self._controller.state, action.targets)
                words = f"Deal it to {names}: {action.saved} for a save"
                action = replace(action, cause=self._cause(roll.purpose))
            add_item(menu, words, partial(self._controller.do, action))
        add_item(menu, "Only roll it", partial(self._roll, roll))

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, "Edit…", self._edit)
        if not self._found:
            add_item(
                menu, "Keep as a monster", partial(self._controller.showing_refusal, self._keep)
            )
        titles = (
            self._controller.state.foes[self._foes[0]].page,
            self._found and self._found.page.title,
        )
        for page in self._controller.campaign.binder.pages:
            if page.title in titles:
                add_item(menu, f"Turn to {page.title}", partial(self.page_wanted.emit, page.key))

    def _edit(self) -> None:
        FoeDialog(self, self._controller, self._foes[0]).open()

    def _keep(self) -> None:
        controller, state, who = self._controller, self._controller.state, self._foes[0]
        kept = keeping(controller.campaign, kind_of(state.foes[who]), traits_of(state, who))
        controller.attempt(AddPages((kept.page,)))
        controller.attempt(EditFighters(like_foes(state, who), kept.link))


def _vitals(foe: Foe, monster: Monster | None, ac_change: int) -> list[Paragraph]:
    points, ac = hit_points(foe), foe.numbers.get(AC.key)
    values = {
        "AC": f"{ac + ac_change} (usually {ac})" if ac and ac_change else ac,
        "HP": "{}/{}".format(*points) if points else None,
        "Speed": (monster and monster.value("speed")) or None,
    }
    pairs = (
        (BlockWords(label, "label"), BlockWords(f" {n}   "))
        for label, n in values.items()
        if n is not None
    )
    pieces = tuple(piece for pair in pairs for piece in pair)
    choices = (
        (block_sheet.armour_choices(monster), block_sheet.hazard_parts(monster)) if monster else ()
    )
    return list(filter(None, (pieces, *choices)))
