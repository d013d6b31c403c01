"""The game master's engine for play-by-post nation games. Only these names are public."""

from turnwright.books.sheet import Line, Post
from turnwright.engine.errors import TurnwrightError
from turnwright.engine.turn import Question
from turnwright.game import Game

__all__ = ["Game", "Line", "Post", "Question", "TurnwrightError"]
