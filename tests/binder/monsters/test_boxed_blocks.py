"""A stat block that has a box of its own ends with that box."""

from gmscreen.binder.monsters.finding import find_blocks

PAGE = """\
<div class="statblock">
<h2>Bog Warden</h2>
<div><strong>Armor Class</strong> 12<br><strong>Hit Points</strong> 9 (2d8)</div>
<h3>Actions</h3>
<p><strong>Staff.</strong> Melee Weapon Attack: +2 to hit. Hit: 3 (1d6) bludgeoning damage.</p>
</div>

The warden flees at dawn.
"""


def test_the_paragraph_after_the_box_is_not_part_of_the_block():
    ((_, _, lines, _),) = find_blocks("Bog", PAGE)
    assert lines[-1].text.startswith("Staff.")
