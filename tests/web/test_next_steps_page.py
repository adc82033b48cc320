"""What to adjust for, what would settle it, and the ways out of a clash, in a real browser."""

from playwright.sync_api import expect

from pcsubq import ask

WORDS = {"always": "Yes", "sometimes": "Not settled", "never": "No"}


def test_a_click_adds_an_outcome_and_gives_the_verdict_that_it_promised(user):
    premise = "A correlates with B. B correlates with C. B comes before C."
    user.ask(premise, "Does A cause C?")
    settling = ask(premise, "Does A cause C?").settling.to_dict()
    test, experiment = settling["would_settle"][0], settling["settling"]["experiments"][0]
    for outcome in (*test["outcomes"], experiment["outcomes"][0]):
        user.page.get_by_title(outcome["sentence"], exact=True).click()
        expect(user.premise).to_have_value(f"{premise}\n{outcome['sentence']}")
        expect(user.verdict).to_have_text(WORDS[outcome["verdict"]])
        user.page.go_back()
        expect(user.premise).to_have_value(premise)


def test_ruling_out_hidden_causes_flips_their_switch(user):
    user.ask("A correlates with B. A comes before B.", "Does A cause B?")
    user.page.get_by_title("There are no hidden common causes.").click()
    expect(user.switch("Hidden causes")).not_to_be_checked()
    expect(user.verdict).to_have_text("Yes")


def test_what_to_adjust_for_and_why_a_set_fails(user):
    user.ask("dag { C -> A -> M -> B <- C }")
    user.page.get_by_label("Relation").select_option("adjustment")
    user.node("A").click()
    user.node("B").click()
    expect(user.headline).to_contain_text("the effect of A on B, adjust for C.")
    key = user.page.get_by_text("Adjust for the green ones")
    expect(key).to_be_visible()
    expect(user.page.locator(".node.held")).to_have_text("C")
    user.question.fill("Is it enough to adjust for nothing to estimate the effect of A on B?")
    assert not key.is_visible()
    expect(user.verdict).to_have_text("No")
    expect(user.answer.locator("figure .edge.marked title")).to_have_text(["C → A", "C → B"])


def test_a_table_gets_the_next_questions_too(user):
    user.open_example("A table of")
    user.button("What should I adjust for?").click()
    expect(user.headline).to_contain_text("the effect of blood_pressure on artery_damage")
    user.question.fill("Does exercise cause blood pressure?")
    user.button("Enlarge").click()
    expect(user.page.get_by_role("dialog").locator("figure")).to_have_count(2)
    user.page.keyboard.press("Escape")
    user.page.get_by_title("exercise causes blood_pressure.", exact=True).click()
    expect(user.premise).to_have_value("exercise causes blood_pressure.")
    expect(user.verdict).to_have_text("Yes")


def test_each_way_out_of_a_clash_gives_the_verdict_that_it_promised(user):
    user.ask("A causes B. B causes C. A is independent of C.", "Does A cause C?")
    expect(user.verdict).to_have_text("A clash")
    expect(user.marked("decisive")).to_have_count(3)
    ways = user.page.locator(".way")
    expect(ways).to_have_count(3)
    for number in range(3):
        way = ways.nth(number)
        dropped, promised = way.locator("q").inner_text(), way.locator(".badge").inner_text()
        way.click()
        expect(user.marked("off")).to_have_text(dropped)
        expect(user.verdict).to_have_text(promised)
        user.page.go_back()


def test_allowing_hidden_causes_is_a_way_out(user):
    user.ask("A is linked to B. A does not cause B. B does not cause A.", "Does A cause B?")
    user.switch("Hidden causes").click()
    user.button("Allow hidden causes, which would explain it").click()
    expect(user.verdict).to_have_text("No")
