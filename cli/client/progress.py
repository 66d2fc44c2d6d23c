"""How long work tells a front end how far it has come."""

from collections.abc import Callable

# It is given how much is done, and how much there is in all.
ShowProgress = Callable[[float, float], None]
