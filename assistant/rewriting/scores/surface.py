"""What an uncased encoder cannot see of a text: its letter case and its ending."""

import re

_WORD = re.compile(r"[^\W\d_]+")
_GAIN = 3  # Lets nine features be heard beside 384 embedding values.


def surface_features(text: str) -> list[float]:
    """What the formality head reads beside the embedding."""
    words = _WORD.findall(text)
    letters = "".join(words)
    word_count = max(len(words), 1)
    features = [
        float(letters[:1].isupper()),
        float(letters.islower()),
        sum(letter.isupper() for letter in letters) / max(len(letters), 1),
        sum(word.istitle() for word in words[1:]) / word_count,
        sum(word.isupper() and len(word) > 1 for word in words) / word_count,
        float("i" in words),
        float(re.search(r"[.?!] +[a-z]", text) is not None),
        float(text.rstrip("\"'”’) ").endswith((".", "?"))),
        min(len(words), 40) / 40,
    ]
    return [_GAIN * feature for feature in features]
