"""Matches staged in memory, for the gallery of cheats, the conformance kit and the tests."""
