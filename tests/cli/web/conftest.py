import pytest

from tests.browser import LAN_ADDRESS, PHONE, chromium


@pytest.fixture(scope="module")
def browser():
    """One Chromium for a module. Its tests are thorough, and cannot be async."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_tab(browser):
    """Opens an address in a new phone, or in the `context` of another tab.

    The origin is not a secure one, as on a LAN. Any error in a script, and any breach of the
    content security policy, fails the test.
    """
    contexts, errors = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_tab(url, context=None, **options):
        if context is None:
            context = browser.new_context(**{**PHONE, "locale": "en-GB", **options})
            contexts.append(context)
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(error.stack or error.message))
        tab.on("console", note_breach)
        tab.goto(url.replace("127.0.0.1", LAN_ADDRESS))
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert not errors
