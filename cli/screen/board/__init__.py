"""The boards: `board.Board`, its two implementations, and the views that both use."""
