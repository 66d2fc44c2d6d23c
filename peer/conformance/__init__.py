"""The conformance kit, which tests another client from outside (spec/conformance.md).

`catalogue` lists the cases and `runner` runs them. `records` has the records that the kit feeds to
a client, which are also the record vectors of the spec.
"""
