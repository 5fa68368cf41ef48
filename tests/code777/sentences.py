"""A reader of the English that says what an answer proves. It knows the words, and nothing of the solver."""

import re

ODD = {1, 3, 5, 7}


def numbers(rack):
    return sorted(tile.number for tile in rack)


def count(name, rack):
    """How many tiles go by a name such as "blue 7s", "brown tile" or "3s"."""
    if name == "7s of other colours":
        return count("7", rack) - count("blue 7", rack)
    words = set(re.sub(r"(\d)s$| tiles?$", r"\1", name).split())
    assert words <= {*"1234567", "green", "yellow", "black", "brown", "red", "pink", "blue"}, name
    return sum(words <= {str(tile.colour), str(tile.number)} for tile in rack)


def items(listing):
    return re.split(", | and ", listing)


def meets(claim, rack):
    """Whether a rack has "a pink 7", "no green 1, red 5 or green 6", "at most 2 red tiles" or "2 red tiles"."""
    start, amount, names = re.fullmatch(r"(at most|a|no|) ?(?:(\d) )?(.+)", claim).groups()
    held = sum(count(name, rack) for name in re.split(", | or ", names))
    if start in ("a", "no"):
        return bool(held) == (start == "a")
    return held <= int(amount) if start else held >= int(amount)


def lead(ahead, behind, rack):
    return count(ahead, rack) - count(behind, rack)


MEANINGS = {
    r"your rack adds up to (\d+) or more": lambda least, rack: sum(numbers(rack)) >= int(least),
    r"your rack adds up to (\d+) or less": lambda most, rack: sum(numbers(rack)) <= int(most),
    "you hold no number in two colours": lambda rack: len(set(rack)) == len(set(numbers(rack))),
    "you hold a 5, a 6 or a 7 in two colours": lambda rack: any(
        len({tile.colour for tile in rack if tile.number == number}) > 1 for number in (5, 6, 7)
    ),
    "at least two of your tiles share a colour": lambda rack: len({tile.colour for tile in rack}) < 3,
    "your tiles have three different colours": lambda rack: len({tile.colour for tile in rack}) == 3,
    "you hold both odd and even numbers": lambda rack: {n % 2 for n in numbers(rack)} == {0, 1},
    "your numbers are all even or all odd": lambda rack: len({n % 2 for n in numbers(rack)}) == 1,
    "no two of your tiles are identical": lambda rack: len(set(rack)) == 3,
    "at least two of your tiles are identical": lambda rack: len(set(rack)) < 3,
    "your three numbers are (not )?consecutive": lambda negated, rack: (
        ("".join(map(str, numbers(rack))) in "1234567") != bool(negated)
    ),
    "you hold only 2s, 4s and 6s": lambda rack: set(numbers(rack)) <= {2, 4, 6},
    "you hold a 1, a 3, a 5 or a 7": lambda rack: bool(set(numbers(rack)) & ODD),
    "you hold a 6 or a 7": lambda rack: bool(set(numbers(rack)) & {6, 7}),
    "you hold more (.+) than (.+)": lambda *sides: lead(*sides) > 0,
    "you hold at least as many (.+) as (.+)": lambda *sides: lead(*sides) >= 0,
    r"you hold as many (.+) as (.+) \(perhaps none\)": lambda *sides: lead(*sides) == 0,
    r"your (.+) outnumber your (.+) by exactly (\d)": lambda a, b, n, rack: lead(a, b, rack) == int(n),
    r"your (.+) outnumber your (.+) by at least (\d)": lambda a, b, n, rack: lead(a, b, rack) >= int(n),
    r"your (.+) outnumber your (.+) by at most (\d), if at all": lambda a, b, n, rack: (
        lead(a, b, rack) <= int(n)
    ),
    r"you hold exactly (\d) of the (?:colours|numbers|tiles) ([^(]+)(?: \(repeats count once\))?": (
        lambda n, names, rack: sum(count(name, rack) > 0 for name in items(names)) == int(n)
    ),
    r"your rack reaches exactly (\d) of these counts: (.+)": lambda n, claims, rack: (
        sum(meets(claim, rack) for claim in items(claims)) == int(n)
    ),
    "you hold ((?:a|no|at most) .+)": lambda claims, rack: all(
        meets(claim, rack) for claim in re.split("(?:,| and) (?=a |no |at most )", claims)
    ),
}


def form_of(clause):
    return next(form for form in MEANINGS if re.fullmatch(form, clause))


def racks_that_fit(clause, racks):
    """Those of some racks of which a clause is true."""
    form = form_of(clause)
    values = re.fullmatch(form, clause).groups()
    return {rack for rack in racks if MEANINGS[form](*values, rack)}
