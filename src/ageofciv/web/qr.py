"""A link as a QR code."""

from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    # A fixed mask: choosing the best of eight is most of the work, and scanners read any.
    code = segno.make_qr(link[:1000], error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))
