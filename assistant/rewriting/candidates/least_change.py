"""The least that makes a source more formal, for where every draft changes the meaning."""

import re

from assistant.text.words.line import line_of

# Only contractions that have one reading, and one word order when they are spelled out.
_IN_FULL = {
    r"(?i:\b(can)['’]t)(?! (?:I|you|he|she|it|we|they|there)\b)": r"\1not",
    r"(?i:\b(w)on['’]t)(?! (?:I|you|he|she|it|we|they|there)\b)": r"\1ill not",
    r"(?i:\b(?!ain|can|won|shan)(\w+)n['’]t)(?! (?:I|you|he|she|it|we|they|there)\b)": r"\1 not",
    r"(?<=\w)['’]m\b": " am",
    r"(?<=\w)['’]re\b": " are",
    r"(?<=\w)['’]ve\b": " have",
    r"(?<=\w)['’]ll\b": " will",
    r"([!?])[!?]+": r"\1",
}
_SENTENCE_START = re.compile(r"(^|[!?] |\w{4}\. )([a-z]+)(?![\w.-]*[A-Z\d])")


def least_change(source: str, draft: str) -> str:
    """`source`, which has its text-speak spelled out, with no contractions, and with the capitals
    of names and the last mark that the model's `draft` has."""
    line = line_of(draft)
    names = {
        token.word: token.text
        for at, token in enumerate(line.tokens)
        if token.text[0].isupper() and not line.opens_sentence(at)
    }
    names = {"i": "I"} | {word: names[word] for word in names if line.words.count(word) == 1}
    text = re.sub(r"(?<![\w.\[/-])[a-z]+(?![\w/-]|\.\w)", lambda m: names.get(m[0], m[0]), source)
    for short, full in _IN_FULL.items():
        text = re.sub(short, full, text)
    text = _SENTENCE_START.sub(lambda match: match[1] + match[2].capitalize(), text)
    return text + draft[-1] if text[-1:].isalnum() and draft.endswith((".", "?")) else text
