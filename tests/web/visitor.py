"""What a user does on the page, and the parts of it that tests look at."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)  # A busy machine must not fail a test.


class Visitor:
    def __init__(self, context, url):
        self.url = url
        self.faults = []
        self._context = context
        self.open_tab()

    def open_tab(self):
        self.page = page = self._context.new_page()
        page.on("pageerror", self.faults.append)
        page.on("console", self._on_console)
        page.on("request", self._on_request)
        self.premise = page.locator("#premise")
        self.question = page.locator("#question")
        self.readings = page.locator(".reading")
        self.headline = page.locator("#headline")
        self.verdict = page.locator("#headline .word b")
        self.answer = page.locator("#answer")
        page.goto(self.url)
        expect(self.headline).not_to_be_empty()

    def _on_console(self, message):
        if not message.text.startswith("Failed to load resource"):  # as for any refusal
            self.faults.append(message.text)

    def _on_request(self, request):
        if not request.url.removeprefix("blob:").startswith(self.url):
            self.faults.append(request.url)

    def ask(self, premise, question=""):
        self.question.fill(question)
        self.premise.fill(premise)
        self.wait()

    def wait(self):
        expect(self.answer).to_have_attribute("aria-busy", "false")
        expect(self.page.locator("#readings")).to_have_attribute("aria-busy", "false")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def switch(self, name):
        return self.page.get_by_role("switch", name=name)

    def node(self, name):
        return self.page.locator("#graph").get_by_role("button", name=name, exact=True)

    def marked(self, kind):
        """The sentences in the editor that have this mark."""
        return self.page.locator(f".sentence.{kind}")

    def open_example(self, title):
        self.page.get_by_text("Examples", exact=True).click()
        self.page.locator("#examples").get_by_text(title).click()
        self.wait()

    def export(self, label):
        self.page.get_by_text("Export", exact=True).click()
        with self.page.expect_download() as saved:
            self.button(label).click()
        return saved.value.suggested_filename, saved.value.path().read_bytes()
