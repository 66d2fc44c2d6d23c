"""This file makes the folder a package, `toprench.vectors`, so that the wheel carries it."""
