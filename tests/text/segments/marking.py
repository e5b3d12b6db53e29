"""Shows what the segmenter makes of a text, and rewrites texts without a model."""

from assistant.text.segments.document import left_alone, split


def marked(text, outline=None):
    """The text with each segment in «»."""
    for segment in reversed(split(text, outline=outline)):
        text = f"{text[: segment.start]}«{segment.source}»{text[segment.end :]}"
    return text


def check(expected, outline=None):
    found = marked(expected.replace("«", "").replace("»", ""), outline)
    assert found == expected, repr(found)


def masked(text, outline=None):
    return [segment.masked for segment in split(text, outline=outline)]


def reasons(text, outline=None):
    return [(span.reason.name, text[span.start : span.end]) for span in left_alone(text, outline)]


def rewritten(text, change, outline=None):
    """`change` stands in for the model, from masked text to masked text."""
    for segment in reversed(split(text, outline=outline)):
        text = text[: segment.start] + segment.restore(change(segment.masked)) + text[segment.end :]
    return text
