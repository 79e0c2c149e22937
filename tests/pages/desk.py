"""An agent at the console, in a Playwright page."""

from playwright.sync_api import expect

PATIENCE_MS = 30_000


class DeskPage:
    def __init__(self, page, url):
        self.page, self.url = page, url
        page.set_default_timeout(PATIENCE_MS)

    def log_in(self, login, password):
        self.page.goto(f"{self.url}/login")
        self.page.get_by_label("账号").fill(login)
        self.page.get_by_label("密码").fill(password)
        self.page.get_by_role("button", name="登录").click()
        self.page.wait_for_selector("#desk[data-is-ready]")
        return self

    def show(self, tab):
        """排队, 我的 or 同事."""
        self.page.get_by_role("tab", name=tab).click()

    def card(self, text=""):
        return self.page.locator("#cards .card", has_text=text)

    def claim(self, text=""):
        """Takes the first in the queue whose card shows `text`."""
        self.show("排队")
        self.card(text).first.click()
        self.page.locator("#claim").click()
        self.page.wait_for_selector("#close")

    @property
    def box(self):
        return self.page.locator("#text")

    def reply(self, text):
        """It does not wait for the server, which may be down."""
        self.page.get_by_role("tab", name="回复").click()
        self.box.fill(text)
        self.box.press("Enter")

    def note(self, text):
        self.page.get_by_role("tab", name="备注").click()
        self.box.fill(text)
        self.box.press("Enter")
        self.sees(text, "note")

    def transfer(self, name="退回队列", note=""):
        self.page.locator("#transfer").click()
        dialog = self.page.locator("#transferring")
        value = dialog.locator("option", has_text=name).get_attribute("value")
        dialog.locator("select").select_option(value)
        dialog.locator("textarea").fill(note)
        dialog.get_by_role("button", name="确定转接").click()
        dialog.wait_for(state="hidden")

    def close(self):
        self.wait_until_sent()
        self.page.locator("#close").click()
        self.page.get_by_role("button", name="结束会话").click()
        self.page.wait_for_selector("#chat", state="hidden")

    def lines(self, author):
        """What the server has of customer, assistant, agent or note, as a locator."""
        return self.page.locator(f"#lines .line.{author} .bubble")

    def said(self, author):
        return self.lines(author).all_inner_texts()

    def sees(self, text, author="customer"):
        expect(self.lines(author).filter(has_text=text).first).to_be_visible(timeout=PATIENCE_MS)

    def wait_until_sent(self):
        expect(self.page.locator("#unsent .line")).to_have_count(0, timeout=PATIENCE_MS)

    def wait_until_connected(self, is_connected=True, timeout=PATIENCE_MS):
        state = "hidden" if is_connected else "visible"
        self.page.wait_for_selector("#offline", state=state, timeout=timeout)
