"""Help with thinking: the Toprench notebook, exact counts, and reviews."""

from typing import TYPE_CHECKING

from toprench.peer.lazy import on_first_use

if TYPE_CHECKING:
    from toprench.peer.analysis.advice import Merit, merits
    from toprench.peer.analysis.guesses import (
        ALL_ORDERS,
        Grade,
        Performance,
        ReviewedGuess,
        contradicted,
        orders_left,
        performances,
        review_guesses,
    )
    from toprench.peer.analysis.marks import SUFFIX, MarksFile
    from toprench.peer.analysis.moves import Played, better_move, can_judge
    from toprench.peer.analysis.notebook import Jotting, Mark, Notebook
    from toprench.peer.analysis.race import GoldStanding, gold_standing
    from toprench.peer.analysis.reading import Study, can_review, read_study
    from toprench.peer.analysis.saved_series import series_by_match
    from toprench.peer.analysis.statistics import Solve, solves
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "advice": ("Merit", "merits"),
            "guesses": (
                "ALL_ORDERS",
                "Grade",
                "Performance",
                "ReviewedGuess",
                "contradicted",
                "orders_left",
                "performances",
                "review_guesses",
            ),
            "marks": ("MarksFile", "SUFFIX"),
            "moves": ("Played", "better_move", "can_judge"),
            "notebook": ("Jotting", "Mark", "Notebook"),
            "race": ("GoldStanding", "gold_standing"),
            "reading": ("Study", "can_review", "read_study"),
            "saved_series": ("series_by_match",),
            "statistics": ("Solve", "solves"),
        },
    )

# What a front end may use.
__all__ = [
    "ALL_ORDERS",
    "SUFFIX",
    "GoldStanding",
    "Grade",
    "Jotting",
    "Mark",
    "MarksFile",
    "Merit",
    "Notebook",
    "Performance",
    "Played",
    "ReviewedGuess",
    "Solve",
    "Study",
    "better_move",
    "can_judge",
    "can_review",
    "contradicted",
    "gold_standing",
    "merits",
    "orders_left",
    "performances",
    "read_study",
    "review_guesses",
    "series_by_match",
    "solves",
]
