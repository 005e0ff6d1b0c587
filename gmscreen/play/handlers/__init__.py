"""What each action does to a draft of the state. Only the gate calls these."""
