"""The names of WordprocessingML (ECMA-376, part 1), as lxml writes them."""

from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def tags(names: str) -> frozenset[str]:
    return frozenset(W + name for name in names.split())


P, P_PR, R, R_PR, T = (W + name for name in ("p", "pPr", "r", "rPr", "t"))
INS, DEL, SECTION, ID = (W + name for name in ("ins", "del", "sectPr", "id"))

# Within a paragraph, these hold runs whose text is read, and those say what they are.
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


def is_on(properties: Element | None, name: str) -> bool:
    child = None if properties is None else properties.find(W + name)
    return child is not None and child.get(W + "val") not in ("0", "false", "off")
