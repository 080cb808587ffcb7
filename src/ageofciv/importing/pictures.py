"""Read the pictures that designers give their cards. Each is re-encoded, and named by its hash."""

import hashlib
import io
import struct
import warnings
from contextlib import suppress
from math import ceil
from typing import TYPE_CHECKING

from ageofciv.cards.bounds import too_large
from ageofciv.cards.faults import Unreadable, fault
from ageofciv.extras import needing_extra

if TYPE_CHECKING:
    from PIL import Image

FORMATS = ("PNG", "JPEG", "WEBP")
MAX_FILE_BYTES = 10_000_000
MAX_PIXELS = 25_000_000
MAX_SIDE = 16_384  # A thin picture takes far more memory than its pixels suggest.
MAX_PACK_PIXELS = 600_000_000  # These take about 20 seconds to read.
LONGEST_SIDE = 1000  # A kept picture fills a 70 mm card at 360 dots an inch.
MAX_KEPT_BYTES = 600_000
_STRIP_ROWS = 32


class PackPictures(dict[str, bytes]):
    """The pictures of one pack as WebP, by the ids that its cards have in `picture`."""

    def __init__(self) -> None:
        super().__init__()
        self.pixels = 0  # This counts the pixels that have been read so far.
        self.animated = set[str]()  # These pictures kept only their first frame.

    def add(self, raw: bytes) -> str:
        """Keep the picture and return its id, or raise `Unreadable`."""
        if len(raw) > MAX_FILE_BYTES:
            raise too_large(MAX_FILE_BYTES)
        kept, is_animated = self._encoded(raw)
        self[picture_id := hashlib.sha256(kept).hexdigest()] = kept
        if is_animated:
            self.animated.add(picture_id)
        return picture_id

    def _encoded(self, raw: bytes) -> tuple[bytes, bool]:
        """Return the picture as WebP, and whether its file was an animation."""
        with needing_extra("workshop"):
            from PIL import Image, ImageOps

        too_many = fault("it has more than {limit} million pixels", limit=MAX_PIXELS // 10**6)
        try:
            with warnings.catch_warnings(action="ignore"):  # Pillow's own limit is far past ours.
                image: Image.Image = Image.open(io.BytesIO(raw), formats=FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise Unreadable(too_many)
            if max(image.size) > MAX_SIDE:
                raise Unreadable(
                    fault("it is more than {limit} pixels wide or high", limit=MAX_SIDE)
                )
            is_kept = _is_bare_webp(raw) and max(image.size) <= LONGEST_SIDE
            # A camera's JPEG can have frames too, but they are previews.
            is_animated = image.format != "MPO" and getattr(image, "is_animated", False)
            # A JPEG is then decoded at a fraction of its size.
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            self._count(image.width * image.height)
            image.load()
            if is_kept:  # Encoding it again would change the pack and lose detail on every import.
                return raw, False
            image = _reduced(image)
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = _in_srgb(ImageOps.exif_transpose(image))
        except Image.DecompressionBombError:
            raise Unreadable(too_many) from None
        except (OSError, ValueError, SyntaxError, EOFError, struct.error):
            raise Unreadable(fault("this is not a whole PNG, JPEG or WebP picture")) from None
        # A new image has none of the file's metadata.
        flat = Image.new("RGB", upright.size, "white")
        flat.paste(upright, mask=upright)
        for quality in (85, 50, 10):
            flat.save(file := io.BytesIO(), "WEBP", quality=quality)
            if file.tell() <= MAX_KEPT_BYTES:
                break
        return file.getvalue(), is_animated

    def _count(self, pixels: int) -> None:
        self.pixels += pixels
        if self.pixels > MAX_PACK_PIXELS:
            limit = MAX_PACK_PIXELS // 10**6
            raise Unreadable(
                fault("the pack’s pictures have over {limit} million pixels in all", limit=limit)
            )


def _reduced(image: "Image.Image") -> "Image.Image":
    """Shrink an image by a whole factor, in strips, since converting all of it would copy it."""
    from PIL import Image

    factor = max(max(image.size) // LONGEST_SIDE, 1)
    size = (ceil(image.width / factor), ceil(image.height / factor))
    small = Image.new(_in_eight_bits(image.crop((0, 0, 1, 1))).mode, size)
    for top in range(0, size[1], _STRIP_ROWS):
        bottom = min((top + _STRIP_ROWS) * factor, image.height)
        strip = image.crop((0, top * factor, image.width, bottom))
        small.paste(_in_eight_bits(strip).reduce(factor), (0, top))
    small.info = {key: value for key, value in image.info.items() if key != "transparency"}
    return small


def _in_eight_bits(image: "Image.Image") -> "Image.Image":
    """Convert an image to a mode that scales smoothly, and that its colour profile still fits."""
    if image.mode.startswith("I"):  # Converting would clip 16 bits of grey.
        return image.point(lambda level: level / 256).convert("L")
    mode = {"1": "L", "P": "RGB"}.get(image.mode, image.mode)
    mode += "A" if "transparency" in image.info and mode in ("L", "RGB") else ""
    return image if mode == image.mode else image.convert(mode)


def _in_srgb(image: "Image.Image") -> "Image.Image":
    """Convert an image to RGBA with the colours that a browser shows.

    Like a browser, this ignores a broken colour profile.
    """
    from PIL import ImageCms

    shown, gamma = image.convert("RGBA"), image.info.get("gamma")
    if profile := image.info.get("icc_profile"):
        colours = image.convert(image.mode.removesuffix("A"))
        with suppress(ImageCms.PyCMSError):
            converted = ImageCms.profileToProfile(
                colours, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
            assert converted is not None
            converted.putalpha(shown.getchannel("A"))
            return converted
    elif gamma and "srgb" not in image.info:  # A PNG can give its gamma in place of a profile.
        levels = [round(255 * (level / 255) ** (1 / (2.2 * gamma))) for level in range(256)]
        return shown.point([*levels * 3, *range(256)])
    return shown


def _is_bare_webp(raw: bytes) -> bool:
    """Return whether a file is a WebP as this module writes it: one lossy frame and nothing else."""
    sizes = [(len(raw) - before).to_bytes(4, "little", signed=True) for before in (8, 20)]
    return raw[:20] == b"RIFF%bWEBPVP8 %b" % tuple(sizes) and len(raw) <= MAX_KEPT_BYTES
