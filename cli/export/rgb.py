"""One colour: how it is written, how far it is from another, and what ink shows on it."""

import math

RGB = tuple[int, int, int]

BLACK: RGB = (0, 0, 0)
WHITE: RGB = (255, 255, 255)
# The least `distance` between two colours of one palette. About 2 can just be seen.
LEAST_DISTANCE = 6.0

# Paper and screens reflect some light. Without it, all but equal blacks would count as far apart.
_GLARE = 0.03


def from_hex(text: str) -> RGB:
    """Read three or six hex digits, with or without a #."""
    digits = text.removeprefix("#")
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def to_hex(colour: RGB) -> str:
    return "#" + bytes(colour).hex()


def ink(background: RGB) -> RGB:
    """Black or white, whichever has the higher WCAG contrast ratio on `background`."""
    red, green, blue = map(linear, background)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return BLACK if (luminance + 0.05) / 0.05 >= 1.05 / (luminance + 0.05) else WHITE


def linear(channel: int) -> float:
    """The light that an sRGB channel gives, from 0 to 1."""
    value = channel / 255
    return value / 12.92 if value <= 0.04045 else math.pow((value + 0.055) / 1.055, 2.4)


def oklab(colour: RGB, glare: float = _GLARE) -> tuple[float, float, float]:
    """Björn Ottosson's Oklab, scaled to a white of 100, with `glare` of white added."""
    r, g, b = (glare + (1 - glare) * linear(channel) for channel in colour)
    long = math.cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b)
    middle = math.cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b)
    short = math.cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b)
    return (
        100 * (0.2104542553 * long + 0.7936177850 * middle - 0.0040720468 * short),
        100 * (1.9779984951 * long - 2.4285922050 * middle + 0.4505937099 * short),
        100 * (0.0259040371 * long + 0.7827717662 * middle - 0.8086757660 * short),
    )


def distance(one: RGB, other: RGB) -> float:
    return math.dist(oklab(one), oklab(other))
