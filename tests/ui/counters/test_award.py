def test_the_party_gets_gold_by_mouse_in_one_undo(gm):
    gm.open("game:5e", "add Ann", "add Bo", "add Cy")
    gm.menu("Party", "Give XP or gold")
    gm.fill("Amount", "12500")
    gm.pick(gm.popup, "What", "Gold")
    gm.click(gm.popup, "Bo")
    gm.click(gm.popup, "Give to each")
    assert [sheet["counters"]["Gold"] for sheet in gm.table("party")] == [12_500, 0, 12_500]
    gm.press("Ctrl+Z")
    assert not gm.state.counters
