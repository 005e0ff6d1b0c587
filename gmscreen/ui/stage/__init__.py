"""The centre of the window: the latest roll, its ways out, and the prompt for table dice."""
