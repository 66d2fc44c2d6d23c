"""Bytes: encoding, messages, the handshake, sealed frames, signed entries and records."""
