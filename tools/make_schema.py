"""This script writes docs/campaign.schema.json from the types that the campaign file
is read with.
"""

import json
from pathlib import Path

import msgspec

from gmscreen.storage.campaign_file import CampaignDocument
from gmscreen.storage.layout import FORMAT

SCHEMA = Path(__file__).parent.parent / "docs" / "campaign.schema.json"


def schema_text() -> str:
    schema = msgspec.json.schema(CampaignDocument)
    types = schema["$defs"]
    types["CampaignDocument"]["properties"]["format"] = {"const": FORMAT}
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    # Through msgspec first, since some defaults are Structs.
    return json.dumps(msgspec.to_builtins(heading | schema), indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    SCHEMA.write_bytes(schema_text().encode())
