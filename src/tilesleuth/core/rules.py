"""Options and presets: how a game's rules are named, read, written and checked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from numbers import Integral
from typing import Any, ClassVar, Literal, Self, TypeAlias

from tilesleuth.core.errors import RulesError
from tilesleuth.core.faults import Fault, advice_on
from tilesleuth.core.text import fold, listing

GameName: TypeAlias = Literal["davinci", "code777"]
"""How records, commands and JSON name the games."""

MAX_RULES = 1000
"""The most characters in which rules may be written."""


@dataclass(frozen=True)
class Option:
    """One option: its values by the words that name them, with the standard one first."""

    values: Mapping[str, object]
    summary: str = ""
    """Stands for the list of values in messages, where that list is long."""

    @classmethod
    def of(cls, *values: str | int | bool) -> Self:
        """An option with these values. Booleans are written ``yes`` and ``no``, and the others as they print."""
        return cls({("yes" if v else "no") if isinstance(v, bool) else str(v): v for v in values})

    def word(self, value: object) -> str | None:
        """The word for a value, or ``None`` if the option has no such value."""
        return next((w for w, v in self.values.items() if v == value and type(v) is type(value)), None)

    def __str__(self) -> str:
        return self.summary or listing(self.values, "or")


@dataclass(frozen=True)
class Rules:
    """A game's options. A subclass has one field for each entry of `OPTIONS`."""

    GAME: ClassVar[GameName]
    TITLE: ClassVar[str]
    PLAYERS: ClassVar[range]
    OPTIONS: ClassVar[Mapping[str, Option]]
    PRESETS: ClassVar[Mapping[str, Mapping[str, Any]]]
    RESEARCH_PRESETS: ClassVar[frozenset[str]] = frozenset()
    """Those of `PRESETS` that are too small to be offered to players. Other rules are never spelled from them."""

    @classmethod
    def usual_presets(cls) -> list[str]:
        return [preset for preset in cls.PRESETS if preset not in cls.RESEARCH_PRESETS]

    @property
    def needs_format_2(self) -> bool:
        """Whether they use an option that format 1 of the records does not have."""
        return False

    def __post_init__(self) -> None:
        for name, option in self.OPTIONS.items():
            if option.word(value := getattr(self, name)) is None:
                allowed = option.summary or listing(map(repr, option.values.values()), "or")
                raise RulesError(f"option {name} cannot be {value!r}; use {allowed}")

    @classmethod
    def parse(cls, text: str | Self) -> Self:
        """Read a preset followed by overrides, such as ``"coda tie=free"``. Either may be left out."""
        if isinstance(text, cls):
            return text
        if not isinstance(text, str):
            raise RulesError(f"these are not rules for {cls.TITLE}: {text!r}")
        if len(text) > MAX_RULES:
            raise RulesError(Fault("rules_too_long", most=MAX_RULES))
        return cls._parse(text)

    @classmethod
    @lru_cache(maxsize=256)
    def _parse(cls, text: str) -> Self:
        parts = re.sub(r"\s*([=-])\s*", r"\1", fold(text)).split()
        preset = parts.pop(0) if parts and "=" not in parts[0] else "standard"
        if preset not in cls.PRESETS:
            raise RulesError(
                Fault("unknown_preset", game=cls.GAME, word=preset, advice=advice_on(preset, cls.PRESETS))
            )
        overrides: dict[str, object] = {}
        for part in parts:
            name, equals, word = part.partition("=")
            if not equals:
                raise RulesError(Fault("not_an_option", word=part))
            if name not in cls.OPTIONS:
                raise RulesError(
                    Fault("unknown_option", game=cls.GAME, word=name, advice=advice_on(name, cls.OPTIONS))
                )
            option = cls.OPTIONS[name]
            if word not in option.values:
                raise RulesError(cls._wrong_value(name, word))
            if overrides.setdefault(name, option.values[word]) != option.values[word]:
                raise RulesError(Fault("repeated_option", game=cls.GAME, option=name))
        return cls(**{**cls.PRESETS[preset], **overrides})

    @classmethod
    def _wrong_value(cls, name: str, word: str) -> Fault:
        option = cls.OPTIONS[name]
        if not option.summary:
            return Fault("option_word", game=cls.GAME, option=name, word=word, choices=list(option.values))
        numbers = [int(end) for value in option.values for end in value.split("-")]
        is_range = len(numbers) > len(option.values)
        return Fault(
            "option_range" if is_range else "option_amount",
            game=cls.GAME,
            option=name,
            word=word,
            low=min(numbers),
            high=max(numbers),
        )

    def options(self) -> dict[str, str]:
        """Every option, with its value as it is written."""
        return self._words.copy()

    def __str__(self) -> str:
        """The nearest preset and the differences from it."""
        return self._text

    @cached_property
    def _words(self) -> dict[str, str]:
        return {name: option.word(getattr(self, name)) or "" for name, option in self.OPTIONS.items()}

    @cached_property
    def _text(self) -> str:
        mine = self.options().items()
        spellings = []
        for preset in self.PRESETS:
            base = self.parse(preset).options()
            spellings.append([preset, *(f"{name}={word}" for name, word in mine if base[name] != word)])
        shortest = min(
            (one for one in spellings if one[0] not in self.RESEARCH_PRESETS or len(one) == 1), key=len
        )
        return " ".join(shortest)

    @classmethod
    def check_players(cls, players: object) -> None:
        if not isinstance(players, Integral) or int(players) not in cls.PLAYERS:
            given = players if type(players) is int else repr(players)
            raise RulesError(
                Fault("player_count", game=cls.GAME, low=cls.PLAYERS[0], high=cls.PLAYERS[-1], players=given)
            )

    def check_deal(self, players: int) -> None:
        """Refuse a number of players for whom these rules cannot deal a new game."""
        self.check_players(players)
