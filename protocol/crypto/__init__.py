"""The group, hashing, proofs and key exchange. Nothing here knows any game."""
