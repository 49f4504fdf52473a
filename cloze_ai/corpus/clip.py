"""Where in a film a sentence is said."""

import json
from dataclasses import astuple, dataclass
from pathlib import PureWindowsPath


@dataclass(frozen=True, slots=True)
class Film:
    """A video or sound file, as it was found when its subtitles were read."""

    path: str
    size: int

    @property
    def name(self) -> str:
        return PureWindowsPath(self.path).name  # which knows both separators


@dataclass(frozen=True, slots=True)
class Timing:
    """When a sentence is said, in seconds of the subtitles."""

    start: float
    end: float
    earliest: float
    """The start of its first cue, with what room the cue before leaves."""
    latest: float
    shares_start: bool = False
    """Whether its first cue begins with another sentence, so that `start` is an estimate."""
    shares_end: bool = False

    @property
    def clock(self) -> str:
        """The start as a player shows it, such as "4:07" or "1:04:07"."""
        minutes, seconds = divmod(int(self.start), 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@dataclass(frozen=True, slots=True)
class Clip:
    film: Film
    timing: Timing
    language: str
    """The language of the sound track to cut from."""

    def packed(self) -> str:
        return json.dumps(astuple(self), separators=(",", ":"))

    @classmethod
    def unpacked(cls, packed: str) -> "Clip":
        film, timing, language = json.loads(packed)
        return cls(Film(*film), Timing(*timing), language)
