import pytest

from gmscreen.importing.party import import_party
from tests.table import Table


@pytest.fixture
def bring(tmp_path):
    """Imports text or bytes into a table, or a new one under that rule, which gains `.said`."""

    def bring(content, table="dwindling"):
        table = Table(table) if isinstance(table, str) else table
        path = tmp_path / "party"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        table.said = import_party(table.campaign, path, table.now)
        return table

    return bring
