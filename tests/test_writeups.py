import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from site_builder.writeups.reader import read_document


def read(text, is_write_up=True):
    return read_document(text.encode(), "a.md", is_write_up)


def html(text):
    document = read(text)
    assert not document.problems
    return re.sub(r">\s+|\s+<", lambda match: match[0].strip(), document.body.html)


@pytest.mark.parametrize("indent", [2, 3, 4])
@pytest.mark.parametrize(("bullet", "tag"), [("-", "ul"), ("1.", "ol")])
def test_nested_lists_directly_under_a_paragraph(indent, bullet, tag):
    text = f"Text\n{bullet} a\n{' ' * max(indent, len(bullet) + 1)}- b\n{bullet} c\n"
    assert html(text) == f"<p>Text</p><{tag}><li>a<ul><li>b</li></ul></li><li>c</li></{tag}>"


@pytest.mark.parametrize(
    "text",
    [
        "- a\n  - b\n    - c\n  - d\n- e",
        "1. a\n\n   more\n\n   ```\n   code\n   ```\n2. b",
        "3. a\n4. b",
        "1) a\n2) b",
        "> Text\n> - a\n>   - b",
        "- a\nwrapped\n- b\n\nAfter",
        "- a\n\n      code\n\n* * *",
        "It was\n1984. A year.",
        "Text\n| a | b |\n|---|---|\n| 1 | 2 |",
        "- a\n## Heading\ntext",
        "#S.G#",
    ],
)
def test_blocks_nest_as_in_commonmark(text):
    def outline(page):
        return re.findall(r"</?(?:[uo]l|li|blockquote|pre|table|h\w)\b", page)

    assert outline(html(text)) == outline(MarkdownIt().enable("table").render(text))


def test_markdown_inside_details_and_divs():
    inside = "**b** $x$ [l](a.md)\n- a\n  - b\n\n```maze\nmaze: a\n```\n"
    document = read(f"<details>\n<summary>Hint</summary>\n\n{inside}\n</details>\n")
    for part in ("<summary>Hint</summary>", "<strong>", "<math", "<li>b</li>", "-figure-0-"):
        assert part in document.body.html
    assert (len(document.body.links), len(document.figures)) == (1, 1)
    assert "<img" in html('<div align="center">\n\n![p](a.png)\n\n</div>')
    assert "*a*" in html("<div>*a*</div>\n\nText")


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("> [!NOTE]\n> Mind.", 'class="admonition-title">Note<'),
        ("> a\n\n> b", "</blockquote><blockquote>"),
        ("## A\n\n## A", 'id="a-1"'),
        ("a\\\nb", "a<br>b"),
        ("![v](a.mp4)", "<video"),
        ("$\\mbox{if}$", "<mtext>if</mtext>"),
    ],
)
def test_as_on_github(text, part):
    assert part in html(text)


def test_what_is_left_out_is_warned_of():
    (warning,) = read('Text\n\n<iframe src="a"></iframe>\n\n`<script>`').body.warnings
    assert (warning.line, warning.cause[:8]) == (3, "<iframe>")


def test_tables_fences_and_the_rest():
    page = html("|a|b|\n|-:|-|\n|1|2|\n\n```python\ndef f(): ...\n```\n\n~~no~~\n\n- [x] done\n")
    for part in (
        '<td align="right">1</td>',
        '<span class="k">def</span>',
        "<del>no</del>",
        "checked",
    ):
        assert part in page


@pytest.mark.parametrize(
    "text",
    [
        "The exit is $ and that is $ too.",
        "From z to $, then from z to $.",
        "It costs $5 or $6.",
        "The exit ($) is not the start ($).",
        "Marks z/$ and z/$.",
        "`$x$` and `$`",
        r"\$x\$",
        "**$** then **$**",
        "```\n$x$\n$$\ny\n$$\n```",
        "    $$x$$",
    ],
)
def test_dollars_that_are_not_maths(text):
    assert "<math" not in html(text)
    assert html(text).count("$") == text.count("$")


@pytest.mark.parametrize(
    "text",
    ["$a_1 * b_2 * c$", "$$a_1$$", "Text\n$$\na_1\n- b\n$$\nmore", "```math\na_1\n```", "$`a_1`$"],
)
def test_maths(text):
    assert "<msub>" in html(text)
    assert not re.search("<em|<li|[$`]", html(text))


def test_maths_cannot_carry_markup_or_break_an_attribute():
    page = html('$\\text{<script>x</script>}$ ![$a"$ b](c.png)\n\n## On $x^2$')
    assert "<script" not in page
    assert not re.search(r'alt="[^"]*<math', page)


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src="a.png" onerror="alert(1)">',
        "[a](javascript:alert(1))",
        '<iframe src="x">alert</iframe>'.replace(">alert", ' srcdoc="alert">'),
        '<p style="background: url(alert)">a</p>',
        '<svg onload="alert(1)"></svg>',
    ],
)
def test_raw_html_is_sanitised(text):
    body = read(text).body
    assert "alert" not in body.html + "".join(link.target for link in body.links)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text,
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("solutions: hidden", "Solutions: hidden"),
    ],
)
def test_front_matter_as_people_save_it(change):
    document = read(change("---\ntitle: 1984\nsolutions: hidden\ndraft: No\n---\nText\n"))
    assert (document.page.title, document.runs.solutions, document.problems) == (
        "1984",
        "hidden",
        [],
    )
    assert document.body.words == "Text"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("---\ntitle: a\nsolution: hidden\n---\n", 3, "did you mean `solutions`"),
        ("---\nwall: #\n---\n", 2, 'wall: "#"'),
        ("---\nwall: %\n---\n", 2, "quotes"),
        ("---\nsolutions: hidden\nsolutions: shown\n---\n", 3, "twice"),
        ("---\nframes: al\n---\n", 2, "did you mean `all`"),
        ("---\ngenerate: {algorithm: prim, seed: 99999999999999999999}\n---\n", 2, "<="),
        ("---\ndraft: maybe\n---\n", 2, "bool"),
        ("---\nsolutions:hidden\n---\n", 2, "space after the colon"),
        ("---\ngenerate: {algorithm: prim, sead: 1}\n---\n", 2, "sead"),
        ("---\nsolutions: hidden\n\nText\n", 2, "very top"),
        ("```yaml\nsolutions: hidden\n```\n", 2, "very top"),
        ("solutions: hidden\n---\n", 1, "very top"),
        ("# Title\n\n---\nsolutions: hidden\n---\n", 4, "very top"),
        ('+++\nsolutions = "hidden"\n+++\n', 2, "very top"),
        ("---\ntitle: a\n---\nsolutions: hidden\n", 4, "very top"),
        ("---\ntitle: a\n---\n\nGood $x$.\n\nBad $\\frac{1$.\n", 7, "bad TeX"),
        ("$$\na\n+ \\nope\n$$\n", 3, "bad TeX"),
        (
            "a\n\n```maze\nmaze: a\n```\n\n```maze\nmaze: a\nshow: gifs\n```\n",
            9,
            "did you mean `gif`",
        ),
    ],
)
def test_mistakes_have_their_lines(text, line, message):
    (problem,) = read(text).problems
    assert (problem.file, problem.line) == ("a.md", line)
    assert message in str(problem)


def test_examples_in_fences_are_only_text():
    document = read("````markdown\n---\nsolutions: hidden\n---\n```maze\nmaze: a\n```\n````\n")
    assert (document.problems, document.figures) == ([], [])


def test_an_opening_heading_is_the_title():
    document = read("# A & *b*\n\n## Why *not*?\n")
    assert document.page.title == "A & b"
    assert [(h.id, h.text) for h in document.body.headings] == [("why-not", "Why not?")]


@given(
    st.lists(
        st.sampled_from([*'$`*_[]()<>#-:\n\\&|{}" ', "---\n", "```maze\n", "```\n", "a", "title: "])
    )
)
def test_any_text_is_a_document_or_has_problems(parts):
    assert all(problem.file == "a.md" for problem in read("".join(parts)).problems)
