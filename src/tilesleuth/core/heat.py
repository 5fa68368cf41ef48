"""Probabilities in the terminal. Each is shaded, but can be read without colour too."""

from rich.text import Text

_SHADES = [(0.999999999, "bold black on green1"), (0.5, "black on green3"), (0.25, "bright_white on green4")]
_SHADES += [(0.1, "bright_white on dark_green"), (0.0, "")]


def percent(chance: float) -> str:
    """A chance above 0 as a whole percentage. It gives ``<1`` and ``>99`` where rounding would imply certainty."""
    rounded = round(100 * chance)
    return "<1" if rounded == 0 else ">99" if rounded == 100 and chance < 1 - 1e-12 else str(rounded)


def heat(chance: float) -> Text:
    if not chance:
        return Text(".".rjust(4), "dim")
    return Text(percent(chance).rjust(4), next(style for least, style in _SHADES if chance >= least))
