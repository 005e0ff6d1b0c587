"""Characters, actions, the gate, the log, undo, wording and the command language. No Qt."""
