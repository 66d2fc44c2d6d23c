"""Playing one match: its state, the choice in the making, and the player's aids."""
