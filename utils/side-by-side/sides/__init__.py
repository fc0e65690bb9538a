"""Runs two compilers' shaders on the same data. See docs/side-by-side.md."""
