"""A customer at the widget or the chat page, for Playwright tests against any server."""

from playwright.sync_api import expect

PATIENCE_MS = 30_000


class Widget:
    def __init__(self, page):
        self.page, self.root = page, page.locator("xiaoda-chat")
        page.set_default_timeout(PATIENCE_MS)
        self.launcher = self.root.locator(".launcher")
        self.badge = self.root.locator(".badge")
        self.banner = self.root.locator(".banner")
        self.box = self.root.get_by_role("textbox", name="输入消息")
        self.hint = self.root.get_by_role("alert")
        self.typing = self.root.locator(".typing")
        self.unsent = self.root.locator(".unsent")
        #: What the server has stored: not the greeting, nor what is still being sent.
        self.log = self.root.locator("[role=log]")
        self.bubbles = self.log.locator(".bubble")
        self.pictures = self.log.locator(".picture img")

    @classmethod
    def at_chat_page(cls, page, base_url):
        page.goto(f"{base_url}/chat")
        return cls(page)

    def open(self):
        self.launcher.click()
        return self

    def say(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def button(self, name):
        """The newest one of that name."""
        return self.root.get_by_role("button", name=name, exact=True).last

    def press(self, name):
        self.button(name).click()

    def attach(self, content, name="photo.png", kind="image/png"):
        file = {"name": name, "mimeType": kind, "buffer": content}
        self.root.locator("input[type=file]").set_input_files(file)

    def texts(self, author=None):
        """Oldest first. The author is customer, assistant or agent."""
        return self.log.locator(f".{author or 'row'} .bubble").all_text_contents()

    def wait_for(self, text):
        expect(self.bubbles.filter(has_text=text).last).to_be_attached(timeout=PATIENCE_MS)

    def wait_for_all(self, texts):
        expect(self.bubbles).to_have_text(texts, timeout=PATIENCE_MS)

    def wait_for_banner(self, text):
        expect(self.banner).to_contain_text(text, timeout=PATIENCE_MS)

    def wait_until_sent(self):
        expect(self.unsent).to_have_count(0, timeout=PATIENCE_MS)
