from gmscreen.binder.numbers import spelled
from gmscreen.binder.reading import read_page
from gmscreen.binder.spans import one_line
from gmscreen.importing.binder.bringing import bring


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def tables_of(path):
    ((title, text),) = bring([path]).pages
    return [
        (
            table.name,
            table.dice,
            [(spelled(r.numbers).replace("–", "-"), *map(one_line, r.cells)) for r in table.rows],
        )
        for table in read_page(title, text).random_tables
    ]


def text_of(path):
    return "\n\n".join(text for _, text in bring([path]).pages)
