"""Which gap makes the best card. The numbers that decide it are all in `weights.py`."""
