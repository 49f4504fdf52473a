from .widgets import *  # noqa: F403  # MOVED
