"""Builds Word files from XML, and reads them back without the code under test."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

from assistant.text.documents.opening import parse_document

MAIN = "word/document.xml"
_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
W = f"{{{_SCHEMAS}/wordprocessingml/2006/main}}"
_NAMES = (
    f'xmlns:w="{W[1:-1]}" xmlns:r="{_RELATIONS}" xmlns:m="{_SCHEMAS}/officeDocument/2006/math" '
    f'xmlns:mc="{_SCHEMAS}/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'
)
_PARTS = {
    "styles": '<w:style w:type="paragraph" w:default="1" w:styleId="Standard">'
    '<w:name w:val="Normal"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="SourceCode"><w:name w:val="Source Code"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="Zitat"><w:name w:val="Intense Quote"/></w:style>'
    '<w:style w:type="character" w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:type="character" w:styleId="Keys"><w:name w:val="Keys"/>'
    '<w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr></w:style>',
    "footnotes": '<w:footnote w:type="separator" w:id="-1"><w:p/></w:footnote>'
    '<w:footnote w:type="continuationSeparator" w:id="0"><w:p/></w:footnote>'
    '<w:footnote w:id="1"><w:p><w:r><w:footnoteRef/></w:r>'
    '<w:r><w:t xml:space="preserve"> a note</w:t></w:r></w:p></w:footnote>',
    "comments": '<w:comment w:id="7" w:author="Reviewer"><w:p><w:r><w:t>a remark</w:t></w:r></w:p>'
    "</w:comment>",
    "numbering": '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/>'
    '<w:lvlText w:val="-"/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
}
_BY = 'w:author="Reviewer" w:date="2024-01-01T00:00:00Z"'


def _field_mark(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


# What each sign of a paragraph's shorthand stands for.
_SIGNS = {
    "¹": '<w:r><w:footnoteReference w:id="1"/></w:r>',
    "▣": "<w:r><w:pict/></w:r>",
    "☺": '<w:r><mc:AlternateContent><mc:Choice Requires="w14"><w14:symEx/></mc:Choice>'
    "<mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent></w:r>",
    "∑": "<m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath>",
    "↡": '<w:r><w:br w:type="page"/></w:r>',
    "\t": "<w:r><w:tab/></w:r>",
    "\n": "<w:r><w:br/></w:r>",
    "«": '<w:commentRangeStart w:id="7"/>',
    "»": '<w:commentRangeEnd w:id="7"/><w:r><w:commentReference w:id="7"/></w:r>',
    "‹": '<w:bookmarkStart w:id="8" w:name="here"/>',
    "›": '<w:bookmarkEnd w:id="8"/>',
    "[": '<w:hyperlink r:id="link">',
    "]": "</w:hyperlink>",
    "{": f"{_field_mark('begin')}<w:r><w:instrText>REF here</w:instrText></w:r>"
    + _field_mark("separate"),
    "}": _field_mark("end"),
    "⟦": '<w:sdt><w:sdtPr><w:id w:val="5"/></w:sdtPr><w:sdtContent>',
    "⟧": "</w:sdtContent></w:sdt>",
    "⊕": f'<w:ins w:id="20" {_BY}>',
    "⊙": "</w:ins>",
    "⊖": f'<w:del w:id="21" {_BY}><w:r><w:delText>struck</w:delText></w:r></w:del>',
}
_FORMATS = {
    "*": "<w:b/>",
    "_": "<w:i/>",
    "≁": "<w:strike/>",
    "`": '<w:rStyle w:val="Keys"/>',
    "░": '<w:rStyle w:val="Aside"/>',
}
_STYLES = {
    "H:": '<w:pStyle w:val="berschrift1"/>',
    "C:": '<w:pStyle w:val="SourceCode"/>',
    "L:": '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>',
    "S:": "<w:sectPr/>",
    "Q:": '<w:pStyle w:val="Zitat"/>',
    "D:": '<w:framePr w:dropCap="drop" w:lines="3"/>',
    "J:": f'<w:rPr><w:del w:id="22" {_BY}/></w:rPr>',
}
_SHOWN = {
    "footnoteReference": "¹",
    "pict": "▣",
    "AlternateContent": "☺",
    "oMath": "∑",
    "tab": "\t",
    "commentRangeStart": "«",
    "commentRangeEnd": "»",
    "bookmarkStart": "‹",
    "bookmarkEnd": "›",
    "del": "⊖",
}
_AROUND = {"hyperlink": "[]", "sdt": "⟦⟧", "ins": "⊕⊙"}


def paragraph(shorthand):
    """*Bold*, _italic_, ≁struck≁, ░hidden░ and `code`, the signs above, and one of `_STYLES`."""
    style = _STYLES.get(shorthand[:2], "")
    xml, formatting = f"<w:pPr>{style}</w:pPr>" if style else "", ""
    signs = re.escape("".join([*_SIGNS, *_FORMATS]))
    for part in re.findall(f"[{signs}]|[^{signs}]+", shorthand[2:] if style else shorthand):
        if part in _FORMATS:
            formatting = "" if formatting else f"<w:rPr>{_FORMATS[part]}</w:rPr>"
        else:
            words = part.replace("&", "&amp;").replace("<", "&lt;")
            run = f'<w:r>{formatting}<w:t xml:space="preserve">{words}</w:t></w:r>'
            xml += _SIGNS.get(part, run)
    return f"<w:p>{xml}</w:p>"


def blocks(items):
    """A string is a paragraph, a list is a row of cells of blocks, and a tuple is several rows."""
    return "".join(paragraph(item) if isinstance(item, str) else _table(item) for item in items)


def _table(rows):
    rows = rows if isinstance(rows, tuple) else (rows,)
    grid = '<w:gridCol w:w="3000"/>' * len(rows[0])
    cells = ("".join(f"<w:tc>{blocks(cell)}</w:tc>" for cell in row) for row in rows)
    content = "".join(f"<w:tr>{each}</w:tr>" for each in cells)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{content}</w:tbl>"


def with_text_box(shorthand, *items):
    """A paragraph that ends with a text box, which is stored twice, as Word does."""
    box = (
        f"<v:shape><v:textbox><w:txbxContent>{blocks(items)}</w:txbxContent></v:textbox></v:shape>"
    )
    return paragraph(shorthand).removesuffix("</w:p>") + (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="v"><w:pict>{box}</w:pict></mc:Choice>'
        f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r></w:p>"
    )


def note(kind, number, *items):
    """A "footnote" or an "endnote"."""
    start = f'<w:p><w:r><w:{kind}Ref/></w:r><w:r><w:t xml:space="preserve"> </w:t></w:r>'
    content = blocks(items).replace("<w:p>", start, 1)
    return f'<w:{kind} w:id="{number}">{content}</w:{kind}>'


def zipped(members):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, part in members.items():
            archive.writestr(name, part)
    return content.getvalue()


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def word_parts(body, **others):
    """`others` gives the content of parts such as footnotes, in place of the usual."""
    parts = _PARTS | others

    def relations(*rows):
        listed = "".join(f"<Relationship {row}/>" for row in rows)
        return (
            f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'
        )

    types = {"document": "document.main"} | {name: name for name in parts}
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        + "".join(
            f'<Override PartName="/word/{name}.xml" ContentType="{_TYPE}.{kind}+xml"/>'
            for name, kind in types.items()
        )
        + "</Types>",
        "_rels/.rels": relations(f'Id="main" Type="{_RELATIONS}/officeDocument" Target="{MAIN}"'),
        "word/_rels/document.xml.rels": relations(
            f'Id="link" Type="{_RELATIONS}/hyperlink" Target="https://example.org/" '
            'TargetMode="External"',
            *(f'Id="{name}" Type="{_RELATIONS}/{name}" Target="{name}.xml"' for name in parts),
        ),
        MAIN: f"<w:document {_NAMES}><w:body>{body}<w:sectPr/></w:body></w:document>",
        **{f"word/{name}.xml": f"<w:{name} {_NAMES}>{x}</w:{name}>" for name, x in parts.items()},
    }


def word_file(*items):
    return zipped(word_parts(blocks(items)))


def opened(*items):
    return parse_document(word_file(*items), "a.docx")


def tree(content):
    return etree.fromstring(unzipped(content)[MAIN])


def shorthand(content, verdict=None):
    """The inverse of `blocks`, after Inkshift's revisions get the verdict "accept" or "reject"."""
    return _read_blocks(tree(content)[0], verdict)


def stories(content, tag, verdict=None):
    """The shorthand of each "txbxContent", "footnote" or "endnote" that holds the writer's text."""
    part = MAIN if tag == "txbxContent" else f"word/{tag}s.xml"
    found = etree.fromstring(unzipped(content)[part]).iter(W + tag)
    return [_read_blocks(each, verdict) for each in found if not each.get(W + "type")]


def saved(items, text, reworded=None):
    """The plain save, having checked that the tracked one holds both it and the original."""
    document = opened(*items)
    text += "\n\na note" if "¹" in str(items) else ""
    tracked = document.encode(text, track_changes=True, reworded=reworded)
    plain = document.encode(text, reworded=reworded)
    assert shorthand(tracked, "reject") == items
    assert shorthand(tracked, "accept") == shorthand(plain)
    assert b"Inkshift" not in unzipped(plain)[MAIN]
    return shorthand(plain)


def _is_ours(element):
    return element is not None and element.get(W + "author") == "Inkshift"


def _read_blocks(parent, verdict):
    undone = {"accept": "del", "reject": "ins", None: "none"}[verdict]
    items, carried = [], ""
    for child in parent:
        if child.tag == W + "tbl":
            assert not carried
            rows = tuple(
                [_read_blocks(cell, verdict) for cell in row.findall(W + "tc")]
                for row in child.findall(W + "tr")
                if not _is_ours(row.find(f"{W}trPr/{W}{undone}"))
            )
            items += [rows] if len(rows) > 1 else rows
        elif child.tag == W + "p":
            carried += "\0" + _read_inline(child, verdict, undone)
            if not _is_ours(child.find(f"{W}pPr/{W}rPr/{W}{undone}")):
                words = carried.replace("\0", "")
                for empty in ("[]", "⊕⊙", "**", "__", "``", "≁≁", "░░", "][", "⊙⊕", "⟧⟦"):
                    words = words.replace(empty, "")
                items.append(_read_style(child, verdict) + words)
                carried = ""
    assert not carried, "the last mark of a cell or a body must stay"
    return items


def _read_style(element, verdict):
    properties = element.find(W + "pPr")
    if properties is None:
        return ""
    section = "S:" if properties.find(W + "sectPr") is not None else ""
    if verdict == "reject" and _is_ours(change := properties.find(W + "pPrChange")):
        properties = change[0]
    if (style := properties.find(W + "pStyle")) is not None:
        return {"berschrift1": "H:", "SourceCode": "C:", "Zitat": "Q:"}[
            style.get(W + "val")
        ] + section
    if properties.find(W + "framePr") is not None:
        return "D:"
    if (mark := element.find(f"{W}pPr/{W}rPr/{W}del")) is not None and not _is_ours(mark):
        return "J:"
    return ("L:" if properties.find(W + "numPr") is not None else "") + section


def _read_inline(parent, verdict, undone):
    words = ""
    for child in parent:
        name = etree.QName(child).localname
        if name in ("pPr", "rPr", "sdtPr"):
            continue
        before = child.getprevious()
        if name == "sdt" and _is_ours(before) and f"customXml{undone.title()}Range" in before.tag:
            words += _read_inline(child, verdict, undone)  # The control goes, whatever it holds.
        elif verdict and _is_ours(child):
            words += "" if name == undone else _read_inline(child, verdict, undone)
        elif name in ("t", "delText") and child.text:
            properties = parent.find(W + "rPr")
            first = "" if properties is None else etree.QName(properties[0]).localname
            first = properties[0].get(W + "val") if first == "rStyle" else first
            sign = {"b": "*", "i": "_", "strike": "≁", "Keys": "`", "Aside": "░", "": ""}[first]
            words += sign + child.text + sign
        elif name == "br":
            words += "↡" if child.get(W + "type") else "\n"
        elif name == "fldChar":
            words += {"begin": "{", "separate": "", "end": "}"}[child.get(W + "fldCharType")]
        elif name in _SHOWN:
            words += "▤" if child.find(f".//{W}txbxContent") is not None else _SHOWN[name]
        else:
            words += _read_inline(child, verdict, undone).join(_AROUND.get(name, ("", "")))
    return words
