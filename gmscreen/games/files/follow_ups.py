"""A game file's follow-up: what it costs, and whether it adjusts the roll or rerolls it."""

from collections.abc import Mapping

from gmscreen.campaign.rolls import AppliedFollowUp, Roll
from gmscreen.campaign.state import State
from gmscreen.dice import notation
from gmscreen.dice.notation.expression import terms_of
from gmscreen.dice.sources import KeptDice
from gmscreen.games.files.formulas import names_in
from gmscreen.games.files.numbers import GameNumbers, label_of, words_of
from gmscreen.games.files.rolls import FileRoll, buy
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.draft import Draft
from gmscreen.rules.rule_set import FollowUpKind, Offer, Reroll, Step

_MOST_POINTS = 999
_MOST_ON_A_ROLL = 100


class FileFollowUp:
    def __init__(self, sheet: GameNumbers, name: str, rolls: Mapping[str, FileRoll]) -> None:
        """`rolls` go by their name in the log."""
        self.sheet, self.rolls, self.rule = sheet, rolls, sheet.game.follow_ups[name]
        self.words, self.label = words_of(name, self.rule.words), label_of(name, self.rule.label)
        self.takes_amount = "amount" in names_in((self.rule.adjust, *self.rule.pay.values()))

    def kind(self) -> FollowUpKind:
        rule = self.rule
        reroll = (
            Reroll(rule.reroll, rule.dice or None, rule.keep == "better") if rule.reroll else None
        )
        return FollowUpKind(
            self.words, self.take, self.offers, reroll, takes_amount=self.takes_amount
        )

    def take(self, draft: Draft, roll: Roll, step: Step) -> AppliedFollowUp:
        rule, rolled = self.rule, self.rolls[roll.request.kind]
        if not rule.suits(rolled.name):
            raise Refusal(f"{self.label} doesn't help that roll ({roll.title}).")
        if roll.taken(self.words[0]) and (
            not rule.repeat or len(roll.follow_ups_taken) >= _MOST_ON_A_ROLL
        ):
            raise Refusal(f"That roll has had its {self.label.lower()}.")
        if not rule.reroll and roll.total is None:
            raise Refusal("Made it and Failed have no total to change: fix the faces first.")
        if rule.reroll in ("lowest", "highest") and _grows(rolled, roll):
            raise Refusal("One die can't be rerolled among dice that explode or reroll themselves.")
        if rule.dice and all(pool.name != rule.dice for pool in rolled.aim(roll).pools):
            raise Refusal(f"That roll has no {label_of(rule.dice)} dice.")
        amount = require_between("The number of points", step.amount, 1, _MOST_POINTS)
        faces = [die.face for die in roll.standing_dice().values() if rule.dice in ("", die.name)]
        faces = faces if roll.last_said() is None else []
        if (said := roll.last_said_total()) and said.natural is not None:
            faces = [said.natural]
        known = rolled.fallen(roll, dict(roll.values) if roll.face is not None else {})
        known |= {
            "amount": amount,
            "lowest": min(faces, default=None),
            "highest": max(faces, default=None),
        }
        return AppliedFollowUp(
            self.words[0], self.label, points=buy(self.sheet, draft, roll, self.label, rule, known)
        )

    def offers(self, state: State, roll: Roll) -> list[Offer]:
        step, stock = Step(self.words[0]), 1
        try:
            points = self.take(Draft(state, KeptDice(())), roll, step).points
        except Refusal:
            return []
        if self.rule.repeat or self.takes_amount:
            held = self.sheet.values(state, roll.who, self.rule.pay)
            stock = min((held.get(word, 0) for word in self.rule.pay), default=_MOST_POINTS)
        return [Offer(step, max(0, points), max(1, stock))]


def _grows(rolled: FileRoll, roll: Roll) -> bool:
    terms = (
        term for pool in rolled.aim(roll).pools for term in terms_of(notation.parse(pool.dice).root)
    )
    return any(term.can_explode or term.reroll_on for term in terms)
