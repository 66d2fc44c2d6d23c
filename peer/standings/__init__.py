"""Record files in numbers: checking them on several cores, and the standings that they give."""
