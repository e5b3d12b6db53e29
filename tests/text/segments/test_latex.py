import pytest

from assistant.errors import InputError
from assistant.text.segments.syntax import Syntax, guess_syntax
from tests.text.segments.marking import check, masked, reasons, rewritten


@pytest.mark.parametrize(
    "expected",
    [
        "\\documentclass{book}\n\\def\\a{\\begin{x} $ our words}\n% \\begin{document}\n"
        "\\begin{document}\n«it works»\n\\end{document}\nold notes here",
        "\\section*[in short]{«our stuff»}\\label{a b}\n«it all works.» % so there\n«we go on.»",
        "\\begin{itemize}[noitemsep]\n\\item «one»\n\\item[a label] «more stuff»\\end{itemize}",
        "\\begin{figure}[h]\\centering\n\\includegraphics[width=3cm]{my plot}\n"
        "\\caption{«its big»}\\end{figure}",
        "\\begin{tabular}{l>{$}c<{$}} \\hline «big one» & 4 \\\\[2pt] «wee one» & 2\\end{tabular}",
        "«we get»\n\\[ u \\text{ if $r$ is ok} \\]\n«where its small»",
        "«we get» \\be u = r \\ee «for sure»",
        "\\begin{lstlisting}\nu r 100% { $\n\\end{lstlisting}\n«it runs»",
        "\\begin{tikzpicture}\\node {some words};\\end{tikzpicture}\n\\begin{x}our code\\end{x}",
        "\\newtheorem{hunch}{Hunch}\n\\begin{hunch}[our name]«its true»\\end{hunch}",
        "\\iffalse old \\ifx a b \\fi words \\fi «new words»",
        "\\begin{center}\n{\\Large «our big idea»}\n\\end{center}",
        "\\begin{minipage}[t]\n{\\textwidth}\n{\\em «its all ours»}\\end{minipage}",
        "\\begin{refsection}\\begin{declaration}«its all mine»\\end{declaration}\\end{refsection}",
        "\\begin{otherlanguage}{british}«its all mine»\\end{otherlanguage}",
        "«as he says:»\n\\begin{quote}dont do it\\end{quote}",
        "«it works.»\\footnote{«well, kinda.»} «we go on»\\footnote{«for now»}. «then we stop»",
        "«we use a cache»\\footnote{«its kinda slow tho»}, «which helps a bit»",
        "«we use a cache\\footnote{See \\url{a.org}.} to go faster»",
        "«it costs» $5 and its not closed\n\n«but this is ok»",
        "«half a list»\n\\end{itemize}} «and the rest»",
        "\\vskip 3mm plus 1pt\n\\input intro\n\\setlength{\\a} {b c}\n«so we start»",
        "«it works»\r\n\r\n% so there\r\n \r\n«we go on»",
        "\\begin{thebibliography}{9}\\bibitem{a} Doe, Some stuff we did.\\end{thebibliography}",
    ],
)
def test_only_prose_is_taken(expected):
    check(expected, Syntax.LATEX)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"see \cite[p.~3]{a} n Fig.~\ref {b} ok", "see [code1] n Fig. [code2] ok"),
        (r"its \textbf{\emph{so} big} n {\it wee}", "its <1><2>so</2> big</1> n <3>wee</3>"),
        (r"its 5\% at Caf\'e M{\"u}ller \& co --- ok", "its 5% at Café Müller & co — ok"),
        (r"he said ``no way'' n \enquote{nope}", "he said [quote1] n [quote2]"),
        (r"run \verb|u % $| or \url{a.org/u%20} now", "run [code1] or [code2] now"),
        (r"we\index{u} \sout{hate} like it", "we like it"),
        (r"use \mine{u r}{ok} n \texttt{u} here", "use [code1] n [code2] here"),
    ],
)
def test_what_the_model_reads(text, expected):
    assert masked(text, Syntax.LATEX) == [expected]


@pytest.mark.parametrize(
    ("text", "rewrite", "restored"),
    [
        ("its five percent", "It is 5% & $2 #1 a_b {c}.", r"It is 5\% \& \$2 \#1 a\_b \{c\}."),
        ("its so so", 'It is "fair" — naïve.', r"It is ``fair'' --- na{\"\i}ve."),
        (r"at Caf\'e Zoë", "It is at Café Zoë.", r"It is at Caf\'e Zoë."),
        (r"see fig.~\ref{a} ok", "See Figure [code1].", r"See Figure~\ref{a}."),
        (r"we use \LaTeX.", "[code1] is used.", r"\LaTeX{} is used."),
        (r"so \LaTeX\ is ok", "[code1] was fine.", r"\LaTeX\ was fine."),
        ("it is % not true\nreal big", "It is very big.", "It is % not true\nvery big."),
        ("yeah % not true\nok then", "Yes.", "% not true\nYes."),
    ],
)
def test_a_rewrite_is_valid_latex(text, rewrite, restored):
    assert rewritten(text, lambda _: rewrite, Syntax.LATEX) == restored


def test_a_sentence_runs_on_around_its_footnote():
    formal = {"we got a cache": "We have a cache.", "its kinda slow": "It is slow."}
    formal["that helps loads"] = "That helps greatly."
    text = "we got a cache\\footnote{its kinda slow} that helps loads"
    expected = "We have a cache\\footnote{It is slow.} that helps greatly."
    assert rewritten(text, formal.get, Syntax.LATEX) == expected


def test_what_is_left_alone_has_a_reason():
    text = "so $u$ is \\sout{bad} ok % hm\n\\begin{quote}his words\\end{quote}\\begin{x}y\\end{x}"
    assert reasons(text, Syntax.LATEX) == [
        ("MATHS", "$u$"),
        ("STRUCK", "\\sout{bad}"),
        ("COMMENT", "% hm"),
        ("QUOTED", "his words"),
        ("MARKUP", "\\begin{x}y\\end{x}"),
    ]


@pytest.mark.parametrize(
    ("text", "syntax"),
    [
        ("see \\cite{a} for more % not this", Syntax.LATEX),
        ("\\item its done", Syntax.LATEX),
        ("its \\textbf{big}", Syntax.LATEX),
        ("# notes\n\nsee \\cite{a}, its 50% done", Syntax.PLAIN),
        ("use `\\section{a}`, its 50% done", Syntax.PLAIN),
        ("so $\\textbf{u}$ is 50% done", Syntax.PLAIN),
        ("its in C:\\item and D:\\my\\item", Syntax.PLAIN),
    ],
)
def test_pasted_latex_is_recognised(text, syntax):
    assert guess_syntax(text) is syntax


def test_endless_nesting_is_refused():
    with pytest.raises(InputError, match="too deeply"):
        masked("{" * 5000, Syntax.LATEX)
