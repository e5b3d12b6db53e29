"""One sentence in each of several styles."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from assistant.errors import InkshiftError
from assistant.results import Progress, SegmentResult
from assistant.text.segments.syntax import Syntax, guess_syntax
from assistant.userdata.options import Options
from assistant.workers.style_messages import PreviewStyles, StylePreview

_Rewrite = Callable[[str, Options, tuple[int, int] | None], Iterator[Progress | SegmentResult]]

_LONG = 20_000  # characters; splitting such a text again for each style would outlast the rewrites
_NO_SENTENCE = "there is no sentence here to rewrite"


def previews(rewrite: _Rewrite, request: PreviewStyles) -> Iterator[StylePreview]:
    text, within, offset = request.text, request.within, 0
    options = replace(request.options, candidates=1)  # as the result would have it
    for style in request.styles:
        try:
            events = rewrite(text, replace(options, style=style), within)
            result = next((event for event in events if isinstance(event, SegmentResult)), None)
        except InkshiftError as error:
            yield StylePreview(style, None, str(error))
            continue
        if result is None:
            yield StylePreview(style, None, _NO_SENTENCE)
            continue
        start, end = result.start + offset, result.end + offset
        yield StylePreview(style, replace(result, start=start, end=end))
        if len(text) > _LONG and _reads_alone(text, options):
            text, within, offset = result.source, None, start
            options = replace(options, outline=None)


def _reads_alone(text: str, options: Options) -> bool:
    """One sentence of LaTeX or HTML does not show its syntax, for which a rewrite is escaped."""
    outline = options.outline or guess_syntax(text)
    return outline not in (Syntax.LATEX, Syntax.HTML, Syntax.MAIL)
