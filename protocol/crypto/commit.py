"""Salted SHA-256 commitments, bound to a match, a seat and a point in the chain."""

from toprench.protocol.crypto.hashing import Context, Field, hash32

SALT_SIZE = 32


def commitment(label: str, context: Context, salt: bytes, value: Field) -> bytes:
    """`context` is that of the entry that commits, also when checking the opening."""
    return hash32(label, *context.fields(), salt, value)
