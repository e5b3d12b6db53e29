import pytest

from assistant.text.segments.syntax import Syntax
from tests.text.segments.marking import check, masked, reasons, rewritten


@pytest.mark.parametrize(
    "expected",
    [
        '<h1 title="not this">«big news»</h1>\n<p>«its on tonight.» «we go now.»<p>«see u there»',
        "<style>p { u: r }</style><script>if (a<b) say('u r')</script><pre>not <b>this</b></pre>",
        "<ul><li>«one thing»<li><span><b>«more stuff»</b></span></ul><!-- not this -->",
        "<div>«hey Sam,»<br>«cant come today»<br><br>«thanks,»<br>Jo Bloggs</div>",
        '<p hidden>not this</p><div style="display: none">nor this</div><p>«but this»</p>',
        "<![if !vml]><p><span>«its on»<o:p></o:p></span></p><![endif]><p>&nbsp;</p>",
        "<p><span>«its on tonight.»&nbsp; «the </span><b>big</b> van»",
        '<p>«it stops here» <a href="x',
        '<blockquote style="margin:0 0 0 40px;border:none">«my own indent»</blockquote>',
    ],
)
def test_only_prose_is_taken(expected):
    check(expected, Syntax.HTML)


@pytest.mark.parametrize(
    "earlier",
    [
        '<div class="gmail_quote"><div class="gmail_attr">On Tue, Robin wrote:<br></div>'
        '<blockquote class="gmail_quote"><div>can u do thurs</div></blockquote></div>',
        '<hr><div id="divRplyFwdMsg"><font><b>From:</b> Robin<br><b>Sent:</b> 04 March 2025<br>'
        "<b>To:</b> Sam<br><b>Subject:</b> cant get in</font></div><div>can u do thurs</div>",
        '<blockquote type="cite"><div>On 4 Mar, Robin wrote:</div>can u do thurs</blockquote>',
        '<div class="moz-cite-prefix">Robin said<br></div><blockquote>can u do thurs</blockquote>',
        '<div class="gmail_signature"><p>we are nuts about bread</p></div>',
        '<div id="Signature"><p>we are nuts about bread</p></div>',
    ],
)
def test_quoted_mail_and_signatures(earlier):
    check(f"<div>«yep thats fine»</div>{earlier}")
    assert len(reasons(f"<div>yep thats fine</div>{earlier}")) == 1


def test_answers_between_gmails_quotations_are_the_writers_own():
    def thread(attribution, answer):
        return (
            f'<div class="gmail_quote"><div class="gmail_attr">{attribution}<br></div>'
            f'<blockquote class="gmail_quote">can u do thurs</blockquote><div>{answer}</div>'
            f'<blockquote class="gmail_quote">and fri</blockquote><div>{answer}</div></div>'
        )

    check(thread("On Tue, Robin wrote:", "«yep thats fine»"))
    check(thread("---------- Forwarded message ---------", "yep thats fine"))
    check(f"<blockquote>{thread('On Tue, Robin wrote:', 'yep thats fine')}</blockquote>")


@pytest.mark.parametrize(
    ("text", "seen", "rewrite", "restored"),
    [
        (
            "i don&#39;t like Zo&euml;",
            "i don't like Zoë",
            "I don't like Zoë & <her>.",
            "I don&#39;t like Zo&euml; &amp; &lt;her&gt;.",
        ),
        (
            'its <i><b>so</b></i> big, see <a href="?a&b">this</a>',
            "its <1>so</1> big, see [link1]",
            "See [link1]; it is <1>very</1> large.",
            'See <a href="?a&b">this</a>; it is <i><b>very</b></i> large.',
        ),
        (
            "we <s>hate</s> like <!-- x --> it",
            "we like it",
            "We do like it.",
            "We do <s>hate</s> like <!-- x --> it.",
        ),
        ("its a café", "its a café", "It’s a café.", "It&#8217;s a café."),
        ("its *not* 10&nbsp;km", "its *not* 10 km", "It is 10 km.", "It is 10&nbsp;km."),
        ("send it to the<br>new one", "send it to the new one", "Send.", "<br>Send."),
    ],
)
def test_a_rewrite_keeps_tags_and_entities(text, seen, rewrite, restored):
    assert masked(f"<p>{text}</p>") == [seen]
    assert rewritten(f"<p>{text}</p>", lambda _: rewrite) == f"<p>{restored}</p>"


@pytest.mark.parametrize("label", ["signature-dish", "our-signature", "menu signature_cocktails"])
def test_a_class_that_only_holds_the_word_is_no_signature(label):
    check(f'<div class="{label}"><p>«we are nuts about bread»</p></div>', Syntax.HTML)
