"""Actions, the gate that turns them into entries, and what the players may see."""
