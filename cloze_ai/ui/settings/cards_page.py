from .pages import *  # noqa: F403  # MOVED
