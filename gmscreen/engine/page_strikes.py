"""This module finds the attacks in a page's own words, such as a trap's `spear +14`."""

import re
from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from gmscreen.binder.pages import BinderPage
from gmscreen.campaign.fights.state import Attack
from gmscreen.campaign.saved import GM
from gmscreen.engine.book_phrases import BookPhrase
from gmscreen.play.fights.actions import MakeAttack
from gmscreen.text import capitalised, folded

_STRIKE = re.compile(
    r"\b(?:Melee|Ranged) (?:\[[^\]]{1,20}\] |[^\w\s]{1,3} )?"
    r"(?P<strike>[A-Za-z][A-Za-z' -]{0,30} \+[0-9]{1,2})\b(?! to hit)"
    r"|(?P<bonus>\+[0-9]{1,2} (?:to hit|attack bonus)|(?<=attack with a )\+[0-9]{1,2} bonus)\b"
)
_MINUS = re.compile(r"[–−](?= ?[0-9])")
_NEXT_ENTRY = re.compile(r"(?<!plus)(?<!and)\n(?=[A-Z])")
_WITH_A_SPELL = re.compile(r" with [\w ]+\)")
_LONGEST_ASIDE = 60


class PageStrike(NamedTuple):
    text: str
    line: str
    """This is its plain roll, without a target."""
    before: str
    after: str
    """These are the words of its paragraph on either side of it."""
    owner: str = ""
    """This is the name of the stat block that it belongs to."""

    def on(self, page: BinderPage) -> "PageStrike":
        """Return it with its owner, if just one of the page's stat blocks prints this strike."""
        words = folded(self.text)
        parts = (part for part in page.stretches if words in part.folded_text)
        owners = {
            monster.name
            for monster in (monster for part in parts for monster in part.monsters)
            if any(p.is_strike and words in folded(p.text) for p in monster.passages)
        }
        return self._replace(owner=owners.pop()) if len(owners) == 1 else self

    def at(self, target: str) -> MakeAttack:
        """Return the GM's attack with it. Where its damage can't be read, a hit asks for that."""
        from gmscreen.binder.monsters.attacks import attack_in_sentence, strike

        name, _, bonus = self.text.partition("+")
        name, bonus = capitalised(name.strip()), bonus.split()[0]
        after = _MINUS.sub("-", _STRIKE.split(self.after, 1)[0])
        if name:
            traits, _, damage = after.partition("Damage")
            read = strike(self.text + traits, _NEXT_ENTRY.split(damage.strip())[0])
        elif _WITH_A_SPELL.match(after):
            read = None  # The first damage that follows is the weapon's own.
        else:
            read = attack_in_sentence("Attack", f"Attack: +{bonus}{after}")
        dice, deadly = (read.damage, read.deadly) if read else ("", "")
        attack = Attack(name or "Attack", int(bonus), dice or "0", deadly=deadly)
        reach = re.findall(r"\b(melee|ranged)\b", self.before.lower())
        # A strike without a name is known in the GM's log by the words that lead up to it.
        words = "".join(c if c.isprintable() else " " for c in self.before + self.text)
        aside = self.owner if name else shorten(words, _LONGEST_ASIDE, placeholder="…")
        near = reach[-1] == "melee" if reach else None
        return MakeAttack((GM,), (target,), near=near, spell=attack, aside=aside)


def strikes_within(text: str) -> Iterator[BookPhrase]:
    """Yield each attack, with its plain roll as the line."""
    for found in _STRIKE.finditer(text):
        part = "strike" if found["strike"] else "bonus"
        yield BookPhrase(*found.span(part), f"d20+{found[part].partition('+')[2].split()[0]}")
