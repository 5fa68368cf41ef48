"""Rebuild a seat's record from its observation, using only what docs/encoding.md says."""

import numpy as np

from tilesleuth.code777.cards import card
from tilesleuth.code777.tiles import CODES, RACKS, spell

VALUES = [*map(str, range(12)), "-"]


def _one(entries):
    (index,) = np.flatnonzero(entries)
    return int(index)


def davinci_lines(blocks, seat, rules):
    """All lines but those that say who took which opening tiles, which the rows and hands repeat."""
    players = len(blocks["first"])
    label = [f"P{(seat + place) % players + 1}" for place in range(players)]
    rows = [
        [
            ("BW"[_one(colour)], VALUES[_one(value)] if value.any() else "?", turn)
            for colour, value, turn in zip(
                *(blocks[b][place] for b in ("colour", "value", "drawn_on")), strict=True
            )
            if colour.any()
        ]
        for place in range(players)
    ]

    def as_drawn(place, tile):
        return tile[0] + (tile[1] if place == 0 else "?")

    lines = [
        f"{label[place]} holds {' '.join(as_drawn(place, tile) for tile in row if not tile[2])}"
        for place, row in enumerate(rows)
        if row
    ]
    now = int(blocks["turn"][0])
    for turn in range(1, now + 1):
        guesses = [guess for guess in blocks["guesses"].tolist() if guess[0] == turn]
        place = guesses[0][1] if guesses else _one(blocks["to_move"])
        row = [tile for tile in rows[place] if tile[2] <= turn]
        placing = [f"{label[place]} places {i + 1}" for i, tile in enumerate(row) if tile[2] == turn]
        lines += [f"{label[place]} draws {as_drawn(place, tile)}" for tile in row if tile[2] == turn]
        if turn == now and blocks["hand_colours"][place].any():
            colour = _one(blocks["hand_colours"][place])
            value = "?" if place else VALUES[_one(blocks["hand"][colour])]
            lines.append(f"{label[place]} draws {'BW'[colour]}{value}")
        lines += placing if rules.insert == "first" else []
        for _, _, target, index, value, hit, _ in guesses:
            lines.append(
                f"{label[place]} guesses {label[target]} {index + 1} {VALUES[value]} {'hit' if hit else 'miss'}"
            )
        if guesses and guesses[-1][5] and (turn < now or blocks["phase"][3]):
            lines.append(f"{label[place]} stops")
        lines += placing if rules.insert == "last" else []
        if guesses and (paid := guesses[-1][6]):
            lines.append(f"{label[place]} reveals {paid} {''.join(row[paid - 1][:2])}")
    return lines


def code777_lines(blocks, seat, rules):
    """All lines but the shuffles, which follow from the number of deals."""
    blocks = {name: block.tolist() for name, block in blocks.items()}
    players, calls = len(blocks["first"]), RACKS if rules.name == "colours" else CODES
    number = [(seat + place) % players + 1 for place in range(players)] + list(range(players + 1, 5))

    def gets(place, rack):
        return f"R{number[place]} gets {spell(RACKS[rack - 1] if place else None)}"

    lines = [gets(place, rack) for place, rack in enumerate([None, *blocks["opening"]])]
    marks, scores = [0] * players, [0] * players
    for index in range(min(blocks["cards_read"][0] + 1, 200)):
        reader = (_one(blocks["first"]) + index) % players
        if rules.tokens and (stake := blocks["stakes"][0][index]):
            right = blocks["stakes"][1][index]
            marks[reader] += 1 if right else -1
            lines.append(f"P{number[reader]} stakes {stake} {'right' if right else 'wrong'}")
        drawn, answer = blocks["cards"][index], blocks["answers"][index]
        if drawn and rules.answerer == "chosen":
            lines.append(f"P{number[reader]} draws Q{drawn}")
        if not answer:
            break
        verb = f"asks P{number[blocks['answerers'][index] - 1]}" if rules.answerer == "chosen" else "answers"
        lines.append(f"P{number[reader]} {verb} Q{drawn} {card(drawn, rules).answers[answer - 1]}")
        order = [(reader - step) % players for step in range(1, players + 1)]
        for place in sorted(order, key=lambda place: -marks[place]):
            if not (call := blocks["calls"][place][index]):
                continue
            won_on, rack, dummy, dummy_got = blocks["points"][place][scores[place]]
            line = f"P{number[place]} calls {spell(calls[call - 1])}"
            if won_on != index + 1:
                lines.append(f"{line} wrong")
            else:
                lines.append(f"{line} right" + (f" {spell(RACKS[rack - 1])}" if calls is CODES else ""))
                scores[place] += 1
                if scores[place] == rules.target:
                    break
            lines.append(gets(place, blocks["dealt"][place - 1][index]))
            if won_on == index + 1 and dummy:
                lines.append(gets(dummy, dummy_got))
    for place in np.flatnonzero(blocks["sealed"]):
        own = blocks["own_seal"][0]
        choice = "?" if place else "pass" if own > len(calls) else f"call {spell(calls[own - 1])}"
        lines.append(f"P{number[place]} seals {choice}")
    return lines
