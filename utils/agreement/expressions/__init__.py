"""Random HLSL expressions whose results are defined and exact, and ways to run them."""
