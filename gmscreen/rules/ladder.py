"""The task ladder: d12 + skill + modifiers against a named rung."""

DIE = 12
RUNGS = {
    "measured": 1,
    "simple": 4,
    "challenging": 7,
    "difficult": 10,
    "heroic": 13,
    "epic": 16,
    "legendary": 19,
    "incredible": 22,
    "godly": 25,
}
_RUNG_NAMES = tuple(RUNGS)
SKILL_RANKS = ("amateur", "novice", "journeyman", "adept", "master")
EFFORT_POOLS = {
    "guile": "clarity",
    "perception": "clarity",
    "wisdom": "clarity",
    "agility": "vigor",
    "endurance": "vigor",
    "strength": "vigor",
}
LOWEST_ATTRIBUTE, HIGHEST_ATTRIBUTE = 1, 4
USUAL_POOL = 3


def rung_reached(total: int) -> str | None:
    return next((rung for rung in reversed(_RUNG_NAMES) if total >= RUNGS[rung]), None)


def raised(rung: str, ranks: int) -> str:
    return _RUNG_NAMES[min(_RUNG_NAMES.index(rung) + ranks, len(_RUNG_NAMES) - 1)]


def ranks_above(task: str, reached: str) -> int:
    return _RUNG_NAMES.index(reached) - _RUNG_NAMES.index(task)
