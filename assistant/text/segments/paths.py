"""Finds where a path ends, though the names in it may hold spaces."""

import re
from itertools import takewhile

from assistant.text.segments.lines import is_everyday
from assistant.text.words.lexicon import expand

EXTENSIONS = (
    "pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|tsv|txt|md|rst|jsonl?|ya?ml|toml|xml|html?|s?css|jsx?|"
    "tsx?|py|go|rs|rb|php|java|kt|cpp|hpp|sh|bat|ps1|sql|db|log|bak|tmp|zip|rar|7z|gz|tgz|tar|png|"
    "jpe?g|gif|svg|webp|heic|psd|mp[34]|mov|wav|ipynb|tex|bib|ini|cfg|conf|env|lock|exe|dll|dmg|iso"
)

_WORD = re.compile(r' ([^\s<>"“”`—|?*:\ufffc]+)')
_WORD_BEFORE = re.compile(r"(?<![\w'’.-])([\w-]+) \Z")
_RELATIVE = re.compile(r"\w[\w.-]*+[\\/]")
_PLACE = re.compile(r"(?i)\b(?:in|into|inside|under|at|from|(?:it|them|go|saved?|moved?) to) \Z")
_SYSTEM = re.compile(r"/(?:usr|etc|bin|var|dev|proc)/")  # Their names hold no spaces.
_FILE = re.compile(rf".*\.(?i:{EXTENSIONS})(?![^\W_])")
_SEPARATOR = re.compile(r"(?<=[^\\/])[\\/]")
_LINKING = re.compile(r"and|or|then|to|into|in|on|at|as|from|with|for|of|the|a|tbh|w|n|-")
_IN_CLAUSE = re.compile(
    r"\w+n['’]t\b|(?:never|cannot|will|must|might|because|cos|though|unless|until|while)\b"
)
_BETWEEN_PATHS = re.compile(r"(?:and|or|but|then|to|into|in|not|is|has|w)(?:/|$)")
_MOST_WORDS = 6  # in one name
_LONGEST_NAME = 40  # characters


def path_end(text: str, start: int, end: int) -> int:
    """`text[start:end]` is a path as far as its first space."""
    is_windows = "\\" in text[start : end - 1]
    while not _is_ended(text[max(end - 12, start) : end]):
        words = _words_after(text, end)
        count = _rest_of_name([word[1] for word in words], is_windows)
        if text[end - 1] == "\\" and not is_windows:  # the shell's way to write a space
            count = max(count, min(len(words), 1))
        if not count:
            is_whole = text[end - 1] in "\\/" or _SYSTEM.match(text, start)
            count = 0 if is_whole else _rest_of_last_folder([word[1] for word in words])
            return words[count - 1].end() if count else end
        end = words[count - 1].end()
    return end


def path_start(text: str, start: int, earliest: int) -> int:
    """A relative path's first name may hold spaces, but the verb before it is no part of it."""
    found = at = start
    while _RELATIVE.match(text, start) and start - at < _LONGEST_NAME:
        word = _WORD_BEFORE.search(text, max(at - _LONGEST_NAME, earliest), at)
        if not word or _is_prose(word[1].lower()):
            break
        at = word.start()
        before = text[max(at - _LONGEST_NAME, 0) : at]
        is_name = word[1] == "my" or (word[1][0].isupper() and before[-2:-1].islower())
        found = at if is_name or _PLACE.search(before) else found
    return found


def is_relative_path(words: str) -> bool:
    """Tells "Documents/old stuff/a.txt" from the slashes of "and/or" and "red/green"."""
    first, *_, last = names = words.rstrip(",;:.!?)").split("/")
    return not _is_prose(first.lower()) and (len(names) > 3 or not last or bool(_FILE.match(last)))


def _is_ended(path: str) -> bool:
    return path.endswith((",", ";", ":", ".", "!", "?")) or bool(
        _FILE.match(_SEPARATOR.split(path)[-1])
    )


def _words_after(text: str, position: int) -> list[re.Match[str]]:
    words: list[re.Match[str]] = []
    while len(words) < _MOST_WORDS and (word := _WORD.match(text, position)):
        if text[word.end() : word.end() + 2] in (":\\", ":/") or word[1][0] in "\\/~%":
            break  # Another path starts.
        words.append(word)
        position = word.end()
        if word[1].endswith((",", ";", ".", "!")):
            break
    return words


def _is_prose(word: str) -> bool:
    return word.islower() and word != "my" and bool(_LINKING.fullmatch(word) or is_everyday(word))


def _rest_of_name(words: list[str], is_windows: bool) -> int:
    """How many words lead to the next separator or to a file's extension, or 0."""
    for count, word in enumerate(words, 1):
        before = words[: count - 1]
        name, *deeper = _SEPARATOR.split(word)
        # Prose holds slashes, as in "and/or", but no backslashes.
        if deeper and is_windows:
            return count if "\\" in word else 0
        if deeper:
            has_prose = any(map(_is_prose, [*before, name])) or name.isdigit()
            within = takewhile(lambda each: not _BETWEEN_PATHS.match(each), words)
            has_file = any(map(_FILE.match, within))
            return count if has_file or not has_prose else 0
        if _FILE.match(word):
            is_title = all(not each.islower() for each in words[:count] if not _is_prose(each))
            return count if sum(map(_is_prose, before)) <= is_title + _has_link(before) else 0
    return 0


def _has_link(words: list[str]) -> bool:
    """As in "notes for sam.txt" and "copy of plan.txt"."""
    return any(word in ("for", "of") for word in words)


def _rest_of_last_folder(words: list[str]) -> int:
    """Nothing marks its end, so it takes every word up to one that belongs to the sentence."""
    count = 0
    for index, word in enumerate(words, 1):
        bare = word.rstrip(",;.!)")
        if _has_link([word]):
            continue
        if not bare.lstrip("(")[:1].isalnum() or _is_prose(bare.lower().partition("/")[0]):
            break
        if _IN_CLAUSE.match(expand(bare)):
            break
        count = index
    return count
