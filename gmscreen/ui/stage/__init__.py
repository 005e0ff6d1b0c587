"""This package builds the stage: the latest roll, its ways out, and the prompt for table dice."""
