"""The board of Toprench."""
