"""The game behind both the widget and the `play` page.

A front end sends an action, such as `{"do": "enter", "cell": [0, 2], "digit": 4}`, and draws the view that comes back.
It holds no rules and is never sent more than the player has asked to see.
"""

from .actions import BadActionError, perform
from .state import GameState
from .view import view

__all__ = ["BadActionError", "GameState", "perform", "view"]
