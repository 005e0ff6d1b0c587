import ast
from collections import Counter
from pathlib import Path

import gmscreen


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for file in Path(gmscreen.__file__).parent.rglob("*.py")
        for node in ast.parse(file.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    )
    assert names["Engine"] == 1
    assert [name for name, count in names.items() if count > 1] == []
