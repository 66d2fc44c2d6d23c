"""Sitting at a table from one match to the next: its state, its orders and its score."""
