"""Choosing a game, its terms or a code, from the menu or at a table."""
