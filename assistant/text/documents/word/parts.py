"""The parts of a Word file as trees to edit, and the file that they then make."""

from copy import deepcopy
from itertools import count

from assistant.text.documents.word.names import Element, W
from assistant.text.documents.word.package import Package, relationships_of, target_of

_TYPES = "[content_types].xml"
_NAMESPACES = {
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "o": "urn:schemas-microsoft-com:office:office",
}


class Parts:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._names = {name.lower(): name for name in package.names()}
        self._trees = {package.main: package.document()}
        self._changed: dict[str, Element] = {}
        self._kinds: dict[str, str | None] = {}
        self._relationships: dict[str, set[str]] = {}  # that each changed part used at first
        self.main = package.main
        self.body: Element = self._trees[package.main].find(W + "body")

    def name(self, kind: str) -> str | None:
        """That of the part of this kind, such as "footnotes", if the file has one."""
        if kind not in self._kinds:
            self._kinds[kind] = self._package.related(kind)
        return self._kinds[kind]

    def tree(self, name: str) -> Element:
        if name not in self._trees:
            (self._trees[name],) = self._package.parse(name)
        return self._trees[name]

    def related(self, kind: str) -> Element | None:
        return self.tree(name) if (name := self.name(kind)) else None

    def edit(self, name: str) -> Element:
        """The part's tree, before it is changed. Any other part is saved with the bytes it had."""
        if name not in self._changed:
            self._changed[name] = self.tree(name)
            self._relationships[name] = _used_relationships(self._changed[name])
        return self._changed[name]

    def copy_link(self, identifier: str, origin: str, target: str) -> str:
        """List a link of the part `origin` for the part `target` too, and give its id there."""
        listing = self._names.get(relationships_of(origin).lower())
        entries = self.tree(listing) if listing else ()
        if (entry := next((e for e in entries if e.get("Id") == identifier), None)) is None:
            return ""
        name = relationships_of(target)
        if name.lower() not in self._names:
            self._names[name.lower()] = name
            root = entry.getparent()
            self._trees[name] = root.makeelement(root.tag, nsmap=root.nsmap)
        root = self.edit(self._names[name.lower()])
        taken = {each.get("Id") for each in root}
        free = next(each for number in count(1) if (each := f"rId{number}") not in taken)
        root.append(deepcopy(entry))
        root[-1].set("Id", free)
        return free

    def encode(self) -> bytes:
        """The file, without the links and pictures that the changed parts no longer refer to."""
        unused = {
            name: lost
            for name, before in self._relationships.items()
            if before and (lost := before - _used_relationships(self._trees[name]))
        }
        if not unused:
            return self._package.with_parts(self._changed, ())
        reached = self._reached()
        for name, identifiers in unused.items():
            self._unlink(name, identifiers)
        removed = reached - self._reached()
        types = self._names[_TYPES]
        for entry in list(self.tree(types)):
            if self._names.get(entry.get("PartName", "").lower().lstrip("/")) in removed:
                self.edit(types).remove(entry)
        return self._package.with_parts(self._changed, removed)

    def _unlink(self, name: str, identifiers: set[str]) -> None:
        if not (listing := self._names.get(relationships_of(name).lower())):
            return
        entries = {entry.get("Id"): entry for entry in self.edit(listing)}
        for entry in [entries[each] for each in identifiers if each in entries]:
            # A SmartArt diagram names its drawing in its own data, and not in the document.
            data = self._names.get(target_of(name, entry).lower())
            if data and entry.get("Type", "").endswith("/diagramData"):
                identifiers.update(map(str, self.tree(data).xpath("//@relId")))
        for identifier in identifiers & entries.keys():
            self.edit(listing).remove(entries[identifier])

    def _reached(self) -> set[str]:
        """The parts that relationships lead to from the file's root, and their lists of them."""
        found, sources = set[str](), [""]
        while sources:
            listed = (self._names.get(relationships_of(source).lower()) for source in sources)
            listings = {name: source for source, name in zip(sources, listed, strict=True) if name}
            unread = [name for name in listings if name not in self._trees]
            self._trees.update(zip(unread, self._package.parse(*unread), strict=True))
            targets = {
                self._names.get(target_of(source, entry).lower())
                for name, source in listings.items()
                for entry in self._trees[name]
                if entry.get("TargetMode") != "External"
            }
            sources = [name for name in targets if name and name not in found]
            found.update(sources, listings)
        return found


def _used_relationships(root: Element) -> set[str]:
    paths = ("descendant::*/@r:*", "descendant::*/@o:relid")
    return {str(each) for path in paths for each in root.xpath(path, namespaces=_NAMESPACES)}
