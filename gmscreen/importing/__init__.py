"""Outside files become characters, pages and games here."""
