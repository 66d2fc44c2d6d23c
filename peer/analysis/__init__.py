"""Help with thinking: the Toprench notebook, exact counts, and reviews (docs/study.md)."""
