"""The rules, a file a game. Nothing here knows any cryptography."""
