"""The kit's cases, by the part of the spec that they test."""
