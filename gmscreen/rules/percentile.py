"""Percentile Luck: d100 at or under a threshold worked out from an ability score."""

LOWEST_SCORE, HIGHEST_SCORE, NEW_SCORE = 1, 30, 10
LIKELY = "likely"
TIERS = ("regular", "hard", "extreme")


def threshold(score: int, tier: str) -> int:
    regular = score * 5
    return {"regular": regular, "hard": regular // 2, "extreme": score}[tier]


def tier_reached(score: int, total: int) -> str | None:
    return next((tier for tier in reversed(TIERS) if total <= threshold(score, tier)), None)
