"""A small sample of a photograph's true colours, read within a bound on memory."""

import io
import warnings
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Literal

from PIL import ExifTags, Image, ImageFile, JpegImagePlugin, TiffImagePlugin, UnidentifiedImageError

# What decoding may take. The rest of 300 MB is for the program around it.
MOST_MEMORY = 224_000_000
MOST_BYTES = 200_000_000

# Pillow knows many more, some of them by running other programs.
_FORMATS = ("PNG", "WEBP", "GIF", "BMP", "TIFF")
_SAMPLE = (160, 160)
# Pillow holds a pixel in four bytes, and a WebP's decoder holds three more copies of it.
_PIXEL_BYTES = 4
_WEBP_PIXEL_BYTES = 17


class BadPhotograph(Exception):
    """A file that gives no sample.

    `most` is the megapixels that would do for an enormous one, or the megabytes for a heavy one.
    """

    def __init__(
        self, problem: Literal["unreadable", "enormous", "heavy", "heic"], most: int = 0
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.most = most


def read_sample(path: Path) -> Image.Image | None:
    """Pixels from all over the picture, in sRGB with alpha. None if the file is no picture.

    Raises `BadPhotograph`, or `OSError` if the file cannot be opened.
    """
    with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
        try:
            image = _open_within_bounds(file, path.stat().st_size)
            # Averaging neighbours would invent colours that are not in the picture.
            return _in_srgb(image.resize(_SAMPLE, Image.Resampling.NEAREST))
        except UnidentifiedImageError:
            return None
        except BadPhotograph:
            raise
        except Exception as error:  # Pillow's decoders raise many kinds on a broken file.
            raise BadPhotograph("unreadable") from error


def _enormous(pixel_bytes: float) -> BadPhotograph:
    return BadPhotograph("enormous", int(MOST_MEMORY / pixel_bytes / 1e6))


def _open_within_bounds(file: BinaryIO, size: int) -> Image.Image:
    """Read the header alone, and refuse what would take too much memory to decode."""
    start = file.read(12)
    file.seek(0)
    if start[4:8] == b"ftyp":
        raise BadPhotograph("heic")
    is_webp = start[8:] == b"WEBP"
    # A WebP is held whole, and twice, as soon as it is opened.
    most = MOST_MEMORY // 4 if is_webp else MOST_BYTES
    if size > most:
        raise BadPhotograph("heavy", most // 1_000_000)
    if start.startswith(b"\xff\xd8"):
        return _open_jpeg(file)
    try:
        image = Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise _enormous(_WEBP_PIXEL_BYTES if is_webp else _PIXEL_BYTES) from error
    pixels = image.width * image.height
    cost = _pixel_bytes(image, size / pixels)
    if pixels * cost > MOST_MEMORY:
        raise _enormous(cost)
    return image


def _pixel_bytes(image: ImageFile.ImageFile, in_file: float) -> float:
    """The memory that decoding takes for each pixel, of which the file has `in_file` bytes."""
    if image.format == "WEBP":
        return _WEBP_PIXEL_BYTES + in_file
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        # The file is mapped, a strip of up to 16 bits a channel is unpacked whole, and a
        # picture that lies on its side is turned into a copy.
        rows = image.tag_v2.get(TiffImagePlugin.ROWSPERSTRIP, image.height)
        strip = 2 * _PIXEL_BYTES * min(rows / image.height, 1)
        copies = 1 if image.tag_v2.get(ExifTags.Base.Orientation, 1) == 1 else 2
        return float(copies * _PIXEL_BYTES + strip + in_file)
    # An animated PNG keeps a copy for its next frame.
    return _PIXEL_BYTES * (2 if image.format == "PNG" and "loop" in image.info else 1)


def _open_jpeg(file: BinaryIO) -> Image.Image:
    # `Image.open` would refuse it by its full size, at which it is never decoded.
    image = JpegImagePlugin.JpegImageFile(file)
    pixels = image.width * image.height
    cost = _coefficient_bytes(image) if _has_several_scans(image, file) else 0.0
    # It is decoded at up to an eighth of its width and height, which is all that is needed.
    image.draft("RGB", _SAMPLE)
    cost += _PIXEL_BYTES * image.width * image.height / pixels
    if pixels * cost > MOST_MEMORY:
        raise _enormous(cost)
    return image


def _has_several_scans(image: JpegImagePlugin.JpegImageFile, file: BinaryIO) -> bool:
    """Whether it is progressive or has its channels apart. `file` is past the first scan's head."""
    head_with_every_channel = 8 + 2 * len(image.layer)
    file.seek(-head_with_every_channel, io.SEEK_CUR)
    return "progressive" in image.info or file.read(2) != b"\xff\xda"


def _coefficient_bytes(image: JpegImagePlugin.JpegImageFile) -> float:
    """For several scans, libjpeg keeps two bytes for each sample of the full-size picture."""
    samples = [across * down for _, across, down, _ in image.layer]
    return 2 * sum(samples) / max(samples)


def _in_srgb(sample: Image.Image) -> Image.Image:
    """Phones save in Display P3, whose numbers are duller colours when they are taken for sRGB."""
    colours = sample.convert("RGBA")
    if profile := sample.info.get("icc_profile"):
        from PIL import ImageCms

        source = sample if sample.mode == "CMYK" else colours.convert("RGB")
        # As a viewer would, show a picture whose profile is broken as it stands.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            true = ImageCms.profileToProfile(source, io.BytesIO(profile), srgb, outputMode="RGB")
            if true is not None:
                true.putalpha(colours.getchannel("A"))
                return true
    return colours
