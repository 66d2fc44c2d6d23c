"""Looking back: past matches, their statistics, and records opened for replay."""
