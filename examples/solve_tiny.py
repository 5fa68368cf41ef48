"""Solve the preset ``tiny`` with OpenSpiel's CFR+, and find the best response to each built-in bot.

python examples/solve_tiny.py
python examples/solve_tiny.py --honest    # the first player may not bluff
"""

import argparse
from collections.abc import Iterator

import pyspiel

from tilesleuth import davinci, read_record
from tilesleuth.envs.openspiel import bot_policy


def honest_actions(state: pyspiel.State) -> list[int]:
    """The legal actions, without the guesses that name one of the player's own hidden tiles."""
    view = read_record(state.information_state_string()).view()
    own = {(slot.colour, slot.value) for slot in view.rows[view.seat] if not slot.face_up}
    own |= set(view.hands[view.seat])
    bluffs = {
        str(move)
        for move in view.legal_moves
        if isinstance(move, davinci.Guess) and (view.rows[move.target][move.index].colour, move.value) in own
    }
    return [action for action in state.legal_actions() if state.action_to_string(action) not in bluffs]


class Tree:
    """A two-player game in which P1 starts, copied into OpenSpiel's C++, where a walk is far faster."""

    def __init__(self, rules: str, is_first_honest: bool = False) -> None:
        self.is_first_honest = is_first_honest
        self.game = pyspiel.load_game("tilesleuth_davinci", {"rules": rules})
        root = self.game.new_initial_state()
        root.apply_action(root.legal_actions()[0])  # The first chance node says who starts.
        self.numbers: list[dict[str, int]] = [{}, {}]  # of each seat's information states
        self.states: dict[tuple[int, int], pyspiel.State] = {}  # one for each seat and number
        self.size = 0
        self.copy = pyspiel.load_efg_game("\n".join(['EFG 2 R "" { "P1" "P2" } ""', *self._lines(root)]))
        self.in_copy = dict(self._decisions(self.copy.new_initial_state()))

    def _lines(self, state: pyspiel.State) -> Iterator[str]:
        """The tree in Gambit's format. An action is named by its number."""
        self.size += 1
        actions = (
            honest_actions(state)
            if self.is_first_honest and state.current_player() == 0
            else state.legal_actions()
        )
        if state.is_terminal():
            yield 't "" {} "" {{ {} {} }}'.format(self.size, *state.returns())
        elif state.is_chance_node():
            outcomes = " ".join(f'"{action}" {chance!r}' for action, chance in state.chance_outcomes())
            yield f'c "" {self.size} "" {{ {outcomes} }} 0'
        else:
            seat = state.current_player()
            number = self.numbers[seat].setdefault(
                state.information_state_string(), len(self.numbers[seat]) + 1
            )
            self.states.setdefault((seat, number), state)
            names = " ".join(f'"{action}"' for action in actions)
            yield f'p "" {seat + 1} {number} "" {{ {names} }} 0'
        for action in actions:
            yield from self._lines(state.child(action))

    def _decisions(self, state: pyspiel.State) -> Iterator[tuple[str, dict[int, int]]]:
        """The copy's information states, each with its own numbers for the game's actions."""
        if state.is_player_node():
            yield (
                state.information_state_string(),
                {int(state.action_to_string(own)): own for own in state.legal_actions()},
            )
        for action in state.legal_actions():
            yield from self._decisions(state.child(action))

    def best_responses(self, policy: pyspiel.Policy) -> list[float]:
        """How often the best response to a policy wins, when it starts and when it does not."""
        return [(pyspiel.TabularBestResponse(self.copy, seat, policy).value("") + 1) / 2 for seat in (0, 1)]

    def solve(self, iterations: int) -> tuple[float, float]:
        """Bounds on how often the first player wins when both play perfectly."""
        solver = pyspiel.CFRPlusSolver(self.copy)
        for _ in range(iterations):
            solver.evaluate_and_update_policy()
        first, second = self.best_responses(solver.average_policy())
        return 1 - second, first

    def policy_of(self, level: str) -> pyspiel.Policy:
        policy, table = bot_policy(self.game, davinci.bot(level, 0)), {}
        for name, actions in self.in_copy.items():
            seat, _, number, _ = name.split("-")
            chances = policy.action_probabilities(self.states[int(seat), int(number)])
            table[name] = [(own, chances[action]) for action, own in actions.items()]
        return pyspiel.TabularPolicy(table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Solve a small game of Da Vinci Code.")
    parser.add_argument("--rules", default="tiny")
    parser.add_argument("--iterations", type=int, default=200)
    parser.add_argument(
        "--honest", action="store_true", help="The first player may not bluff. No bots are tried."
    )
    parser.add_argument("--bots", nargs="*", default=["random", "novice", "baseline", "expert", "master"])
    arguments = parser.parse_args()
    tree = Tree(arguments.rules, arguments.honest)
    print(f"{tree.size:,} nodes and {len(tree.states):,} information states", flush=True)
    print(
        "The first player wins between {:.2%} and {:.2%}.".format(*tree.solve(arguments.iterations)),
        flush=True,
    )
    for level in [] if arguments.honest else arguments.bots:
        first, second = tree.best_responses(tree.policy_of(level))
        print(
            f"The best response to {level} wins {(first + second) / 2:.2%}: {first:.2%} as P1, {second:.2%} as P2.",
            flush=True,
        )
