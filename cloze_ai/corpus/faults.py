from .damaged_text import *  # noqa: F403  # MOVED
