"""Small files in the binary formats, written by hand so that each test shows what is in them."""

import io
import zipfile

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OFFICE = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" '
    f'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:r="{RELATIONS}"'
)
OPEN_DOCUMENT = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "table", "drawing", "style")
)


def archive(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return buffer.getvalue()


def relations(*links):
    entries = "".join(
        f'<Relationship Id="r{number}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(links, start=1)
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{entries}</Relationships>'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def docx(body, prologue="", **others):
    """`others` are further parts by kind, such as footnotes, styles or header."""
    document = f"{prologue}<w:document {OFFICE}><w:body>{body}</w:body></w:document>"
    return archive(
        {
            "_rels/.rels": relations(("officeDocument", "word/document.xml")),
            "word/document.xml": document,
            "word/_rels/document.xml.rels": relations(*((k, f"{k}.xml") for k in others)),
        }
        | {f"word/{k}.xml": f"<w:{k} {OFFICE}>{xml}</w:{k}>" for k, xml in others.items()}
    )


def shape(runs, placeholder="body"):
    return (
        f'<p:sp><p:nvSpPr><p:nvPr><p:ph type="{placeholder}"/></p:nvPr></p:nvSpPr>'
        f"<p:txBody><a:p>{runs}</a:p></p:txBody></p:sp>"
    )


def pptx(first, second, notes):
    """Two slides, stored in the other order; the first has notes."""
    order = '<p:sldIdLst><p:sldId id="257" r:id="r2"/><p:sldId id="256" r:id="r1"/></p:sldIdLst>'
    return archive(
        {
            "_rels/.rels": relations(("officeDocument", "/ppt/presentation.xml")),
            "ppt/presentation.xml": f"<p:presentation {OFFICE}>{order}</p:presentation>",
            "ppt/_rels/presentation.xml.rels": relations(
                ("slide", "slides/1.xml"), ("slide", "slides/2.xml")
            ),
            "ppt/slides/1.xml": f"<p:sld {OFFICE}>{second}</p:sld>",
            "ppt/slides/2.xml": f"<p:sld {OFFICE}>{first}</p:sld>",
            "ppt/slides/_rels/2.xml.rels": relations(("notesSlide", "../notes.xml")),
            "ppt/notes.xml": f"<p:notes {OFFICE}>{notes}</p:notes>",
        }
    )


def odt(body, styles=""):
    content = f"<office:body><office:text>{body}</office:text></office:body>"
    root = f"<office:document-content {OPEN_DOCUMENT}>{content}</office:document-content>"
    styles = f"<office:styles>{styles}</office:styles>"
    styles = f"<office:document-styles {OPEN_DOCUMENT}>{styles}</office:document-styles>"
    return archive({"content.xml": root, "styles.xml": styles})


def at(x, y, text, size=10, font="Helvetica"):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /{font} {size} Tf {x} {y} Td ({escaped}) Tj ET\n"


def column(x, y, *lines, size=10, font="Helvetica"):
    return "".join(at(x, y - 1.2 * size * n, line, size, font) for n, line in enumerate(lines))


PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def pdf(*pages, locked=False):
    """Letter-sized pages from drawing commands."""
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for name in ("Helvetica", "Helvetica-Bold", "Courier")
    )
    fonts += " ".join(  # which call their signs by the letters whose places they take
        f"/{name} << /Type /Font /Subtype /TrueType /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for name in ("OpenSymbol", "Webdings")
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
    ]
    for page in pages:
        objects.append(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] "
            f"/Resources << /Font << {fonts} >> >> /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(page)} >>\nstream\n{page}\nendstream")
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    key = "<" + "ab" * 32 + ">"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {key} /U {key} >> /ID [<ab> <ab>]"
    text += (
        f"xref\n0 {len(objects) + 1}\n{table}trailer\n"
        f"<< /Size {len(objects) + 1} /Root 1 0 R {lock if locked else ''} >>\n"
        f"startxref\n{len(text)}\n%%EOF\n"
    )
    return text.encode("cp1252")
