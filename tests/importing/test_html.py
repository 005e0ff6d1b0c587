import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.importing.binder.html import as_markdown

SECRET = '<section class="secret" id="s1"><p>He lies.</p><p>Twice.</p></section>'


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            "<title>Tab</title><h2>Inn</h2><p>A\n<b>warm</b> fire<script>x</script>",
            "## Inn\n\nA **warm** fire",
        ),
        (
            "<ol start=3><li>Eel<ul><li>raw</ul><li><p>Pie</p><li value=9>Ale",
            "3. Eel\n   - raw\n4. Pie\n9. Ale",
        ),
        ("</p><p>One</body></html><p>Two", "One\n\nTwo"),
        ("<?xml version='1.0'?><!DOCTYPE html><head><style>p {}</style></head>One", "One"),
        ("<p>1d6*10 &lt;gold> 5%% <a href='x'>here</a>", "1d6*10 \\<gold> 5%\\% here"),
        ("<img src='my map.png'><img src='https://x.test/a.png'>", "![](<my map.png>)"),
        ("<div class='description'><p>Fog.<p>A bell.</div>Run.", "> Fog.\n>\n> A bell.\n\nRun."),
        ("<table><tr><td><h3>Imp</h3><p>AC 13</table>", "### Imp\n\nAC 13"),
        (
            "<table><caption>Sky</caption><tr><th colspan=2>Day<tr><td rowspan=2>1<td>a|b<tr><td>c",
            "**Sky**\n\n| Day |  |\n|---|---|\n| 1 | a\\|b |\n| 1 | c |",
        ),
    ],
)
def test_html_becomes_the_markdown_that_shows_the_same(html, markdown):
    assert as_markdown(html) == markdown


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (f"<p>Tom.</p>{SECRET}Next.", "Tom.\n\n> [!secret]\n> He lies.\n>\n> Twice.\n\nNext."),
        (
            f"<ol><li>Tom{SECRET}<li>Ann",
            "1. Tom\n   > [!secret]\n   > He lies.\n   >\n   > Twice.\n2. Ann",
        ),
        (
            f"<table><tr><td>1<td>Tom{SECRET}",
            '| 1 | Tom <section class="secret">He lies. Twice.</section> |\n|---|---|',
        ),
        ("<p>Tom <span class='secret'>lies</span>", 'Tom  <section class="secret">lies</section>'),
    ],
)
def test_a_secret_stays_secret(html, markdown):
    assert as_markdown(html) == markdown


@pytest.mark.parametrize(
    "html",
    [
        "<table><tr>" + "<td colspan=50>1" * 200 + "<tr><td>2" * 600,
        "<table><tr><td rowspan=9999>" + "long " * 500 + "<tr><td>2" * 600,
        "<table><tr>" + "<td>1" * 99 + "<tr><td>2" * 2000,
    ],
    ids=range(3),
)
def test_a_table_cannot_multiply_its_size(html):
    markdown = as_markdown(html)
    assert len(markdown) < len(html)
    assert markdown.count("2") == html.count("<td>2")


TAGS = "p div b i ol ul li table tr td th caption thead h2 br blockquote dl dt dd pre span"


@given(
    st.lists(
        st.sampled_from(
            [*(f"<{t}>" for t in TAGS.split()), *(f"</{t}>" for t in TAGS.split()), *"W" * 12]
        )
    )
)
def test_no_word_is_lost_however_the_tags_are_tangled(pieces):
    html = "".join(f" w{n} " if piece == "W" else piece for n, piece in enumerate(pieces))
    assert sorted(re.findall(r"w\d+", as_markdown(html))) == sorted(re.findall(r"w\d+", html))
