"""A record's bots have the names that a table gives them."""

from tests.browser.languages import in_both_languages, lacks_english, words
from tests.browser.tables import OPENING
from tests.helpers import text

RECORD = 'names: ["민수", "master"]\n' + text("davinci", OPENING)


def choose(visitor, record):
    visitor.page.set_input_files(
        "[type=file]", {"name": "game.tiles", "mimeType": "text/plain", "buffer": record.encode()}
    )


@in_both_languages
def test_in_a_review_in_the_companion_and_in_a_fault(serve, visit, language):
    server, bot = serve(), words(language, "bot.hard")
    visitor = visit(f"{server.url}/review", locale=language)
    choose(visitor, f"first: P1\n{RECORD}P2 draws B6\n")
    visitor.sees(".warning", bot)
    choose(visitor, f"{RECORD}P1 resigns\n")
    visitor.sees(".nameplate", bot)
    lacks_english(visitor, language)

    visitor.page.goto(f"{server.url}/companion")
    choose(visitor, RECORD)
    visitor.sees(".nameplate", bot)
    visitor.sees(".nameplate", "민수")
    lacks_english(visitor, language)
    choose(visitor, f"# seats: person, person\n{RECORD}")
    visitor.sees(".nameplate", "master")
    visitor.forgive("422")
