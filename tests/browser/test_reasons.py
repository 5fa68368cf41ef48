"""What the coach and the worked solutions say, and the tiles that they light."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.languages import in_both_languages, lacks_english, words
from tests.browser.tables import code777_table, davinci_table, sit_down
from tests.code777.answers import some_answers
from tests.helpers import text
from tilesleuth import read_record
from tilesleuth.code777.solver.inferences import infer
from tilesleuth.code777.wire.inferences import inference_json
from tilesleuth.study.puzzles import make_puzzle

SAY_CONCLUSIONS = """async ([language, answers]) => {
    const module = (name) => import(new URL(name, document.querySelector("script[type=module]").src));
    await (await module("i18n.js")).setLanguage(language);
    const { conclusion } = await module("games/code777/reasons.js");
    return answers.map(([inference, card]) => conclusion(inference, { card }));
}"""


def expect_lit(page, *spots):
    expect(page.locator(".board [data-named]")).to_have_count(len(spots))
    for spot in spots:
        expect(page.locator(f".board [data-named][data-spot='{spot}']")).to_be_attached()


def as_in_the_terminal(line):
    """Without what the page and the terminal write differently: names, spaces and the last comma of a list."""
    line = re.sub(", (and|or) ", r" \1 ", line)
    return (
        re.sub(r"Player (\d)", r"P\1", re.sub("[\u2068\u2069]", "", line))
        .replace("’", "'")
        .replace("\xa0", " ")
    )


@pytest.mark.slow
def test_the_page_draws_the_conclusions_that_are_checked_as_proofs(serve, visit):
    page = visit(serve().url).page
    answers = [(inference_json(infer(e, racks, 0, rules)), e.card) for e, racks, rules in some_answers(20)]
    english = [inference["text"] for inference, _ in answers]
    said = page.evaluate(SAY_CONCLUSIONS, ["en", answers])
    assert [clause.replace(", and ", " and ") for clause in said] == english
    for language in "ko", "ja", "zh":
        said = page.evaluate(SAY_CONCLUSIONS, [language, answers])
        assert not re.search("[A-Za-z{}]", "".join(said))
        assert len(set(zip(said, english, strict=True))) == len(set(said)), "one clause has two meanings"


@pytest.mark.parametrize(("game", "seed"), [("davinci", 48), ("code777", 4242)])
def test_the_page_shows_the_solution_that_is_checked_as_a_proof(serve, visit, game, seed):
    visitor = visit(f"{serve().url}/puzzle/{game}/hard/{seed}")
    visitor.do("solution")
    stages = make_puzzle(game, "hard", seed).solution()
    expect(visitor.page.locator(".solution .reason")).to_have_count(len(stages))
    for stage, shown in zip(
        stages, visitor.page.locator(".solution .reason").all_text_contents(), strict=True
    ):
        shown = as_in_the_terminal(shown)
        for line in stage.lines:
            if re.match(
                r"So |Suppose |\s*P\d's tile |The (black|white|pool) |Those racks hold \d of the \w+ tiles",
                line,
            ):
                assert as_in_the_terminal(line).strip() in shown


@pytest.mark.slow
@in_both_languages
def test_a_code777_hint_says_what_an_answer_proves(serve, visit, language):
    visitor = visit(f"{serve().url}/puzzle/code777/hard/4242", locale=language)
    page = visitor.page
    for _ in range(4):
        visitor.do("hint")
    more = {"en": "more yellow tiles than green tiles", "ko": "노랑 타일이 초록 타일보다 많습니다"}
    visitor.sees(".solution .result", more[language])
    visitor.do("solution")
    last = page.locator(".solution .reason").last
    expect(last).to_contain_text(re.compile(r"2\s3\s6.+3\s6\s7"))
    expect(last.locator(".struck .rack")).to_have_count(2)
    lacks_english(visitor, language)
    visitor.audit()


@pytest.mark.slow
@in_both_languages
def test_the_code777_coach_says_what_an_answer_proves(tmp_path, serve, visit, language):
    lines = (
        "R1 gets green1 brown4 blue7; R2 gets yellow2 black3 red5; R3 gets brown4 red5 green6; "
        "R4 gets pink6 blue7 yellow7; P2 answers Q17 equal"
    )
    code777_table(tmp_path, read_record(text("code777", lines, 4)).resume(), people=1)
    player = sit_down(visit, serve(), locale=language)
    page, proof = (
        player.page,
        {"en": "as many brown tiles as blue tiles", "ko": "갈색 타일과 파랑 타일의 수가 같습니다"}[language],
    )
    player.do("coach")
    player.sees(".findings summary", proof)
    page.click(".findings summary")
    expect(page.locator(".findings .shared-rack").first).to_be_visible()
    page.get_by_text(words(language, "c7.odds.out"), exact=True).click()
    page.get_by_role("button", name="4 4 4: 0%").click()
    player.sees(".odds .reason[role=status]", proof)
    lacks_english(player, language)
    player.audit()
    player.enter_call("call 4 4 4")
    player.sees("#prompt", proof)


@pytest.mark.slow
@in_both_languages
def test_a_davinci_solution_lights_the_tiles_that_a_line_names(serve, visit, language):
    visitor = visit(f"{serve().url}/puzzle/davinci/medium/20261225", locale=language)
    page = visitor.page
    visitor.do("solution")
    line = page.locator(".solution .line:has(.row-picture)").first
    expect(line).to_contain_text(
        {"en": re.compile("tiles 4, 5,? and 6, which are at most"), "ko": "아무리 커도"}[language]
    )
    expect(line.locator("[data-named]")).to_have_text(["≤5", "≤6", "≤7"])
    expect_lit(page, "P2 4", "P2 5", "P2 6")
    page.locator(".solution .line").first.click()
    expect_lit(page, "P2 3")
    lacks_english(visitor, language)
    visitor.audit()
    visitor.pause()
    line.click()
    expect_lit(page, "P2 4", "P2 5", "P2 6")


@pytest.mark.slow
@in_both_languages
def test_the_davinci_coach_lights_the_tiles_and_says_where_a_joker_may_be(tmp_path, serve, visit, language):
    lines = "P1 holds B5 W6 B7 W10; P2 holds B0 B2 B4 W11; P1 draws W4; P1 places 1"
    davinci_table(tmp_path, lines, "opening_jokers=yes", people=1)
    player = sit_down(visit, serve(), locale=language)
    page = player.page
    player.do("coach")
    page.locator(".odds .heat-row").nth(2).get_by_role("button", name="0: 0%", exact=True).click()
    joker = {"en": "even with a joker as", "ko": "2번째 타일이 조커라고 해도"}[language]
    player.sees(".odds .reason", joker)
    expect_lit(page, "P2 1", "P2 2")
    lacks_english(player, language)
    player.do("coach")
    expect_lit(page)
    player.do("coach")
    page.wait_for_selector(".odds")
    page.click("[data-draft='guess P2 3']")
    page.click("[data-move='guess P2 3 0']")
    player.sees("#prompt", joker)
    expect_lit(page, "P2 1", "P2 2")
