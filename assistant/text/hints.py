"""What the model is told about a source's words before it reads them.

A small base knows little slang, and spells a rare name best when it can copy it with its capital.
"""

from assistant.text.words.line import line_of
from assistant.text.words.lists import dictionary, phrases, rare_names
from assistant.text.words.proper_names import proper_names
from assistant.text.words.slang import slang

_MOST = 10  # hints, since each costs about as much to read as five words of the source


def hints(source: str) -> list[tuple[str, str]]:
    """Terms as typed, each with its meaning. A question mark says that it may mean something
    else here, and a dash that it means nothing."""
    line = line_of(source)
    found = {
        term.first: (term.text, " / ".join(term.meanings or "-") + "?" * term.ambiguous)
        for term in slang(line)
    }
    for name in proper_names(line):
        if name.firm and name.text.islower():
            doubt = "" if _is_listed(name.text) else "?"
            found.setdefault(name.first, (name.text, name.text.title() + doubt))
    return list(dict.fromkeys(found[index] for index in sorted(found)))[:_MOST]


def _is_listed(name: str) -> bool:
    return name in phrases("names", "given") or name in rare_names() or name.title() in dictionary()
