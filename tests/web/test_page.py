"""Typing a premise and asking about it, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from pcsubq import ask
from pcsubq.web.app import STATIC
from tests.web.slow import comes_to_rest, slow_premise, wait_for_search

COLLIDER = (
    "Rain and sprinklers are independent. Both are correlated with mud. Mud is linked to rain."
)
MARKUP = "<img src=x onerror=window.owned=1></svg>&amp;"


def test_each_sentence_is_read_as_it_is_typed_and_level_with_it(user):
    user.premise.press_sequentially("Rain is linked to mud.\n\n\n\nRain comes before mud.")
    expect(user.readings.locator("p")).to_have_text(
        ["rain correlates with mud.", "mud does not cause rain."]
    )
    user.wait()
    words, note = user.marked("read").last.bounding_box(), user.readings.last.bounding_box()
    assert note["x"] > words["x"] + words["width"]
    assert note["y"] <= words["y"] <= note["y"] + note["height"] / 2
    expect(user.page.locator("#pairs")).to_contain_text("rain may cause mud")


def test_a_doubt_is_marked_where_it_stands_and_a_click_takes_its_rewrite(user):
    start = '"🌧🌧 𝑥" is linked to mud. '  # Each of these signs is two units of UTF-16.
    user.ask(f"{start}Mud was measured before moss. Moss causes slips.", "Does moss cause mud?")
    expect(user.marked("in_doubt")).to_have_text("Mud was measured before moss.")
    expect(user.headline).to_contain_text("1 sentence is in doubt")
    user.button("Retype it").click()
    selected = user.premise.evaluate("a => a.value.slice(a.selectionStart, a.selectionEnd)")
    assert selected == "Mud was measured before moss."
    user.button("Mud comes before moss.").click()
    expect(user.premise).to_have_value(f"{start}Mud comes before moss. Moss causes slips.")
    expect(user.verdict).to_have_text("No")


@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_doubtful_question_gets_rewrites_too(user, is_pasted):
    question = "Does rain increase mud?"
    user.ask(*([f"{COLLIDER} {question}"] if is_pasted else [COLLIDER, question]))
    user.headline.get_by_role("button").first.click()
    expect(user.headline).to_contain_text("rain may or may not cause mud")
    assert "increase" not in user.premise.input_value() + user.question.input_value()


def test_a_verdict_marks_the_sentences_that_force_it(user):
    user.ask(COLLIDER, "Does mud cause rain?")
    expect(user.verdict).to_have_text("No")
    expect(user.marked("decisive")).to_have_text(
        ["Rain and sprinklers are independent.", "Both are correlated with mud."]
    )


def test_a_closed_premise_has_its_marks_too(user):
    closing = "These are the only independences."
    user.ask(f"A ⊥ B. A is linked to C. {closing} There are no hidden confounders.", "A causes C.")
    expect(user.verdict).to_have_text("Yes")
    expect(user.marked("decisive")).to_have_text(["A ⊥ B.", closing])


def test_an_unsettled_claim_gets_two_graphs_in_one_layout(user):
    user.ask(COLLIDER)
    user.node("rain").click()
    user.node("mud").click()
    expect(user.question).to_have_value("Does rain cause mud?")
    figures = user.answer.locator("figure")
    expect(figures.locator("figcaption")).to_have_text(["It holds here", "It fails here"])
    places = "nodes => nodes.map(node => [node.getAttribute('x'), node.getAttribute('y')])"
    holds, fails = figures.all()
    assert holds.bounding_box()["y"] == fails.bounding_box()["y"]
    layouts = [each.locator(".node rect").evaluate_all(places) for each in (holds, fails)]
    assert layouts[0] == layouts[1] and len(layouts[0]) == 3


def test_every_kind_of_question_in_the_menu_is_read(user):
    user.ask('"Health and safety" is linked to pay.')
    user.page.get_by_label("First variable").select_option("Health and safety")
    user.page.get_by_label("Second variable").select_option("pay")
    menu = user.page.get_by_label("Relation")
    for kind in menu.locator("option").evaluate_all("all => all.map(each => each.value)"):
        menu.select_option(kind)
        user.wait()
        expect(user.headline.locator(".verdict:not(.doubt)")).to_contain_text("pay")
        expect(menu).to_have_value(kind)


def test_the_switches_show_what_changes(user):
    user.ask(COLLIDER, "Does rain cause mud?")
    user.switch("Hidden causes").click()
    expect(user.headline.locator(".word")).to_have_text("Yesbefore: Not settled")
    user.wait()
    user.switch("Use: Rain and sprinklers").click()
    expect(user.headline.locator(".word")).to_have_text("Not settledbefore: Yes")
    expect(user.marked("off")).to_have_text("Rain and sprinklers are independent.")
    expect(user.readings.nth(1)).to_contain_text("rain correlates with mud.")

    # It stays off while the text before it grows, and comes back on when it is edited.
    user.premise.fill(f"Hello. {COLLIDER}")
    user.wait()
    expect(user.marked("off")).to_have_text("Rain and sprinklers are independent.")
    user.premise.fill(f"Hello. {COLLIDER.replace('independent', 'unrelated')}")
    expect(user.verdict).to_have_text("Yes")


def test_the_switches_follow_the_text_until_they_override_it(user):
    user.ask("A is independent of B. The variables are A, B and C.", "Does C cause A?")
    expect(user.verdict).to_have_text("Not settled")
    closed = user.switch("Closed")
    closed.click()
    expect(user.verdict).to_have_text("No")
    expect(user.page.locator("#graph-changes")).to_contain_text("A o→ C")
    user.button("Go by the text").click()
    expect(user.verdict).to_have_text("Not settled")
    user.premise.fill("A ⊥ B. These are the only independences. There are no hidden confounders.")
    expect(closed).to_be_checked()
    expect(user.switch("Hidden causes")).not_to_be_checked()


def test_an_old_answer_is_never_shown_for_new_text(user):
    user.ask("A causes B.", "Does A cause B?")
    expect(user.verdict).to_have_text("Yes")
    held = []
    user.page.route("**/answer", held.append)
    with user.page.expect_request("**/answer"):
        user.premise.fill("A directly causes B.")
        shown = "() => ['#headline', '#answer-body', '#graph'].map(x => document.querySelector(x))"
        assert user.page.evaluate(f"() => ({shown})().map(x => x.textContent)") == ["", "", ""]
    user.premise.fill("B causes A.")
    while len(held) < 2:
        user.page.wait_for_timeout(20)
    held[1].continue_()
    expect(user.verdict).to_have_text("No")
    held[0].continue_()  # The older answer comes last.
    user.page.wait_for_timeout(200)
    expect(user.verdict).to_have_text(["No"])


def test_a_long_search_blocks_no_keystroke_and_can_be_cancelled(user, server):
    user.premise.fill(slow_premise())
    wait_for_search(server)
    user.premise.press_sequentially("\nX1 causes X2.")
    expect(user.readings.last).to_contain_text("X1 causes X2.")
    expect(user.answer).to_have_attribute("aria-busy", "true")
    wait_for_search(server)
    user.button("Cancel").click()
    expect(user.button("Search again")).to_be_focused()
    assert comes_to_rest(server)


def test_work_survives_a_reload_back_and_a_new_tab(user):
    user.ask(COLLIDER, "Does rain cause mud?")
    user.switch("Hidden causes").click()
    user.wait()
    user.switch("Use: Mud").click()

    def is_as_it_was():
        expect(user.premise).to_have_value(COLLIDER)
        expect(user.verdict).to_have_text("Yes")
        expect(user.marked("off")).to_have_text("Mud is linked to rain.")
        expect(user.switch("Hidden causes")).not_to_be_checked()

    user.page.reload()
    is_as_it_was()
    user.open_example("Coffee")
    user.page.go_back()
    is_as_it_was()
    user.page.goto(f"{user.url}setup")
    user.page.go_back()
    is_as_it_was()
    user.page.close()
    user.open_tab()
    is_as_it_was()


def test_the_exports_are_what_the_library_gives(user):
    user.ask(COLLIDER, "Does mud cause rain?")
    answer = ask(COLLIDER, "Does mud cause rain?")
    name, contents = user.export("JSON")
    assert (name, json.loads(contents)) == ("answer.json", answer.to_dict(full=True))
    assert user.export("Text")[1].decode().startswith("No: mud does not cause rain.")
    assert re.search(rb"(?s)<!doctype html>.*No: mud.*<svg", user.export("Web page")[1])
    assert b'data-name="sprinklers"' in user.export("SVG")[1]
    assert user.export("PNG")[1].startswith(b"\x89PNG")
    assert b'"rain" @-> "mud"' in user.export("dagitty")[1]


def test_a_name_is_only_ever_text(user):
    user.ask(f'"{MARKUP}" is linked to mud.\n{MARKUP} may matter.')
    expect(user.marked("in_doubt")).to_have_text(f"{MARKUP} may matter.")
    user.switch("may matter").click()
    user.node(MARKUP).click()
    user.node("mud").click()
    expect(user.headline).to_contain_text(f"{MARKUP} may or may not cause mud")
    user.wait()
    assert user.page.locator("img").count() == 0
    assert b"<img" not in user.export("Web page")[1]


def test_it_works_by_keyboard_alone(user):
    keys = user.page.keyboard

    def tab_to(locator):
        for _ in range(40):
            if locator.evaluate("each => each === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {locator}")

    tab_to(user.premise)
    keys.type("Rain was measured before mud.")
    expect(user.marked("in_doubt")).to_have_text("Rain was measured before mud.")
    tab_to(user.button("Rain comes before mud."))
    keys.press("Enter")
    expect(user.switch("Use: Rain comes")).to_be_focused()
    for name in ("mud", "rain"):
        tab_to(user.node(name))
        keys.press("Enter")
    expect(user.verdict).to_have_text("No")
    user.wait()
    expect(user.node("rain")).to_be_focused()
    tab_to(user.switch("Use: Rain comes"))
    keys.press("Space")
    expect(user.verdict).to_have_text("Not settled")
    expect(user.switch("Use: Rain comes")).to_be_focused()
    tab_to(user.question)
    keys.press("ControlOrMeta+a")
    keys.type("Does rain directly cause mud?\n")
    expect(user.question).to_have_value("Does rain directly cause mud?")


def test_each_example_works_on_a_phone_in_the_dark(user):
    user.page.set_viewport_size({"width": 390, "height": 800})
    user.page.emulate_media(color_scheme="dark")
    shades = user.page.locator("#known").evaluate("card => getComputedStyle(card).backgroundColor")
    assert max(map(int, re.findall(r"\d+", shades))) < 64
    for example in json.loads((STATIC / "examples.json").read_text("utf-8")):
        user.open_example(example["title"])
        expect(user.question).to_have_value(example["question"])
        assert user.answer.locator(".notice, .doubt").count() == 0, example["title"]
        assert user.marked("in_doubt").count() == 2 * ("question back" in example["about"])
        assert user.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_server_that_has_gone_is_named_and_can_be_tried_again(user):
    user.page.route("**/{read,answer}", lambda route: route.abort())
    user.ask("A causes B.", "Does A cause B?")
    expect(user.headline).to_contain_text("Is pcsubq serve still running?")
    user.page.unroute_all()
    user.button("Try again").click()
    expect(user.verdict).to_have_text("Yes")
    expect(user.readings).to_have_count(1)
