"""The plain values that a page is sent."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec

# Anything that msgspec can write as a JSON object.
Part = dict[str, Any]


class Button(msgspec.Struct, omit_defaults=True):
    """A button that sends an `order`, or else opens one of the page's sheets.

    With `asks`, the person is asked that first.
    """

    label: str
    order: Mapping[str, object] | None = None
    opens: str | None = None
    icon: str | None = None
    kind: Literal["primary", "quiet", "danger"] | None = None
    asks: str | None = None
