"""The Referee and the Player, which join rules, proofs and signed entries."""
