"""Stepping through a record, and its review."""
