"""Record cases that are written as scripts, over a bag whose order the script chooses."""
