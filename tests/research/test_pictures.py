"""Pictures and tables of positions. That they hold nothing secret is in tests/test_secrecy.py."""

from xml.etree import ElementTree

import pytest
from PIL import Image

import tilesleuth
from tests.helpers import every_setup, some_positions, viewers
from tilesleuth import TilesleuthError, davinci, read_record


def words_in(thing):
    """It also checks that every box is within the picture."""
    root = ElementTree.fromstring(thing._repr_svg_())
    for box in root.iterfind("{*}rect"):
        for start, size in ("x", "width"), ("y", "height"):
            assert 0 <= float(box.get(start)) <= float(root.get(size)) - float(box.get(size))
    return [text.text for text in root.iterfind("{*}text")]


@every_setup
def test_everything_has_a_picture(name, rules):
    for game in some_positions(name, rules, share=0.05):
        assert words_in(game) == words_in(read_record(game.record()))
        for seat in viewers(game):
            assert words_in(game.view(seat))
            assert len(str(game.view(seat)).splitlines()) < 20
        assert words_in(getattr(tilesleuth, name).odds(game.view(0)))


def test_a_view_shows_its_own_tiles_and_a_game_shows_all(tmp_path):
    game = davinci.Game(seed=1, first=0)
    assert (words_in(game).count("?"), words_in(game.view(0)).count("?")) == (0, 4)
    assert "draw B" in words_in(davinci.analyse(game.view(0), effort=1))
    picture = game.view(0).picture()
    for name in "a.svg", "a.png":
        picture.save(tmp_path / name)
    assert (tmp_path / "a.svg").read_text() == picture.svg()
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (3 * picture.width, 3 * picture.height)
    with pytest.raises(TilesleuthError, match="neither"):
        picture.save(tmp_path / "a.gif")
