"""This module defines one campaign's rules: the rule sets that it has switched on, its house rules
and counters.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.fights.state import Foe
from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.state import Counter, House, State
from gmscreen.refusal import Refusal
from gmscreen.rules import free, health
from gmscreen.rules.clock import CLOCK
from gmscreen.rules.fields import Field, HouseRule, Level, counter_fields
from gmscreen.rules.fights import FightRules
from gmscreen.rules.rule_set import FollowUpKind, Happening, RollKind, RuleSet, TokenUses


class Rulebook:
    """A rule set that is off stays known, so its numbers stay and its old rolls can be fixed."""

    def __init__(
        self,
        known: Sequence[RuleSet],
        switched_on: Sequence[str],
        house: House,
        counters: Mapping[str, Counter],
        from_files: Collection[str] = (),
    ) -> None:
        self._from_files = from_files
        self.games = [rule for rule in known if rule.name in switched_on]
        """The GM has switched these rule sets on."""
        free_rolls = free.rule_set(any(rule.natural_one_fails for rule in self.games))
        self.fighting = next((rule for rule in self.games if rule.fights), None)
        """This game's rules for fights apply, if any game has its own."""
        self.fights = (self.fighting and self.fighting.fights) or FightRules()
        self.house = house = {**self.fights.house, **house}
        shared = (health.rule_set(house), CLOCK)
        common = [free_rolls, *(_with_defaults(rule, self.fights.house) for rule in shared)]
        self.in_use = [*self.games, *common]
        self.off = [rule for rule in known if rule.name not in switched_on]
        self.known = {rule.name: rule for rule in (*known, *common)}
        self.house_rules: dict[str, HouseRule[Any]] = {
            house_rule.key: house_rule
            for rule in self.known.values()
            for house_rule in rule.house_rules
        }
        # Sorted by the number in the key, which is the order of their making.
        keys = sorted(counters, key=lambda key: (len(key), key))
        self.counter_fields = [f for key in keys for f in counter_fields(key, counters[key])]
        self.fields = [*_each_once(self.in_use).values(), *self.counter_fields]
        """These numbers are in use. Each maximum comes before the number that it limits."""
        # Where two rules share a number, the first one's wider bounds hold.
        self._by_key = _each_once(self.known.values()) | {f.key: f for f in self.counter_fields}
        of_files = (f for rule in self.games if not self.is_built_in(rule) for f in rule.fields)
        self.secret_keys = [field.key for field in of_files if not field.open]
        """A game file in use keeps these numbers from the players."""
        lucks = [rule.luck for rule in self.games if rule.luck]
        self.luck = min(lucks, key=lambda field: not field.is_called_luck, default=None)
        self.luck_rule = next((r for r in self.games if self.luck and r.luck is self.luck), None)
        """The cards show this rule set's number large."""
        self.initiative = next((rule.initiative for rule in self.games if rule.initiative), None)
        """This is added to the initiative of one who has no bonus of their own."""
        self.tokens = [field for field in self.fields if field.token]
        self.skill_ranks: Sequence[Level] = next(
            (rule.skill_ranks for rule in (*self.games, *self.off) if rule.skill_ranks), ()
        )
        self.has_skills = any(rule.skill_ranks for rule in self.games)
        self.token_uses = {w: uses for rule in self.games for w, uses in rule.token_uses.items()}
        self.words = self._field_words()
        """Each word that a line can use for a number maps to that number."""
        self.settable = [f for f in dict.fromkeys(self.words.values()) if not f.for_table]
        """A sheet can set these: the numbers in use, and then those of rules that are off."""

    def _field_words(self) -> dict[str, Field]:
        """Return each number by its words.

        A counter keeps its name against any rule, so stored lines keep their meaning. A built-in
        rule that is off gets only the words that are left, which lets a GM fill in its numbers
        before switching it on.
        """
        off = [field for rule in self.off if self.is_built_in(rule) for field in rule.fields]
        giving_way = [field for field in reversed(self.fields) if field.gives_way]
        winners_last = [*giving_way, *(field for field in self.fields if not field.gives_way)]
        words = {word: field for field in winners_last for word in field.words}
        words |= {field.words[0]: field for field in self.counter_fields if field.resource}
        for field in off:
            if field.words and field.words[0] not in (*words, "luck"):
                words = dict.fromkeys(field.words, field) | words
        words |= {field.longer_word: field for field in (*off, *self.fields) if field.longer_word}
        hidden = [f for f in self.fields if f.words and words[f.words[0]].key != f.key]
        words |= {field.key: field for field in hidden if not field.longer_word}
        in_order = {field.key: n for n, field in reversed(list(enumerate((*self.fields, *off))))}
        return dict(sorted(words.items(), key=lambda item: in_order[item[1].key]))

    def word_for(self, field: Field) -> str:
        """Return what `set` calls this number here: `chips.gold`, if a counter is called Gold."""
        reaches = self.words.get(field.words[0])
        if reaches and reaches.key == field.key:
            return field.words[0]
        return field.longer_word or field.key

    def is_built_in(self, rule: RuleSet) -> bool:
        """Return False for a rule set that comes from a game file."""
        return rule.name not in self._from_files

    def can_be_passed(self, field: Field) -> bool:
        """Say whether characters may hand this number to each other, as they may a chip.

        A game file doesn't say which of its numbers may be, so there the GM decides.
        """
        of_a_file = any(field in game.fields for game in self.games if not self.is_built_in(game))
        return not field.for_table and (
            bool(field.token) or field in self.counter_fields or of_a_file
        )

    def rule_that_is_off(self, field: Field) -> RuleSet | None:
        """Return the rule set that this number belongs to, unless the number is in use."""
        if any(used.key == field.key for used in self.fields):
            return None
        return next((rule for rule in self.off if field in rule.fields), None)

    def numbers_of(self, foe: Foe) -> dict[str, int]:
        """Return a foe's numbers, with each bonus under the key that this campaign has for it."""
        bonuses = {self.words[word].key: n for word, n in foe.bonuses if word in self.words}
        return bonuses | foe.numbers

    def field(self, key: str) -> Field | None:
        return self._by_key.get(key)

    def all_fields(self) -> Iterable[Field]:
        return self._by_key.values()

    def uses(self, name: str) -> bool:
        return any(rule.name == name for rule in self.in_use)

    def rule(self, name: str) -> RuleSet:
        """Return that rule set, or refuse if it isn't in use."""
        if not self.uses(name):
            title = self.known[name].title if name in self.known else f"“{name}”"
            raise Refusal(f"That needs {title}, which this campaign doesn't use.")
        return self.known[name]

    def find_kind(self, request: RollRequest) -> RollKind | None:
        rule = self.known.get(request.rule)
        kinds = rule.rolls if rule else ()
        return next((kind for kind in kinds if kind.name == request.kind), None)

    def kind(self, request: RollRequest) -> RollKind:
        if kind := self.find_kind(request):
            return kind
        raise Refusal(f"This campaign's rules have no roll “{request.kind}”.")

    def follow_up(self, request: RollRequest, name: str) -> tuple[RuleSet, FollowUpKind]:
        """Return a follow-up and its rule set. The roll's own rule set is asked first."""
        for rule in sorted((*self.games, *self.off), key=lambda rule: rule.name != request.rule):
            for kind in rule.follow_ups:
                if kind.name == name:
                    return rule, kind
        raise Refusal(f"No rule offers “{name}” after a roll.")

    def has_one_default(self, field: Field) -> bool:
        """Say whether all the rules that share this number count it alike until it is set."""
        shared = (one for rule in self.games for one in rule.fields if one.key == field.key)
        return all(one.default == field.default for one in shared)

    def token(self, word: str) -> TokenUses:
        """Return what that token buys. Refused unless its rule is in use."""
        if word not in self.token_uses:
            self.rule(next((rule.name for rule in self.off if word in rule.token_uses), word))
        return self.token_uses[word]

    @property
    def luck_roll(self) -> RollRequest | None:
        """Return the Luck rule's commonest roll, which is the first button on each card."""
        face = self.luck_rule.card.face if self.luck_rule else ()
        return face[0].request if face else None

    def heeds(self, event: Happening) -> bool:
        """Return whether any rule in use does something at this event."""
        return any(event in rule.events for rule in self.in_use)

    def lowest_in_luck(self, state: State, among: list[str] | None = None) -> list[str]:
        """Return the present PCs who have the least Luck, in party order."""
        party = state.party() if among is None else among
        if self.luck is None or not party:
            return []
        lucks = {who: self.luck.value(state.numbers(who)) for who in party}
        least = min(lucks.values())
        return [who for who, luck in lucks.items() if luck == least]

    def require_no_clash(self) -> None:
        for first, second in combinations([*self.games, self.known[free.NAME]], 2):
            theirs = second.words()
            for word, meaning in first.words().items():
                if theirs.get(word, meaning) != meaning:
                    raise Refusal(
                        f"{first.title} and {second.title} both use the word "
                        f"“{word.rstrip('=')}”, so a campaign can't have both."
                    )


def _with_defaults(rule: RuleSet, defaults: House) -> RuleSet:
    own = [replace(h, default=defaults.get(h.key, h.default)) for h in rule.house_rules]
    return replace(rule, house_rules=own)


def _each_once(rules: Iterable[RuleSet]) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for field in (field for rule in rules for field in rule.fields):
        fields.setdefault(field.key, field)
    return fields
