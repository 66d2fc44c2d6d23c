"""A picture as PNG or JPEG: its PDF, turned into pixels by PDFium."""

from io import BytesIO

from pypdfium2 import PdfDocument  # type: ignore[import-untyped]

_WIDTH = 1920
# Very long games of Toprench are made narrower, since viewers refuse a taller image.
_TALLEST = 30_000
# JPEG's usual halving of colour would blur the edges between tiles.
_SAVING: dict[str, dict[str, int]] = {"png": {}, "jpeg": {"quality": 92, "subsampling": 0}}


def as_pixels(pdf: bytes, kind: str) -> bytes:
    """The first page. `kind` is "png" or "jpeg"."""
    document = PdfDocument(pdf)
    try:
        page = document[0]
        width, height = page.get_size()
        # The size in pixels is rounded up.
        scale = min((_WIDTH - 0.01) / width, (_TALLEST - 0.01) / height)
        image = page.render(scale=scale).to_pil()
    finally:
        document.close()
    file = BytesIO()
    image.save(file, kind, **_SAVING[kind])
    return file.getvalue()
