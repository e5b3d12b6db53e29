"""The names of WordprocessingML (ECMA-376, part 1), as lxml writes them."""

from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def tags(names: str) -> frozenset[str]:
    return frozenset(W + name for name in names.split())


P, P_PR, R, R_PR, T = (W + name for name in ("p", "pPr", "r", "rPr", "t"))
INS, DEL, SECTION, ID = (W + name for name in ("ins", "del", "sectPr", "id"))
TABLE, ROW, ROW_PR, BREAK = (W + name for name in ("tbl", "tr", "trPr", "br"))
TEXT_BOX, FIELD_MARK = W + "txbxContent", W + "fldChar"
# Holds something that Word shows, and a fallback for older programs.
ALTERNATIVES, FALLBACK = COMPATIBILITY + "AlternateContent", COMPATIBILITY + "Fallback"
EQUATIONS = (MATH + "oMath", MATH + "oMathPara")

PICTURES = tags("drawing pict object") | {ALTERNATIVES}
NOTE_REFERENCES = tags("footnoteReference endnoteReference")
COMMENT_MARKS = tags("commentRangeStart commentRangeEnd commentReference")
BOOKMARKS = tags("bookmarkStart bookmarkEnd")
DELETIONS = tags("del moveFrom")

# Within a paragraph, these hold runs whose text is read, and those say what they are.
CONTROL, CONTROL_CONTENT = W + "sdt", W + "sdtContent"
WRAPPERS = tags("hyperlink fldSimple sdt sdtContent smartTag customXml ins moveTo dir bdo")
WRAPPER_PROPERTIES = tags("sdtPr sdtEndPr smartTagPr customXmlPr fldData")
INSERTIONS = tags("ins moveTo")
REVISIONS = tags("ins del moveFrom moveTo rPrChange pPrChange")
RANGE_STARTS = tags("bookmarkStart commentRangeStart permStart moveFromRangeStart moveToRangeStart")
RANGE_ENDS = tags("bookmarkEnd commentRangeEnd permEnd moveFromRangeEnd moveToRangeEnd")


def value(parent: Element | None, name: str, attribute: str = "val") -> str:
    """An attribute of the child called `name`, or "" if either is missing."""
    child = None if parent is None else parent.find(W + name)
    return "" if child is None else str(child.get(W + attribute, ""))


def switch(properties: Element | None, name: str) -> bool | None:
    """Whether the property called `name` is turned on, or None if it is not set."""
    child = None if properties is None else properties.find(W + name)
    return None if child is None else child.get(W + "val") not in ("0", "false", "off")


def is_deleted(element: Element) -> bool:
    """Whether it lies within a tracked deletion."""
    return next(element.iterancestors(*DELETIONS), None) is not None


def holds_text(element: Element) -> bool:
    """Whether any text or equation within it is not deleted, that of its text boxes included."""
    found = element.iter(T, *EQUATIONS)
    return any(
        (each.tag != T or (each.text or "").strip()) and not is_deleted(each) for each in found
    )


def is_line_break(element: Element | None) -> bool:
    """False for the break of a page or a column."""
    if element is None or element.tag not in (BREAK, W + "cr"):
        return False
    return element.get(W + "type") not in ("page", "column")
