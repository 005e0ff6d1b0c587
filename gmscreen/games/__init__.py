"""The registry of rule sets, and what a campaign's settings make of it."""

from gmscreen.campaign.entries import Ask
from gmscreen.campaign.state import Settings, State
from gmscreen.games import chips, dwindling, free, ladder, percentile, toll
from gmscreen.games.base import Deed, FollowUpKind, RollKind, RuleSet
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import Field, HouseRule, counter_field

LUCK_RULES: dict[str, RuleSet] = {
    rule.name: rule
    for rule in (
        percentile.Percentile(),
        dwindling.Dwindling(),
        toll.Toll(),
    )
}
LADDER, CHIPS, FREE = ladder.Ladder(), chips.Chips(), free.Free()
RULES: dict[str, RuleSet] = LUCK_RULES | {rule.name: rule for rule in (LADDER, CHIPS, FREE)}

# Where two rules share a number, the first one's wider bounds hold.
FIELDS: dict[str, Field] = {f.key: f for r in reversed(RULES.values()) for f in r.fields}
HOUSE_RULES: dict[str, HouseRule] = {h.key: h for r in RULES.values() for h in r.house_rules}
DEEDS: dict[str, Deed] = {f"{r.name}.{d.words[0]}": d for r in RULES.values() for d in r.deeds}


def default_house() -> dict[str, int | bool]:
    return {key: house_rule.default for key, house_rule in HOUSE_RULES.items()}


def luck_rule(settings: Settings) -> RuleSet | None:
    return LUCK_RULES.get(settings.luck)


def luck_field(settings: Settings) -> Field | None:
    rule = luck_rule(settings)
    return rule.luck if rule else None


def rules_in_use(settings: Settings) -> list[RuleSet]:
    """Free rolls come last, and are always there."""
    rules = (luck_rule(settings), settings.ladder and LADDER, settings.chips and CHIPS, FREE)
    return [rule for rule in rules if isinstance(rule, RuleSet)]


def require_in_use(settings: Settings, rule: RuleSet) -> None:
    if rule not in rules_in_use(settings):
        raise Refusal(f"That needs {rule.title}, which this campaign doesn't use.")


def kind_of(ask: Ask) -> RollKind:
    kind = RULES[ask.rule].kind(ask.kind) if ask.rule in RULES else None
    if kind is None:
        raise Refusal(f"There is no roll “{ask.kind}” under a rule “{ask.rule}”.")
    return kind


def follow_up_kind(ask: Ask, name: str) -> FollowUpKind:
    """Two rules may each have a reroll, so the roll's own rule is asked first."""
    for rule in (RULES[ask.rule], *RULES.values()):
        for kind in rule.follow_ups:
            if kind.words[0] == name:
                return kind
    raise Refusal(f"No rule has a follow-up “{name}”.")


def counter_fields(state: State) -> list[Field]:
    # Sorted by the number in the key, which is the order of their making.
    keys = sorted(state.counters, key=lambda key: (len(key), key))
    return [counter_field(key, state.counters[key]) for key in keys]


def fields_in_use(state: State) -> list[Field]:
    """The numbers of the campaign's rules and counters, each once, maximums before their values."""
    fields: dict[str, Field] = {}
    for rule in rules_in_use(state.settings):
        for field in rule.fields:
            fields.setdefault(field.key, field)
    return [*fields.values(), *counter_fields(state)]


def settable_fields(state: State) -> list[Field]:
    """A sheet's fields: those in use, then other rules' that no name in use hides."""
    fields = [field for field in fields_in_use(state) if field.words and not field.for_table]
    taken = {word for field in fields for word in field.words} | {"luck"}
    for rule in RULES.values():
        for field in rule.fields:
            if field.words and not field.for_table and field.words[0] not in taken:
                fields.append(field)
                taken.update(field.words)
    return fields


def find_field(state: State, key: str) -> Field | None:
    counter = state.counters.get(key)
    return counter_field(key, counter) if counter else FIELDS.get(key)


def field_label(state: State, key: str) -> str:
    field = find_field(state, key)
    return field.label if field else state.former.get(key, key)


def lowest_in_luck(state: State, among: list[str] | None = None) -> list[str]:
    """The present PCs who have the least Luck, in party order."""
    field = luck_field(state.settings)
    party = state.party() if among is None else among
    if field is None or not party:
        return []
    lucks = {who: field.value(state.numbers(who)) for who in party}
    least = min(lucks.values())
    return [who for who, luck in lucks.items() if luck == least]
