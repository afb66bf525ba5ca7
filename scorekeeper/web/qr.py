"""QR codes in a page."""

from markupsafe import Markup

# Version 19, of 93 modules a side: about the most that one phone reads from another's screen.
MOST_QR_BYTES = 750


def qr_svg(content: str) -> Markup:
    import segno  # Late, since keeping a score does not need it.

    return Markup(segno.make_qr(content).svg_inline(omitsize=True, light="#fff", border=4))
