"""Watching a model on the page, in a real browser. The model is a test double on a real server."""

from threading import Event

from playwright.sync_api import expect

from tests.support.flawless import flawless_reply
from tests.support.runs import is_step

PREMISE = (
    "Suppose there is a closed system of 3 variables, A, B and C. All the statistical relations "
    "among these 3 variables are as follows: A correlates with C. B correlates with C. However, "
    "A is independent of B."
)
MARKUP = "<img src=x onerror=window.owned=1>"


class HeldAtStep3:
    """Replies flawlessly, but to step 3 only once it is let go."""

    def __init__(self):
        self.asked, self.let_go = Event(), Event()

    def __call__(self, prompt):
        if is_step(3, prompt):
            self.asked.set()
            self.let_go.wait(60)
        return flawless_reply(prompt)


def start_and_hold(user, model, question):
    held = model.respond = HeldAtStep3()
    user.ask(PREMISE, question)
    user.button("Watch it work").click()
    expect(user.page.locator(".step")).to_have_count(2)
    assert held.asked.wait(30)
    return held


def test_only_a_click_calls_the_model_and_each_step_is_graded(user, model):
    slip = f"{MARKUP}\nAnswer: none"
    model.respond = lambda prompt: slip if is_step(5, prompt) else flawless_reply(prompt)
    user.premise.fill(PREMISE)
    user.question.press_sequentially("A directly causes C.\n")
    expect(user.verdict).to_have_text("Yes")
    user.page.reload()
    expect(user.button("Watch it work")).to_be_visible()
    assert model.count == 0

    user.button("Watch it work").click()
    expect(user.page.locator(".grade")).to_have_text(
        [*["right"] * 4, "wrong", *["wrong, but follows from its input"] * 3]
    )
    ending = user.page.locator("#model-ending")
    expect(ending).to_contain_text("The model's first slip is at step 5.")
    expect(ending.locator("figcaption")).to_have_text(["The right graph", "The model's graph"])
    expect(user.page.locator(".step").nth(4)).to_contain_text(MARKUP)

    # The steps go with their question, and come back with it at no cost.
    calls = model.count
    user.button("Swap the two variables").click()
    expect(user.button("Watch it work")).to_be_visible()
    expect(user.page.locator(".step")).to_have_count(0)
    user.page.go_back()
    expect(user.page.locator(".step")).to_have_count(8)
    assert model.count == calls


def test_stopping_keeps_the_reply_that_is_on_its_way_and_buys_none_twice(user, model):
    held = start_and_hold(user, model, "B directly causes C.")
    user.button("Stop").click()
    expect(user.button("Go on")).to_be_visible()
    held.let_go.set()
    expect(user.page.locator(".step")).to_have_count(3)
    user.page.reload()
    expect(user.page.locator(".step")).to_have_count(3)
    assert model.count == 3
    user.button("Go on").click()
    expect(user.page.locator("#model-ending")).to_contain_text("must be true")
    expect(user.page.locator(".step")).to_have_count(8)
    assert model.count == 8


def test_an_edit_stops_the_run(user, model):
    held = start_and_hold(user, model, "A directly causes B.")
    with user.page.expect_response("**/model/stop"):
        user.button("Swap the two variables").click()
    held.let_go.set()
    user.page.go_back()
    expect(user.page.locator(".step")).to_have_count(3)
    expect(user.button("Go on")).to_be_visible()
    assert model.count == 3


def test_a_closed_tab_loses_no_reply(user, model):
    held = start_and_hold(user, model, "C directly causes B.")
    user.page.close()
    held.let_go.set()
    user.open_tab()
    expect(user.page.locator(".step")).to_have_count(8)
    assert model.count == 8
