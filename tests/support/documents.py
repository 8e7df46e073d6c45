"""Small documents, built in memory."""

import io
import zipfile
from importlib import metadata

import fpdf

SECRET = "Метаданные"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def epub(chapters, guide="", **extra):
    items = "".join(f'<item id="c{index}" href="text/ch%20{index}.xhtml"/>' for index in range(len(chapters)))
    spine = "".join(f'<itemref idref="c{index}"/>' for index in range(len(chapters)))
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
            "OPS/book.opf": f'<package><dc:creator>{SECRET}</dc:creator>{items}<item id="n" href="nav.xhtml" '
            f'properties="nav"/><spine><itemref idref="n"/>{spine}</spine>{guide}</package>',
            "OPS/nav.xhtml": f"<p>{SECRET}</p>",
            **{
                f"OPS/text/ch {index}.xhtml": f"<html><head><title/><script src='a'/></head><body>{body}</body></html>"
                for index, body in reversed(list(enumerate(chapters)))
            },
            **extra,
        }
    )


def new_pdf(kind=fpdf.FPDF, password=None):
    """An empty first page, with a font that has Cyrillic letters."""
    book = kind(format=(165, 210))
    book.set_author(SECRET)
    book.set_margins(15, 20)
    font = metadata.distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/DejaVuSerif.ttf")
    book.add_font("serif", fname=font)
    book.set_font("serif", size=10)
    if password:
        book.set_encryption(password, password)
    book.add_page()
    return book
