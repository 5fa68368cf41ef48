"""Da Vinci Code in the terminal."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.console import Group, RenderableType
from rich.text import Text

from tilesleuth.core import screen
from tilesleuth.core.errors import NotationError
from tilesleuth.core.seats import label
from tilesleuth.core.text import is_number, listing, words
from tilesleuth.davinci.events import (
    Aborted,
    Drew,
    Event,
    Guessed,
    Held,
    LimitReached,
    Placed,
    Resigned,
    Revealed,
    Stopped,
    Took,
    Tried,
)
from tilesleuth.davinci.moves import Arrange, Move, Place, Take
from tilesleuth.davinci.notation import COLOURS, parse_move
from tilesleuth.davinci.terminal.heatmap import heatmap
from tilesleuth.davinci.terminal.words import rules_text
from tilesleuth.davinci.tiles import JOKER, Slot, Tile, tile_name, value_text
from tilesleuth.davinci.view import Phase, View

CELL = 6
_STYLES = {  # by colour, and by whether it is face up
    (0, False): "bold bright_white on grey23",
    (1, False): "bold black on bright_white",
    (0, True): "bright_yellow on grey11",
    (1, True): "dark_red on grey74",
}
_VERBS = {"d": "draw", "p": "place", "g": "guess", "s": "stop", "r": "reveal", "t": "take", "a": "arrange"}


def _tile(slot: Slot) -> Text:
    face = f"{slot.colour.letter}{value_text(slot.value):>2}"
    return Text(f" {face}*" if slot.face_up else f"[{face}]", _STYLES[slot.colour, slot.face_up])


class Screen(screen.Screen[View, Move]):
    def table(self, view: View, width: int) -> RenderableType:
        own = view.seat if isinstance(view.seat, int) else view.players - 1
        lines: list[Text] = []
        for step in range(1, view.players + 1):
            lines += self._row(view, (own + step) % view.players, max(1, (width - 2) // CELL))
        black, white = view.pool
        pool = f"Pool: {black} black, {white} white." if black or white else "The pool is empty."
        lines.append(Text.assemble(pool, ("  Low to high; * face up, ^ newest, x missed.", "dim")))
        return Group(*lines)

    def _row(self, view: View, seat: int, per_line: int) -> Iterator[Text]:
        row = view.rows[seat]
        title = Text(self.name(seat) + (", you" if seat == view.seat else ""), "bold")
        if view.is_out(seat):
            title.append("  resigned" if seat in view.resigned else "  out", "not bold red")
        elif row:
            title.append(f"  {sum(not slot.face_up for slot in row)} hidden", "not bold dim")
        if view.hands[seat]:
            title.append("  in hand: ", "not bold")
            title.append(Text(" ").join(_tile(Slot(*tile)) for tile in view.hands[seat]))
        yield title
        newest = max((slot.turn for slot in row), default=0) or None
        for start in range(0, len(row), per_line):
            part = row[start : start + per_line]
            yield Text("  ") + Text(" ").join(map(_tile, part))
            marks = (f"{start + i + 1:>3}{'^' if slot.turn == newest else ''}" for i, slot in enumerate(part))
            yield Text("  " + "".join(mark.ljust(CELL) for mark in marks).rstrip(), "cyan")
            for misses in zip_longest(*(() if slot.face_up else slot.misses for slot in part)):
                cells = ("" if value is None else f" x{value_text(value)}" for value in misses)
                yield Text("  " + "".join(cell.ljust(CELL) for cell in cells).rstrip(), "red")

    def odds(self, view: View, why: bool) -> RenderableType:
        return heatmap(view, why)

    def log(self, view: View) -> list[str]:
        sentences: list[str] = []
        hidden = [0] * view.players
        for event in view.events:
            sentences += self._sentences(event, view)
            if isinstance(event, Held):
                hidden[event.seat] = sum(not slot.face_up for slot in event.row)
            elif isinstance(event, Placed):
                hidden[event.seat] += 1
            elif isinstance(event, Revealed) or (isinstance(event, Guessed) and event.hit):
                owner = event.target if isinstance(event, Guessed) else event.seat
                hidden[owner] -= 1
                if not hidden[owner]:
                    sentences.append("You are out." if owner == view.seat else f"{self.name(owner)} is out.")
        return sentences

    def _sentences(self, event: Event, view: View) -> Iterator[str]:
        if isinstance(event, Aborted | LimitReached):
            yield self.ending(event, view.seat)
            return

        def does(verb: str) -> str:
            return self.does(event.seat, view.seat, verb)

        match event:
            case Resigned(row=row, hand=hand):
                yield self.ending(event, view.seat)
                places = (("in the row", row), ("in hand", hand))
                if shown := [f"{' '.join(map(str, tiles))} {where}" for where, tiles in places if tiles]:
                    yield f"{does('show')} {listing(shown)}."
            case Took(_, tiles):
                blacks = sum(tile.colour == 0 for tile in tiles)
                yield f"{does('take')} {blacks} black and {len(tiles) - blacks} white."
            case Tried(owner, index, values):
                tried = listing(("a joker" if value == JOKER else value for value in values), "or")
                yield f"Earlier misses show that {self.whose(owner, view.seat)} tile {index + 1} is not {tried}."
            case Drew(_, tile):
                yield f"{does('draw')} {tile_name(tile)}."
            case Placed(_, index):
                yield f"{does('place')} it in position {index + 1}."
            case Guessed(_, target, index, value, hit):
                named = "a joker" if value == JOKER else value
                tile_at = f"{self.whose(target, view.seat)} tile {index + 1}"
                yield f"{does('guess')} that {tile_at} is {named}: {'a hit!' if hit else 'a miss.'}"
            case Stopped():
                yield f"{does('stop')}."
            case Revealed(_, index, tile):
                yield f"{does('reveal')} tile {index + 1}, {tile_name(tile)}."

    def question(self, view: View) -> str:
        moves = view.legal_moves
        match view.phase:
            case Phase.TAKE:
                counts = listing((move.blacks for move in moves if isinstance(move, Take)), "or")
                return f"How many of your opening tiles shall be black? ({counts})"
            case Phase.ARRANGE:
                rows = (" ".join(map(str, move.tiles)) for move in moves if isinstance(move, Arrange))
                choices = "".join(f"\n  {number}: {row}" for number, row in enumerate(rows, 1))
                return f"Arrange your row. Type the tiles in order, or a number:{choices}"
            case Phase.DRAW if view.rules.draw == "blind":
                return "Draw a tile. (Enter)"
            case Phase.DRAW:
                colours = [letter for letter, left in zip("bw", view.pool, strict=True) if left]
                return f"Draw which colour? ({listing(colours, 'or')})"
            case Phase.PLACE:
                spots = listing((move.index + 1 for move in moves if isinstance(move, Place)), "or")
                enter = "; Enter will do" if len(moves) == 1 else ""
                return f"Place {tile_name(self._drawn(view))}. Which position will it have? ({spots}{enter})"
            case Phase.REVEAL:
                return "Which of your hidden tiles do you turn face up? (its position)"
        owner, index, _ = next(view.unknown())
        example = f"{index + 1} {view.rules.numbers[1] // 2}"
        if len(self._targets(view)) > 1:
            how = f"player, position, then value, like '{label(owner).lower()} {example}'"
        else:
            how = f"position, then value, like '{example}'"
        return f"Guess again or stop: {how}, or 's'." if str(moves[-1]) == "stop" else f"Guess: {how}."

    @staticmethod
    def _drawn(view: View) -> Tile:
        return view.hands[view.waiting[0]][0]

    @staticmethod
    def _targets(view: View) -> list[int]:
        return sorted({owner for owner, _, _ in view.unknown()})

    def read_move(self, text: str, view: View) -> Move:
        parts = words(text)
        if not parts and len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if not parts:
            raise NotationError("there is a choice to make")
        verb = _VERBS.get(parts[0], parts[0])
        if verb in _VERBS.values():
            parts = parts[1:]
        elif (
            verb.isalpha() and verb not in (*COLOURS, *self.roster.names) and view.phase is not Phase.ARRANGE
        ):
            return parse_move(text, self.roster)  # which names the likely typo
        else:
            verb = view.phase.value
        if verb == "guess" and len(parts) == 2 and len(targets := self._targets(view)) == 1:
            parts.insert(0, label(targets[0]))
        elif verb == "guess" and len(parts) == 3 and is_number(parts[0]):
            parts[0] = f"p{parts[0]}"
        elif verb == "arrange" and len(parts) == 1 and is_number(parts[0]):
            if not 1 <= int(parts[0]) <= len(view.legal_moves) or view.phase is not Phase.ARRANGE:
                raise NotationError(f"there is no arrangement {parts[0]}")
            return view.legal_moves[int(parts[0]) - 1]
        return parse_move(" ".join([verb, *parts]), self.roster)

    def help(self) -> list[tuple[str, str]]:
        return [
            ("b, w", "draw a black or a white tile (in full: draw B)"),
            ("3", "place or reveal at position 3 (place 3, reveal 3)"),
            ("p2 1 5", "guess that P2's tile 1 is a 5 (guess P2 1 5)"),
            ("1 5", "the same, when one opponent is left"),
            ("p2 1 j", "guess a joker (guess P2 1 -)"),
            ("s", "stop after a hit (stop)"),
            ("Enter", "make the only move there is"),
        ]

    def rules(self, view: View) -> list[str]:
        return rules_text(view.rules)
