from tests.ui.gm import names, words

PARTY = ("add Lyra cha=+2 persuasion=+6 perception=+5", "add Brand wis=+1 insight=+4 save.con=+7")


def test_it_calls_a_skill_for_the_selected_character(gm):
    gm.open("game:5e", *PARTY).dice.faces = [9]
    gm.click("Skill or save")
    gm.type("15")
    assert "Persuasion +6, 60%" in names(gm.popup)
    gm.click(gm.popup, "Persuasion")
    assert (gm.roll().title, gm.roll().total, gm.roll().success) == ("Persuasion check", 15, True)


def test_it_calls_a_save_for_the_party(gm):
    gm.open("game:5e", *PARTY).dice.faces = [3, 9, 10, 2]
    gm.click("Skill or save")
    gm.pick(gm.popup, "Who rolls", "The party")
    gm.click(gm.popup, "Advantage")
    gm.click(gm.popup, "Con save")
    assert [roll.total for roll in gm.controller.campaign.log.rows[-1].rolls] == [9, 17]


def test_an_attack_takes_its_bonus_from_the_modifier(gm):
    gm.open("game:5e", *PARTY).dice.faces = [20]
    gm.click("Skill or save")
    gm.fill("Modifier", "5")
    gm.click(gm.popup, "Attack")
    assert (gm.roll().total, gm.roll().reached) == (25, "critical")


def test_passive_scores_are_in_view_and_follow_the_sheet(gm):
    line = gm.open("game:5e", *PARTY).window.party.skills

    def scores():
        return words(line).replace("\N{NO-BREAK SPACE}", " ")

    assert scores() == "Lyra 15 · Brand 11"
    gm.click(gm.card("Brand"), "More")
    gm.choose("Sheet")
    gm.fill("Perception", "+7")
    gm.click("OK")
    assert scores() == "Brand 17 · Lyra 15"
    gm.click(line, "Passive scores")
    gm.choose("Insight")
    assert scores() == "Brand 14 · Lyra 10"
    gm.line("mark Brand unconscious")
    assert scores() == "Lyra 10 · Brand 14 (down)"


def test_a_game_without_skills_gives_them_no_room(gm):
    assert gm.open("game:lfg", "add Brand").window.party.skills.isHidden()
