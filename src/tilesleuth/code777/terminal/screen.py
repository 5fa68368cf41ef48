"""Code 777 in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tilesleuth.code777.cards import answer_text, card
from tilesleuth.code777.events import (
    Aborted,
    Answered,
    Called,
    Dealt,
    Drew,
    Event,
    LimitReached,
    Resigned,
    Shuffled,
    Staked,
)
from tilesleuth.code777.moves import PASS, Move
from tilesleuth.code777.notation import parse_move, parse_tiles
from tilesleuth.code777.solver.clues import rack_start
from tilesleuth.code777.terminal.heatmap import heatmap
from tilesleuth.code777.terminal.words import rules_text
from tilesleuth.code777.tiles import NUMBERS, SUPPLY, Colour, Rack, Tile, rack_name, spell
from tilesleuth.code777.view import Phase, View
from tilesleuth.core import screen
from tilesleuth.core.errors import NotationError
from tilesleuth.core.text import is_number, listing, plural, quote, words

_SHAPES = dict(zip(Colour, "●▲★■⬢✚◆", strict=True))
_STYLES = {
    Colour.GREEN: "bright_white on dark_green",
    Colour.YELLOW: "black on bright_yellow",
    Colour.BLACK: "bright_white on grey19",
    Colour.BROWN: "bright_white on orange4",
    Colour.RED: "bright_white on red3",
    Colour.PINK: "black on pink1",
    Colour.BLUE: "bright_white on blue3",
}
_VERBS = {"c": "call", "p": "pass", "r": "refresh", "a": "ask", "s": "stake"}
_MARKS = {"x": "x", "o": "o", "clear": ""}
_SHORT = {
    Phase.CALL: ("call", ""),
    Phase.STAKE: ("stake", ""),
    Phase.ASK: ("ask", "p"),
    Phase.REFRESH: ("refresh", "r"),
}


def _tile(tile: Tile) -> Text:
    return Text(f" {_SHAPES[tile.colour]} {tile.colour} {tile.number} ", _STYLES[tile.colour])


def _rack(rack: Rack | None) -> list[Text]:
    return [_tile(tile) for tile in rack] if rack else [Text(" ? ", "reverse")] * 3


class Screen(screen.Screen[View, Move]):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(names)
        self._marks: dict[Tile, str] = {}
        self._marked_rack = -1

    def table(self, view: View, width: int) -> RenderableType:
        racks = Table.grid(padding=(0, 1))
        for index, rack in enumerate(view.racks):
            racks.add_row(Text(self._owner(index, view), "bold"), *_rack(rack), self._standing(index, view))
        out = "; ".join(map(spell, view.out)) or "nothing"
        parts: list[RenderableType] = [racks, Text(f"Pile: {view.pile}. Out of play: {out}.")]
        if isinstance(view.seat, int) and not view.over:
            parts += [
                Text("Notepad (# in sight, . unseen, x and o your marks)", "dim"),
                self._notepad(view, width),
            ]
        return Group(*parts)

    def _owner(self, rack: int, view: View) -> str:
        if rack >= view.players:
            return f"R{rack + 1} dummy"
        return self.name(rack) + (", you" if rack == view.seat else "")

    def _standing(self, rack: int, view: View) -> str:
        if rack >= view.players:
            return ""
        parts = [f"{view.scores[rack]}/{plural(view.rules.target, 'point')}"]
        if view.rules.tokens:
            parts += [plural(view.tokens[rack], "token"), plural(view.marks[rack], "mark")]
        return ", ".join([*parts, "resigned"] if rack in view.resigned else parts)

    def _notepad(self, view: View, width: int) -> RenderableType:
        unseen, marks = view.unseen_tiles(), self._marks_on(view)
        cells = []
        for tile, supply in SUPPLY.items():
            seen = Text("#" * (supply - unseen[tile]), "dim")
            cells.append((_tile(tile), seen + Text((marks.get(tile) or ".") * unseen[tile], "bold")))
        pad, across = Table.grid(padding=(0, 1)), max(1, min(4, width // 18))
        for start in range(0, len(cells), across):
            pad.add_row(*(text for cell in cells[start : start + across] for text in cell))
        return pad

    def _marks_on(self, view: View) -> dict[Tile, str]:
        """The person's notepad marks for their present rack. A new rack clears them."""
        if (start := rack_start(view)) != self._marked_rack:
            self._marks, self._marked_rack = {}, start
        return self._marks

    def take_note(self, text: str, view: View) -> bool:
        verb, *rest = words(text) or [""]
        if verb not in _MARKS:
            return False
        if not rest and verb != "clear":
            raise NotationError(f"say what to mark, like '{verb} 5' or '{verb} blue7'")
        tiles = [tile for word in rest for tile in self._named(word)] if rest else list(SUPPLY)
        self._marks_on(view).update(dict.fromkeys(tiles, _MARKS[verb]))
        return True

    @staticmethod
    def _named(word: str) -> list[Tile]:
        if is_number(word) and int(word) not in NUMBERS:
            raise NotationError(f"the numbers are 1 to 7, not {quote(word)}")
        return [tile for tile in SUPPLY if word in (str(tile.number), tile.colour)] or parse_tiles([word])

    def odds(self, view: View, why: bool) -> RenderableType:
        return heatmap(view, why)

    def log(self, view: View) -> list[str]:
        return [sentence for event in view.events for sentence in self._sentences(event, view)]

    def _sentences(self, event: Event, view: View) -> Iterator[str]:
        me = view.seat
        match event:
            case Dealt(rack, tiles, dummy):
                gets = f"Dummy R{rack + 1} gets" if dummy else self.does(rack, me, "get")
                yield f"{gets} {rack_name(tiles) if tiles else 'three hidden tiles'}."
            case Resigned() | Aborted() | LimitReached():
                yield self.ending(event, me)
            case Shuffled():
                yield "The tiles out of play are shuffled back into the pile."
            case Staked(seat, number, right):
                yield f"{self.does(seat, me, 'stake')} a token on holding a {number}: {'right' if right else 'wrong'}."
            case Drew(seat, number):
                yield f'{self.does(seat, me, "draw")} card {number}: "{card(number, view.rules).question}"'
            case Answered(seat, answerer, number, answer):
                question = card(number, view.rules)
                said = answer_text(question, answer)
                if answerer == seat:
                    yield f'{self.does(seat, me, "read")} card {number}: "{question.question}" Answer: {said}.'
                else:
                    yield f"{self.does(answerer, me, 'answer')} card {number}: {said}."
            case Called(seat, call, right, tiles):
                named = rack_name(call.rack) if call.rack else spell(call.code)
                shown = f" It was {rack_name(tiles)}." if tiles and not call.rack else ""
                yield f"{self.does(seat, me, 'call')} {named}: {'right!' if right else 'wrong.'}{shown}"

    def question(self, view: View) -> str:
        choices = listing((str(move).split()[-1].lower() for move in view.legal_moves if move != PASS), "or")
        match view.phase:
            case Phase.STAKE:
                return f"Stake a token on your rack holding a number? ({choices}; Enter passes)"
            case Phase.ASK:
                return f"Who shall answer? ({choices})"
            case Phase.REFRESH:
                return f"Which dummy gets new tiles? ({choices})"
        example = "357" if view.rules.name == "numbers" else "black3 red5 blue7"
        return f"Call your code, like '{example}', or press Enter to pass."

    def read_move(self, text: str, view: View) -> Move:
        parts = words(text)
        if not parts and len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if not parts and PASS in view.legal_moves[-1:]:
            return PASS
        if not parts:
            raise NotationError("there is a choice to make")
        verb, prefix = _SHORT[view.phase]
        if (typed := _VERBS.get(parts[0], parts[0])) in _VERBS.values():
            verb, parts = typed, parts[1:]
        elif parts[0].isalpha() and parts[0] not in (*Colour, *self.roster.names):
            return parse_move(text, self.roster)  # which names the likely typo
        if len(parts) == 1 and is_number(parts[0]):
            parts[0] = prefix + parts[0]
        return parse_move(" ".join([verb, *parts]), self.roster)

    def help(self) -> list[tuple[str, str]]:
        return [
            ("357", "call your code (in full: call 3 5 7, or call black3 red5 blue7)"),
            ("Enter, p", "make no call, or no stake (pass)"),
            ("5, p3, r4", "stake on a 5, ask P3, refresh R4, whichever is asked"),
            ("x 5 blue pink6", "notepad: cross out the 5s, the blues and the pink 6s"),
            ("o yellow7", "notepad: ring the yellow 7s"),
            ("clear 5, clear", "notepad: wipe those marks, or all"),
        ]

    def rules(self, view: View) -> list[str]:
        return rules_text(view.rules)
