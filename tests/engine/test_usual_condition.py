"""A failed save offers its usual condition, though the words name another beside it."""

import pytest

from gmscreen.engine.save_words import condition_in

SAVE = "It must make a DC 12 Wisdom saving throw"


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        (f"{SAVE} or be poisoned. If it fails by 5 or more, it is also stunned.", "Poisoned"),
        (f"{SAVE} or be poisoned. If it fails by 5 or more, it is stunned instead.", ""),
        (f"{SAVE} or be pushed. If it fails by 5 or more, it is also stunned.", ""),
        (f"{SAVE}, unless the toad is incapacitated. On a failure, it is stunned.", "Stunned"),
    ],
)
def test_a_worse_failure_or_the_foes_own_state_leaves_no_doubt(text, condition):
    assert condition_in(text, ["Poisoned", "Stunned", "Incapacitated"], {False}) == condition
