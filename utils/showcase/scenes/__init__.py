"""The inputs of the shaders that the demo runs."""
