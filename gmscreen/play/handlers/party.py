"""This module handles adding, editing and removing characters."""

from collections import Counter
from collections.abc import Container

from gmscreen.campaign.changes import difference
from gmscreen.campaign.entries import SetUp, SheetsEdited
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Character, Skill, next_id
from gmscreen.play.actions import EditParty, SheetEdit
from gmscreen.play.checks import check_names, check_number, check_rank
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.handlers.turns import remove_fighter
from gmscreen.play.sheets import follow_maximums, write_defaults
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import Field
from gmscreen.text import MAX_NAME, capitalised, folded, required_line

MAX_SKILLS = 200
_PLAIN_VALUES = ("npc", "status", "shown", "own_dice")


class SheetRefusal(Refusal):
    """This is a refusal that says which of an action's sheets is at fault, and which
    of its values.
    """

    def __init__(self, message: str, index: int, key: str) -> None:
        super().__init__(message)
        self.index, self.key = index, key


def edit_party(draft: CampaignDraft, action: EditParty) -> Entry:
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
        return SetUp(*draft.stamp)
    return SheetsEdited(*draft.stamp, everyone.pop() if len(everyone) == 1 else GM)


def _remove(draft: CampaignDraft, who: str) -> None:
    name, state = draft.character(who).name, draft.state
    draft.change(
        characters={other: sheet for other, sheet in state.characters.items() if other != who},
        order=tuple(other for other in state.order if other != who),
        former={**state.former, who: name},
    )
    remove_fighter(draft, who)


class _SheetEdit:
    def __init__(self, draft: CampaignDraft, sheet: SheetEdit, index: int) -> None:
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
        given = {name: getattr(sheet, name) for name in _PLAIN_VALUES}
        draft.edit(who, **{name: value for name, value in given.items() if value is not None})
        if sheet.position is not None:
            order = [other for other in draft.state.order if other != who]
            order.insert(max(0, sheet.position), who)
            draft.change(order=tuple(order))

    def _edit_numbers(self) -> None:
        draft, who, adding = self.draft, self.who, self.sheet.who is None
        before = draft.character(who).numbers
        fields = {field.key: field for field in draft.book.settable}
        given = dict(self.sheet.numbers)
        for self.key in given.keys() - fields.keys():
            raise Refusal(f"A sheet has no number “{self.key}” in this campaign.")
        # Maximums, and what they are worked out from, come before the values under them.
        for field in sorted(fields.values(), key=lambda f: (bool(f.full), not f.sets)):
            if field.key not in given:
                continue
            self.key, value = field.key, given[field.key]
            if value is not None and (most := self._maximum_set_by(field, given)):
                self._check(field, value, field.low, field.high)
                self._set(most, value)
            self._set(field, value)
            if value is not None and field.sets:
                key, worked_out = field.sets(value)
                self._set(self._known(key), worked_out)
        for rule in draft.book.in_use:
            if rule.on_edit:
                rule.on_edit(draft, who, before)
        if adding:
            write_defaults(draft, who)

    def _check(self, field: Field, value: int, low: int, high: int) -> None:
        try:
            check_number(field, value, low, high)
        except Refusal as refusal:
            if rule := self.draft.book.rule_that_is_off(field):
                here = f"This campaign's rules have no {field.label}: a counter can keep one."
                raise Refusal(f"{here} Under {rule.title}, {refusal}") from None
            raise

    def _known(self, key: str) -> Field:
        field = self.draft.book.field(key)
        assert field is not None
        return field

    def _maximum_set_by(self, field: Field, given: Container[str]) -> Field | None:
        """Return the maximum that this value also sets: on a new sheet, or where none is known."""
        if not field.maximum or field.maximum in given:
            return None
        most = self._known(field.maximum)
        has_none = most.default is None and most.key not in self.draft.state.numbers(self.who)
        return most if self.sheet.who is None or has_none else None

    def _set(self, field: Field, value: int | None) -> None:
        draft, who = self.draft, self.who
        before = draft.character(who).numbers
        if value is not None and value != before.get(field.key):
            self._check(field, value, *field.limits(before))
        if value is None and not field.optional:
            value = field.value({k: n for k, n in before.items() if k != field.key})
        draft.put(who, field, value)
        follow_maximums(draft, who, before, draft.book, field.key)

    def _edit_skills(self) -> None:
        for typed, rank in self.sheet.skills:
            self.key = f"skill.{typed}"
            name = required_line(typed, "A skill's name", MAX_NAME)
            character = self.draft.character(self.who)
            skills, known = list(character.skills), character.skill(name)
            if rank is None:
                skills = [skill for skill in skills if skill != known]
            else:
                check_rank(self.draft.book, name, rank)
                if known:
                    skills[skills.index(known)] = Skill(known.name, rank, known.attribute)
                else:
                    skills.append(Skill(capitalised(name), rank))
            if len(skills) > MAX_SKILLS:
                raise Refusal(f"A sheet holds {MAX_SKILLS} skills at most.")
            self.draft.edit(self.who, skills=tuple(skills))
