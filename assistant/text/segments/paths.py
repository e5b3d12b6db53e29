"""Finds where a path ends, though the names in it may hold spaces."""

import re
from itertools import takewhile

from assistant.text.segments.lines import is_everyday

EXTENSIONS = (
    "pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|tsv|txt|md|rst|jsonl?|ya?ml|toml|xml|html?|s?css|jsx?|"
    "tsx?|py|go|rs|rb|php|java|kt|cpp|hpp|sh|bat|ps1|sql|db|log|bak|tmp|zip|rar|7z|gz|tgz|tar|png|"
    "jpe?g|gif|svg|webp|heic|psd|mp[34]|mov|wav|ipynb|tex|bib|ini|cfg|conf|env|lock|exe|dll|dmg|iso"
)

_WORD = re.compile(r' ([^\s<>"“”`—|?*:\ufffc]+)')
_FILE = re.compile(rf".*\.(?i:{EXTENSIONS})(?![^\W_])")
_SEPARATOR = re.compile(r"(?<=[^\\/])[\\/]")
_LINKING = re.compile(r"and|or|then|to|into|in|on|at|as|from|with|for|of|the|a|tbh|w|n|-")
_BETWEEN_PATHS = re.compile(r"(?:and|or|but|then|to|into|in|not|is|has|w)(?:/|$)")
_MOST_WORDS = 6  # in one name


def path_end(text: str, start: int, end: int) -> int:
    """`text[start:end]` is a path as far as its first space."""
    is_windows = "\\" in text[start : end - 1]
    is_spaced = False
    while not _is_ended(text[max(end - 12, start) : end]):
        words = _words_after(text, end)
        count = _rest_of_name([word[1] for word in words], is_windows)
        if text[end - 1] == "\\" and not is_windows:  # the shell's way to write a space
            count = max(count, min(len(words), 1))
        if not count:
            count = _rest_of_last_folder([word[1] for word in words], is_spaced)
            return words[count - 1].end() if count and text[end - 1] not in "\\/" else end
        end, is_spaced = words[count - 1].end(), True
    return end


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


def _rest_of_last_folder(words: list[str], is_spaced: bool) -> int:
    """Nothing marks its end. It takes words with capitals, or any two if other names had spaces."""
    count = 0
    for word in words:
        bare = word.rstrip(",;.!)")
        if not bare.lstrip("(")[:1].isalnum() or _is_prose(bare.lower()):
            break
        if bare.islower() and not (is_spaced and count < 2):
            break
        count += 1
    return count
