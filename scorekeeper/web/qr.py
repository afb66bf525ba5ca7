"""QR codes in a page."""

import segno
from markupsafe import Markup

# Version 25, of 117 modules a side: about the most that one phone reads from another's screen.
MOST_QR_BYTES = 1273


def qr_svg(content: str) -> Markup:
    return Markup(segno.make_qr(content).svg_inline(omitsize=True, light="#fff", border=4))
