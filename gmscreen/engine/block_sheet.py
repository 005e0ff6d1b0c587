"""This module builds a foe's stat block as paragraphs in which whatever can be rolled is a control.

The words come from the block as the binder has it now. The numbers come from the foe, which
copied them when it joined the fight.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from gmscreen.binder.action_signs import with_action_signs
from gmscreen.binder.monsters.attacks import OTHER_BONUS
from gmscreen.binder.monsters.labels import is_label
from gmscreen.binder.monsters.monster import Monster, Passage
from gmscreen.binder.monsters.spell_texts import spell_text
from gmscreen.binder.monsters.spells import SpellList
from gmscreen.binder.pages import BinderPage
from gmscreen.campaign.fights.state import Attack, Foe
from gmscreen.engine.block_controls import (
    ArmourChoice,
    AttackChoice,
    BlockWords,
    Control,
    FoeRoll,
    FoeSave,
    HazardPart,
    Paragraph,
    Spell,
    SpellAttack,
    SpellDC,
    Use,
    with_controls,
)
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.changed_damage import with_damage
from gmscreen.play.fights.attacks import find_attack
from gmscreen.play.fights.blocks import still_unread
from gmscreen.play.fights.details import ATTRIBUTES, SAVES
from gmscreen.play.fights.magic import A_SPELL
from gmscreen.text import MAX_NAME, capitalised, dotted, signed

_SCORE = re.compile(r"([0-9]{1,2}) ([A-Z]{3,4})")
_TO_HIT = re.compile(r"^(?:[A-Za-z ]{1,45}: ?)?[-+] ?[0-9]{1,2}(?![0-9d])(?: to hit)?[,.]? ?")
_ONE_ACTION = re.compile(r"^\[one.action\] ", re.IGNORECASE)
_HP_REMARK = re.compile(r"^[0-9]+(?:[,;] (?=[a-z])| (?=\(BT ))(.*)")
_DAILY = re.compile(r"([1-9]) ?/ ?day", re.IGNORECASE)
_SPELL_DC = re.compile(r"spell save DC ([0-9]{1,2})", re.IGNORECASE)
_SPELL_BONUS = re.compile(r"([-+][0-9]{1,2}) to hit with spell", re.IGNORECASE)
_BARE_SAVE = re.compile(r"(?<![0-9] )\b[A-Z][a-z]+ saving throw\b")
_CLAUSE = re.compile(
    r"(?<!\b[Aa]s )(?<!\b(?:to|at|in) )\b(Requirements?|Trigger|Effect|Frequency|Onset|Saving Throw"
    r"|Maximum Duration|Stage [1-9]|(?:Critical )?(?:Success|Failure)|Immunities"
    r"|[A-Z][a-z]+ (?:Hardness|HP)(?= [0-9]))\b"
)
_ROLLS_FOR_IT = re.compile(r"\b(?:attack|save|saving throw)\b", re.IGNORECASE)
_ADDS_TO_A_HIT = re.compile(
    r"\b(?:weapons?|[Ss]trikes?|attacks?)\b[^.]*\b(?:extra|additional) [0-9]*d[0-9]"
    r"|\b(?:extra|additional) [0-9]*d[0-9][^.]*\b(?:weapons?|Strikes?|hit it)\b"
)
_TWO_HANDS = re.compile(r"\btwo[- ]hand 1?(d[0-9]+)")
_FIRST_DICE = re.compile(r"([0-9]*)d[0-9]+")
_SHOWN_ELSEWHERE = ("speed", "initiative", "skills", "perception")


def armour_choices(monster: Monster) -> Paragraph:
    """Return the block's words for its AC, if they give several, with a button for each."""
    pieces: list[BlockWords | Control] = []
    words, place = monster.value("ac"), 0
    for one in monster.ac_choices:
        pieces += [
            BlockWords(words[place : one.start()]),
            ArmourChoice(f"AC {one[0]}", int(one[0])),
        ]
        place = one.end()
    return (*pieces, BlockWords(words[place:])) if pieces else ()


def hazard_parts(monster: Monster) -> Paragraph:
    parts = [HazardPart(f"{name} HP {n}", name, n) for name, n in monster.parts.items()]
    spaced = (piece for part in parts for piece in (BlockWords(" "), part))
    return (BlockWords("Add a part to damage", "label"), *spaced) if parts else ()


def attribute_checks(foe: Foe) -> list[FoeRoll]:
    bonuses = dict(foe.bonuses)
    return [_check(word, bonuses[word]) for word in ATTRIBUTES if word in bonuses]


def _check(word: str, bonus: int) -> FoeRoll:
    name = capitalised(word.replace("-", " "))
    return FoeRoll(f"{name} {signed(bonus)}", f"d20{bonus:+}", f"{name} check", bonus_word=word)


def block_paragraphs(
    phrases: BookPhrases, foe: Foe, monster: Monster | None, pages: Sequence[BinderPage] = ()
) -> list[Paragraph]:
    """A caster's spells are looked for in `pages`."""
    paragraphs = [*_bonuses(foe), *(_fields(foe, monster) if monster else ())]
    casting = ""
    for passage in monster.passages if monster else ():
        if not passage.name and passage.text == foe.remark:
            continue  # A foe that was kept as a monster has its remark shown apart already.
        casting = passage.text if _SPELL_DC.search(passage.text) else casting
        parts = passage.with_spell_lists()
        if not any(isinstance(part, SpellList) for part in parts):
            # What follows an attack's own paragraph is often a description of the monster.
            parts = list(passage.text.split("\n", 1) if passage.attacks else [passage.text])
        for place, part in enumerate(parts):
            if isinstance(part, SpellList):
                paragraphs.append(tuple(_spell_list(foe, part, casting, pages)))
            elif place:
                paragraphs.append(tuple(with_controls(phrases, part)))
            else:
                paragraphs.append(tuple(_passage(phrases, foe, replace(passage, text=part))))
    paragraphs = [_with_spell_named(one, pages) for one in paragraphs]
    if monster and monster.rank.startswith(("Creature", "Hazard")):
        paragraphs = [tuple(_with_clauses_marked(one)) for one in paragraphs]
    offered = {piece.name for one in paragraphs for piece in one if isinstance(piece, AttackChoice)}
    others = (attack for attack in foe.attacks if attack.name not in offered)
    return paragraphs + [(_choice(attack), BlockWords(f" {attack.damage}")) for attack in others]


def remark_paragraphs(phrases: BookPhrases, foe: Foe) -> list[Paragraph]:
    remark = (BlockWords("Remark ", "label"), *with_controls(phrases, foe.remark))
    return [remark] if foe.remark else []


def with_spell_unfolded(
    phrases: BookPhrases,
    paragraphs: Sequence[Paragraph],
    name: str,
    beside: Paragraph,
    as_cast: Callable[[Sequence[str]], Sequence[str]] = tuple,
) -> Iterator[Paragraph]:
    """Put the text of the spell of this name under the first list that has it."""
    casters: Paragraph = ()
    for paragraph in paragraphs:
        yield paragraph
        casters = tuple(p for p in paragraph if isinstance(p, SpellDC | SpellAttack)) or casters
        if spell := next((p for p in paragraph if isinstance(p, Spell) and p.text == name), None):
            name, title = "", capitalised(spell.text)
            yield (BlockWords(title, "heading"), *beside)
            yield from _spell_paragraphs(phrases, title, as_cast(spell.rules))
            if not spell.rules:
                yield tuple(_without_text(title, casters))


def _spell_paragraphs(
    phrases: BookPhrases, spell: str, texts: Sequence[str]
) -> Iterator[Paragraph]:
    """A spell's dice are no part of another attack, unless its words add them to one."""
    # The caster's own DC and attack are rolled without the spell's name.
    is_rolled = any(_ROLLS_FOR_IT.search(text) for text in texts)
    own = (spell, A_SPELL, "Spell") if is_rolled else (spell,)
    for text in texts:
        only_with = () if _ADDS_TO_A_HIT.search(text) else own
        yield tuple(
            piece._replace(only_with=only_with) if isinstance(piece, FoeRoll) else piece
            for piece in with_controls(phrases, text, spell)
        )


def _without_text(spell: str, casters: Paragraph) -> Iterator[BlockWords | Control]:
    """Yield the caster's own DC and attack, to be rolled in this spell's name."""
    yield BlockWords("The binder has no text for it.")
    for one in casters:
        if isinstance(one, SpellDC) and not one.spell:
            yield from (BlockWords(" "), one._replace(spell=spell))
        elif isinstance(one, SpellAttack):
            attack = Attack(spell, one.attack.bonus, one.attack.damage)
            yield from (BlockWords(" "), one._replace(attack=attack))


def _spell_list(
    foe: Foe, listed: SpellList, casting: str, pages: Sequence[BinderPage]
) -> Iterator[BlockWords | Control]:
    yield BlockWords(listed.label, "label")

    def uses(name: str, count: int, is_own: bool) -> tuple[Use, ...]:
        plain = _uses(foe, name, count)
        return tuple(Use(key, spent, listed.level, listed.cost, is_own) for key, spent, *_ in plain)

    shared = uses(listed.pool or listed.label, listed.uses, False)
    yield from _pips(shared)
    for place, (name, remark, count, is_free) in enumerate(listed.spells):
        yield BlockWords(", " if place else " ")
        rules = tuple(_as_cast(text, casting) for text in _run_together(spell_text(pages, name)))
        own = uses(f"{listed.pool} {name} {remark}".strip() if listed.pool else name, count, True)
        yield Spell(name, rules, () if is_free else shared + own)
        yield BlockWords(remark and f" {remark}")
        yield from _pips(own)


def _with_spell_named(paragraph: Paragraph, pages: Sequence[BinderPage]) -> Paragraph:
    """Let the spell in `casts grease (DC 15)` unfold, as one in a list does."""
    pieces: list[BlockWords | Control] = []
    for piece in paragraph:
        is_named = isinstance(piece, SpellDC) and piece.spell and piece.spell in pieces[-1].text
        if isinstance(piece, SpellDC) and is_named and (texts := spell_text(pages, piece.spell)):
            before, name, after = pieces.pop().text.rpartition(piece.spell)
            casting = f"spell save DC {piece.dc}"
            rules = tuple(_as_cast(text, casting) for text in _run_together(texts))
            uses = tuple(one for one in pieces if isinstance(one, Use))
            pieces += [BlockWords(before), Spell(name, rules, uses), BlockWords(after)]
        pieces.append(piece)
    return tuple(pieces)


def _with_clauses_marked(paragraph: Paragraph) -> Iterator[BlockWords | Control]:
    """Pathfinder prints the labels of an ability's parts in bold."""
    for piece in paragraph:
        if isinstance(piece, BlockWords) and not piece.style:
            for place, words in enumerate(_CLAUSE.split(piece.text)):
                yield BlockWords(words, "label" if place % 2 else "")
        else:
            yield piece


def _run_together(paragraphs: list[str]) -> list[str]:
    """A spell's level, range and so on share one paragraph, so that its effect stays in view."""
    short = list(takewhile(lambda text: not text.endswith("."), paragraphs))
    return list(filter(None, (dotted(*short), *paragraphs[len(short) :])))


def _as_cast(text: str, casting: str) -> str:
    """A spell's own text can't know the DC and the bonus that its caster's block gives."""
    if dc := _SPELL_DC.search(casting):
        text = _BARE_SAVE.sub(rf"DC {dc[1]} \g<0>", text)
    if bonus := _SPELL_BONUS.search(casting):
        text = re.sub(r"(?:melee|ranged) spell attack", rf"\g<0> {bonus[1]}", text)
    return text


def _uses(foe: Foe, name: str, count: int) -> tuple[Use, ...]:
    keys = (f"{name[: MAX_NAME - 2]} {number}" for number in range(1, count + 1))
    return tuple(Use(key, key in foe.spent) for key in keys)


def _pips(uses: Sequence[Use]) -> Iterator[BlockWords | Use]:
    return (piece for use in uses for piece in (BlockWords("\xa0"), use))


def _bonuses(foe: Foe) -> Iterator[Paragraph]:
    saves: list[Control] = []
    skills: list[Control] = []
    for word, bonus in foe.bonuses:
        name = word.removeprefix("save.")
        if name != word or word in SAVES:
            saves.append(FoeSave(f"{name.title()} {signed(bonus)}", name))
        elif word not in ATTRIBUTES:
            skills.append(_check(word, bonus))
    for label, controls in (("Saves", saves), ("Skills", skills)):
        if controls:
            yield (
                BlockWords(label, "label"),
                *(piece for c in controls for piece in (BlockWords(" "), c)),
            )


def _fields(foe: Foe, monster: Monster) -> Iterator[Paragraph]:
    """Run the remaining fields together, as each is short and the actions should stay in view."""
    pieces: list[BlockWords | Control] = []
    elsewhere = [*_SHOWN_ELSEWHERE, *SAVES, "saves" if monster.saves else ""]
    # What wasn't read keeps its printed words, from which the GM fills it in.
    unread = still_unread(foe, monster)
    elsewhere += [f for f, what in (("ac", "AC"), ("hp", "hit points")) if what not in unread]
    elsewhere += ["ac"] if monster.ac_choices else []
    for field, label, value in monster.fields:
        if field == "attributes":
            # Games that print scores alone roll a d20 at or under them.
            for score, name in _SCORE.findall(value):
                pieces += [FoeRoll(f"{name} {score}", f"d20 under {score}", name), BlockWords(" ")]
        elif field not in elsewhere and value.strip("—–-?"):
            pieces += [BlockWords(label, "label"), BlockWords(f"\xa0{value}  ")]
        elif field == "hp" and (remark := _HP_REMARK.search(value)):
            notes = re.sub(r"\(BT ([0-9]+)\)", r"Broken Threshold \1", remark[1])
            pieces += [BlockWords("HP\xa0notes", "label"), BlockWords(f"\xa0{notes}  ")]
        elif field == "perception" and (senses := value.partition(";")[2].strip()):
            pieces += [BlockWords("Senses", "label"), BlockWords(f"\xa0{senses}  ")]
    if pieces:
        yield tuple(pieces)


def _passage(phrases: BookPhrases, foe: Foe, passage: Passage) -> Iterator[BlockWords | Control]:
    attacks = list(filter(None, (find_attack(foe, attack.name) for attack in passage.attacks)))
    dealt = [attack.damage for attack in attacks]
    printed = {own.name: a.damage for a in passage.attacks if (own := find_attack(foe, a.name))}
    name, bracket, usage = passage.name.partition(" (")
    text = _ONE_ACTION.sub("", passage.text) if attacks else passage.text
    text = with_action_signs(text)
    daily = _DAILY.match(usage)
    uses = _pips(_uses(foe, name, int(daily[1]) if daily else 0))
    if not text:
        yield BlockWords(passage.name, "heading")
    elif attacks and is_label(name) and not _TO_HIT.match(text):
        # A list such as `2 claws +3 (1d4) or 1 bite`: each name becomes its button where it stands.
        for attack in attacks:
            found = re.search(rf"(?i){re.escape(attack.name)}(?: [-+][0-9]+\b)?", text)
            start, end = found.span() if found else (0, 0)
            yield from with_controls(phrases, text[:start], dealt=dealt)
            yield _choice(attack)
            text = text[end:] if found else f" {text}"
            text = with_damage(text, printed[attack.name], attack.damage)
    elif attacks:
        yield from (_choice(attacks[0]), *uses)
        text = _TO_HIT.sub("", text)
        for attack in attacks:
            text = with_damage(text, printed[attack.name], attack.damage)
        text = f"{bracket}{usage} {text}"
        if attacks[1:] and (other := OTHER_BONUS.search(text)):
            yield from (BlockWords(f"{text[: other.start()]}or "), _choice(attacks[1]))
            text = text[other.end() :]
    elif name == "Stealth" and text.startswith("DC"):
        text = f"{name} {text}"  # Only together do they call for a Perception check.
    elif name:
        runs_on = usage or text[0].islower() or name.endswith(("Hardness", "Stealth"))
        yield from (BlockWords(name if runs_on else f"{name}.", "name"), *uses)
        text = f"{bracket}{usage} {text}"
    if attacks and (grip := _TWO_HANDS.search(text)) and (usual := _FIRST_DICE.match(dealt[0])):
        yield from with_controls(phrases, text[: grip.start()], name, dealt)
        dice, text = usual[1] + grip[1], text[grip.end() :]
        yield FoeRoll(grip[0], dice, attacks[0].name, is_alternative=True, replaces=usual[0])
    yield from with_controls(phrases, text, name, dealt)


def _choice(attack: Attack) -> AttackChoice:
    bonus = "" if attack.bonus is None else f" {signed(attack.bonus)}"
    return AttackChoice(attack.name + bonus, attack.name)
