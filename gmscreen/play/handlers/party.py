"""Adding, editing and removing characters."""

from collections import Counter

from gmscreen.campaign.changes import difference
from gmscreen.campaign.state import GM, Character, Skill, next_id
from gmscreen.games import FIELDS, RULES, counter_fields, settable_fields
from gmscreen.play.actions import EditParty, Sheet
from gmscreen.play.checks import check_names, check_quality
from gmscreen.play.handlers.turns import remove_fighter
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.draft import Draft, Facts
from gmscreen.rules.fields import Field
from gmscreen.rules.ladder import SKILL_RANKS
from gmscreen.text import MAX_NAME, folded, required_line

MAX_SKILLS = 200
_PLAIN_VALUES = ("npc", "status", "shown", "draws", "own_dice", "quality")


class SheetRefusal(Refusal):
    """Says which of an action's sheets is at fault, and which of its values."""

    def __init__(self, message: str, index: int, key: str) -> None:
        super().__init__(message)
        self.index, self.key = index, key


def edit_party(draft: Draft, action: EditParty) -> Facts:
    before = draft.state
    for who in action.remove:
        _remove(draft, who)
    touched = [_SheetEdit(draft, sheet, index).run() for index, sheet in enumerate(action.sheets)]
    try:
        check_names(draft.state)
    except Refusal as refusal:
        names = Counter(folded(character.name) for character in draft.state.characters.values())
        clashes = [i for i, who in enumerate(touched) if names[folded(draft.state.name(who))] > 1]
        raise SheetRefusal(str(refusal), max(clashes, default=len(touched) - 1), "name") from None
    everyone = {*touched, *action.remove}
    paths = [change.path for change in difference(before, draft.state)]
    if paths and all(path == "order" or path.endswith("/own_dice") for path in paths):
        return Facts("settings")
    return Facts("party", everyone.pop() if len(everyone) == 1 else GM)


def _remove(draft: Draft, who: str) -> None:
    name, state = draft.character(who).name, draft.state
    draft.change(
        characters={other: sheet for other, sheet in state.characters.items() if other != who},
        order=tuple(other for other in state.order if other != who),
        former={**state.former, who: name},
    )
    remove_fighter(draft, who)


class _SheetEdit:
    def __init__(self, draft: Draft, sheet: Sheet, index: int) -> None:
        self.draft, self.sheet, self.index = draft, sheet, index
        self.who = sheet.who or next_id("c", draft.state.characters, draft.state.former)
        self.key = "name"

    def run(self) -> str:
        try:
            self._edit_identity()
            self._edit_numbers()
            self._edit_skills()
        except Refusal as refusal:
            raise SheetRefusal(str(refusal), self.index, self.key) from None
        return self.who

    def _edit_identity(self) -> None:
        draft, sheet, who = self.draft, self.sheet, self.who
        if sheet.who is None:
            characters = {**draft.state.characters, who: Character("")}
            draft.change(characters=characters, order=(*draft.state.order, who))
        if sheet.who is None or sheet.name is not None:
            draft.edit(who, name=required_line(sheet.name or "", "A name", MAX_NAME))
        self.key = "quality"
        check_quality(sheet.quality or "none")
        given = {name: getattr(sheet, name) for name in _PLAIN_VALUES}
        draft.edit(who, **{name: value for name, value in given.items() if value is not None})
        if sheet.position is not None:
            order = [other for other in draft.state.order if other != who]
            order.insert(max(0, sheet.position), who)
            draft.change(order=tuple(order))

    def _edit_numbers(self) -> None:
        draft, who, adding = self.draft, self.who, self.sheet.who is None
        before = draft.character(who).numbers
        fields = {field.key: field for field in settable_fields(draft.state)}
        given = dict(self.sheet.numbers)
        for self.key in given.keys() - fields.keys():
            raise Refusal(f"A sheet has no number “{self.key}” in this campaign.")
        # Maximums, and what they are worked out from, come before the values under them.
        for field in sorted(fields.values(), key=lambda f: (bool(f.full), not f.sets)):
            if field.key not in given:
                continue
            self.key, value = field.key, given[field.key]
            if value is not None and adding and field.maximum and field.maximum not in given:
                require_between(field.label, value, field.low, field.high)
                self._set(FIELDS[field.maximum], value)
            self._set(field, value)
            if value is not None and field.sets:
                key, worked_out = field.sets(value)
                self._set(FIELDS[key], worked_out)
        for rule in RULES.values():
            rule.after_edit(draft, who, before)
        # Written out, so that a default which changes later changes no sheet and no history.
        for field in (*FIELDS.values(), *counter_fields(draft.state)) if adding else ():
            if not field.optional and not field.for_table:
                draft.put(who, field, draft.value(who, field))

    def _set(self, field: Field, value: int | None) -> None:
        draft, who = self.draft, self.who
        before = draft.character(who).numbers
        if value is not None and value != before.get(field.key):
            require_between(field.label, value, *field.limits(before, draft.house))
        if value is None and not field.optional:
            value = field.value({k: n for k, n in before.items() if k != field.key})
        draft.put(who, field, value)
        after = draft.character(who).numbers
        for held in FIELDS.values():
            if held.full and held.key in after and held.full(before) != held.full(after):
                now, was_full, full = after[held.key], held.full(before), held.full(after)
                if now >= was_full:
                    now = full if now == was_full else max(now, full)
                low, high = held.limits(after, draft.house)
                draft.put(who, held, max(low, min(now, high)))

    def _edit_skills(self) -> None:
        for typed, rank in self.sheet.skills:
            self.key = f"skill.{typed}"
            name = required_line(typed, "A skill's name", MAX_NAME)
            character = self.draft.character(self.who)
            skills, known = list(character.skills), character.skill(name)
            if rank is None:
                skills = [skill for skill in skills if skill != known]
            else:
                require_between(f"The rank of {name}", rank, 0, len(SKILL_RANKS) - 1)
                if known:
                    skills[skills.index(known)] = Skill(known.name, rank, known.attribute)
                else:
                    skills.append(Skill(name[0].upper() + name[1:], rank))
            if len(skills) > MAX_SKILLS:
                raise Refusal(f"A sheet holds {MAX_SKILLS} skills at most.")
            self.draft.edit(self.who, skills=tuple(skills))
