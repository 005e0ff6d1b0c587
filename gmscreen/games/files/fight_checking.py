"""This module checks what a game file's `[fights]`, `[conditions]` and `[offers]` must keep to."""

import re
from collections.abc import Collection
from typing import Protocol

from gmscreen.dice import notation
from gmscreen.games.files import formulas
from gmscreen.games.files.effect_schema import Effect, Formula
from gmscreen.games.files.faults import Faults, Place
from gmscreen.games.files.fight_schema import ModifierSection, OfferSection
from gmscreen.games.files.names import Names, judged, on_the_sheet
from gmscreen.games.files.numbers import standing_names
from gmscreen.games.files.schema import GameFile
from gmscreen.refusal import Refusal
from gmscreen.rules import clock
from gmscreen.rules.fights import DOWN, FIGHT_SUBJECTS, UNSEEN, Harm
from gmscreen.rules.health import MAX_BONUS

_MOST_TIMES, _MOST_XP = 9, 9_999_999


class FileChecker(Protocol):
    """This has the checks that every part of a file uses."""

    game: GameFile
    faults: Faults

    def require_known(self, place: Place, name: str, what: str, known: Collection[str]) -> None: ...

    def require(self, holds: bool, place: Place, cause: str) -> None: ...
    def claim(self, taken: dict[str, str], place: Place, name: str) -> None: ...
    def formula(self, place: Place, formula: Formula | None, names: Names) -> None: ...
    def effects(self, place: Place, effects: Collection[Effect], names: Names) -> None: ...


def check_fights(checker: FileChecker) -> None:
    game, fights = checker.game, checker.game.fights
    for name in game.conditions:
        checker.claim({}, ("conditions", name), name)
    _check_order_and_time(checker)
    _check_attack(checker)
    save = game.rolls.get(fights.save)
    if fights.save != "save" or fights.save_takes:
        checker.require_known(("fights", "save"), fights.save, "roll", game.rolls)
    for degree in fights.save_takes if save else ():
        degrees = [each.name.lower() for each in save.degrees] if save else []
        checker.require_known(("fights", "save_takes"), degree.lower(), "degree", degrees)
    for name in fights.named_rolls:
        checker.require_known(("fights", "named_rolls"), name, "roll", game.rolls)
    for key in ("final", "valued", "fading", "fleeting", "holds"):
        for name in getattr(fights, key):
            checker.require_known(("fights", key), name, "condition", game.conditions)
    for name, number in fights.draining.items():
        checker.require_known(("fights", "draining"), name, "valued condition", fights.valued)
        checker.require_known(("fights", "draining"), number, "number", game.numbers)
    for name in fights.group_rolls:
        checker.require_known(("fights", "group_rolls"), name, "roll", game.rolls)
    if waking := fights.waking:
        checker.require_known(("fights", "waking"), waking.condition, "condition", game.conditions)
        is_dice = re.fullmatch("[1-9]?d[1-9][0-9]?", waking.hours) is not None
        checker.require(is_dice, ("fights", "waking"), "The hours must be plain dice, such as 1d4.")
    for name in fights.older_names.values():
        checker.require_known(("fights", "older_names"), name, "condition", game.conditions)
    for key in ("xp_by_challenge", "xp_by_level"):
        is_xp = all(0 <= xp <= _MOST_XP for xp in getattr(fights, key).values())
        checker.require(is_xp, ("fights", key), f"XP must be 0 to {_MOST_XP:,}.")
    if fights.xp_by_level:
        checker.require_known(("fights", "xp_by_level"), "level", "number", game.numbers)
        are_steps = all(re.fullmatch("-?[0-9]{1,2}", step) for step in fights.xp_by_level)
        checker.require(are_steps, ("fights", "xp_by_level"), "Each key is a number, such as -2.")
    own = [name for name, number in game.numbers.items() if number.owner == "character"]
    for index, tally in enumerate(fights.tallies):
        for name in (tally.number, tally.leaves or tally.number):
            checker.require_known(("fights", "tallies", index), name, "number", own)
        checker.require(len(tally.mark) < 3, ("fights", "tallies", index), "A mark is one sign.")
    for key in ("ends", "uncounted_attacker", "uncounted_target"):
        for name in getattr(fights.attack, key, ()):
            checker.require_known(("fights", "attack", key), name, "condition", [*game.conditions])
    for index, modifier in enumerate(fights.modifiers):
        _check_modifier(checker, ("fights", "modifiers", index), modifier)
    sheet = on_the_sheet(game)
    checker.effects(("fights", "on_damage"), fights.on_damage, sheet.also(*Harm._fields))
    checker.effects(("fights", "on_healing"), fights.on_healing, sheet.also("was_down"))
    checker.effects(("fights", "on_mark"), fights.on_mark, sheet)
    checker.effects(("fights", "on_turn"), fights.on_turn, sheet)
    for name, offer in game.offers.items():
        checker.claim({}, ("offers", name), name)
        _check_offer(checker, ("offers", name), offer)


def check_marks(checker: FileChecker, place: Place, effect: Effect) -> None:
    for key, names in effect.conditions().items():
        for name in names:
            checker.require_known((*place, key), name, "condition", checker.game.conditions)


def _check_order_and_time(checker: FileChecker) -> None:
    fights = checker.game.fights
    if fights.initiative_dice is not None:
        with checker.faults.at(("fights", "initiative_dice")):
            notation.parse(fights.initiative_dice)
            formulas.check_dice(fights.initiative_dice)
    for key, length, rule in (
        ("round_seconds", fights.round_seconds, clock.ROUND),
        ("short_rest_minutes", fights.short_rest_minutes, clock.RESTS["short"]),
        ("long_rest_minutes", fights.long_rest_minutes, clock.RESTS["long"]),
    ):
        fits = length is None or rule.low <= length <= rule.high
        checker.require(fits, ("fights", key), f"It must be {rule.low} to {rule.high:,}.")


def _check_attack(checker: FileChecker) -> None:
    attack, place = checker.game.fights.attack, ("fights", "attack")
    penalties = (*attack.penalties, *attack.agile_penalties)
    cause = f"A penalty is from −{MAX_BONUS} to 0, as in [-5, -10]."
    checker.require(all(-MAX_BONUS <= n <= 0 for n in penalties), place, cause)
    checker.require(0 <= attack.least_damage <= 9, (*place, "least_damage"), "It must be 0 to 9.")
    if attack.roll or attack.critical:
        checker.require_known((*place, "roll"), attack.roll, "roll", checker.game.rolls)
    if (roll := checker.game.rolls.get(attack.roll)) is None:
        return
    if attack.critical:
        degrees = [degree.name.lower() for degree in roll.degrees]
        checker.require_known((*place, "critical"), attack.critical.lower(), "degree", degrees)
    with checker.faults.at((*place, "roll")):
        pools = [roll.dice, *filter(None, (roll.advantage, roll.disadvantage))]
        is_plain = not roll.under and all(
            isinstance(dice, str)
            and not formulas.in_braces(dice)
            and sum((notation.distribution(notation.parse(dice)) or {}).values()) == 1
            for dice in pools
        )
        if not is_plain:
            raise Refusal("A foe's attack is plain dice, such as 2d6, rolled at or over the AC.")
        judging = (roll.face, roll.success, *(degree.when for degree in roll.degrees))
        if formulas.faces_name("") in formulas.names_in(judging):
            raise Refusal("A foe's attack can't use count. Test the dice's sum, as in face == 12.")


def _check_modifier(checker: FileChecker, place: Place, modifier: ModifierSection) -> None:
    game = checker.game
    conditions = [*game.conditions, DOWN, UNSEEN]
    for name in (*modifier.conditions, *modifier.unless):
        checker.require_known((*place, "conditions"), name, "condition", conditions)
    attributes = [name for name, number in game.numbers.items() if number.kind == "attribute"]
    choices = (*attributes, *game.skills, *game.saves)
    rolls = [*game.rolls, *(f"{roll}.{choice}" for roll in game.rolls for choice in choices)]
    for name in modifier.on:
        checker.require_known((*place, "on"), name, "roll", [*rolls, *attributes, *FIGHT_SUBJECTS])
    cause = f"It must be from −{MAX_BONUS} to {MAX_BONUS}."
    checker.require(abs(modifier.add) <= MAX_BONUS, (*place, "add"), cause)


def _check_offer(checker: FileChecker, place: Place, offer: OfferSection) -> None:
    game = checker.game
    names = on_the_sheet(game).also(*standing_names(game))
    names = names.also(*Harm._fields) if "damage" in offer.at else names
    for key, formula in (("if", offer.when), ("target", offer.target)):
        checker.formula((*place, key), formula, names)
        with checker.faults.at((*place, key)):
            if isinstance(formula, str) and formulas.can_fail(formula):
                raise Refusal("An offer can divide only by a plain number.")
    is_one = bool(offer.roll or offer.damage) + bool(offer.deed) + offer.heal + offer.move == 1
    checker.require(is_one, place, "An offer needs one of roll, deed, damage, heal and move.")
    cause = f"It must be 1 to {_MOST_TIMES}."
    checker.require(1 <= offer.times <= _MOST_TIMES, (*place, "times"), cause)
    if offer.damage:
        checker.require_known((*place, "damage"), offer.damage, "condition", game.conditions)
    if offer.deed:
        checker.require_known((*place, "deed"), offer.deed, "deed", game.deeds)
    if offer.roll:
        checker.require_known((*place, "roll"), offer.roll, "roll", game.rolls)
    if roll := game.rolls.get(offer.roll):
        cause = f"The roll {offer.roll} must ask for a target."
        checker.require(offer.target is None or roll.takes("target"), (*place, "target"), cause)
        checker.effects((*place, "on_result"), offer.on_result, judged(game, offer.roll, roll))
        if offer.choice:
            words = [*(game.saves if roll.takes("save") else ())]
            words += game.skills if roll.takes("skill") else ()
            attributes = (name for name, n in game.numbers.items() if n.kind == "attribute")
            words += attributes if roll.takes("attribute") else ()
            words += [word for choice in roll.choices.values() for word in choice]
            checker.require_known((*place, "choice"), offer.choice, "choice", words)
