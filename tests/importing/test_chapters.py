import pytest

from gmscreen.binder.limits import MAX_PAGE
from gmscreen.importing.binder.chapters import as_pages
from gmscreen.importing.binder.linked import LinkedFolder
from gmscreen.refusal import Refusal
from tests.importing.files import put


def prose(length):
    return "The road goes on.\n\n" * (length // 19)


def book(length):
    chapters = (f"## {name}\n\n{prose(length)}### More\n\nEnd.\n\n" for name in ("Mill", "*Ford*"))
    return f"# Barrow Road\n\n{prose(900)}{''.join(chapters)}"


def titles(text, is_book=False):
    pages = as_pages("Road", text, is_book)
    assert " ".join(text for _, text in pages).split() == text.split()
    assert all(len(text) <= MAX_PAGE for _, text in pages)
    return [title for title, _ in pages]


def test_a_book_is_split_but_a_booklet_or_a_long_note_is_not():
    assert titles(book(40_000), is_book=True) == [
        "Barrow Road (Road)",
        "Mill (Road)",
        "Ford (Road)",
    ]
    assert titles(book(10_000), is_book=True) == titles(book(40_000)) == ["Road"]


def test_any_text_past_the_limit_is_split():
    assert titles(book(300_000)) == ["Barrow Road (Road)", "Mill (Road)", "Ford (Road)"]
    assert len(titles(prose(600_000))) > 1
    assert len(titles(prose(600_000).replace("\n\n", "\n"))) > 1
    with pytest.raises(Refusal, match="can't be split"):
        titles("x" * (MAX_PAGE + 1))


def test_many_short_chapters_share_pages():
    text = "".join(f"# Imp {number}\n\n{prose(1000)}" for number in range(100))
    assert titles(text, is_book=True) == ["Imp 0 to Imp 60 (Road)", "Imp 61 to Imp 99 (Road)"]


@pytest.mark.parametrize(
    ("start", "end"), [("```", "```"), ("%%", "%%"), ('<section class="secret">', "</section>")]
)
def test_code_comments_and_secrets_are_never_cut_open(start, end):
    hidden = f"{start}\n\n## Hidden\n\n{prose(900)}{end}\n\n"
    text = book(40_000).replace("### More", f"{hidden}### More")
    assert titles(text, is_book=True) == ["Barrow Road (Road)", "Mill (Road)", "Ford (Road)"]


def test_a_linked_text_past_the_limit_is_split_too(tmp_path):
    put(tmp_path / "Road.md", book(300_000))
    pages = LinkedFolder(tmp_path).pages
    assert [page.title for page in pages] == ["Barrow Road (Road)", "Mill (Road)", "Ford (Road)"]
    assert len({page.key for page in pages}) == 3
    assert pages[2].text.startswith("## *Ford*")
