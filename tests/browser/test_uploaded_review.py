"""An uploaded review stays with its tab."""

from playwright.sync_api import expect

from tests.browser.languages import in_both_languages, lacks_english
from tests.browser.tables import OPENING
from tests.helpers import text

RECORD = text("davinci", f"{OPENING}; P1 draws W4; P1 places 3; P1 guesses P2 1 0 hit; P1 stops; P2 resigns")


@in_both_languages
def test_it_outlasts_a_reload_and_going_back(serve, visit, language):
    visitor = visit(f"{serve().url}/review", locale=language)
    page = visitor.page
    page.set_input_files("[type=file]", {"name": "a", "mimeType": "text/plain", "buffer": RECORD.encode()})
    page.select_option("[name=viewer]", "P2")
    expect(page.locator(".own .badge")).to_have_text("2")
    visitor.do("next")
    page.wait_for_function("() => history.state.seat === 'P2' && history.state.at")
    prompt = page.inner_text(".prompt")

    page.reload()
    expect(page.locator(".prompt")).to_have_text(prompt)
    lacks_english(visitor, language)
    page.tap(".brand")
    page.go_back()
    expect(page.locator(".own .badge")).to_have_text("2")
    expect(page.locator(".prompt")).to_have_text(prompt)
