"""Phones at a table: this computer keeps a seat for each, and shows a QR code that leads there."""
