"""What each engine needs of its bundle's settings, so that a damaged manifest fails on loading."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

_Share = Annotated[float, Meta(ge=0)]


class _Thresholds(Struct):
    low: _Share
    medium: _Share
    high: _Share


class _Calibration(Struct):
    scale: float
    bias: float


class _Decoder(Struct):
    threshold: float
    share_of_peak: float


class _FallbackDecoder(_Decoder):
    enough: float


class _Window(Struct, forbid_unknown_fields=True):
    size: int
    overlap: Annotated[int, Meta(ge=0)]
    emoji: bool = False

    def __post_init__(self) -> None:
        if self.size - 2 <= self.overlap:
            raise ValueError("The overlap fills the window")


class _Exit(Struct):
    civil_below: float  # a logit
    then: str  # the graph that goes on, for any other window. The first follows the linear model alone.
    # Early layers hedge. These, for the verdict and each category, rank a window among those that go on.
    shifts: tuple[float, ...] = (0.0,)


class _Passage(Struct):
    """The linear model votes no lower than its worst passage, which civil words cannot outvote."""

    tokens: Annotated[int, Meta(ge=1)]
    margin: float  # taken off the passage's logit, since a long text has many passages
    at_most: float  # low enough to leave the verdict to the network


class TaggerSettings(Struct):
    heads: dict[str, Annotated[int, Meta(ge=0)]]
    window: _Window
    thresholds: _Thresholds
    decoder: _Decoder
    marks: _Decoder | UnsetType = UNSET
    calibration: _Calibration | UnsetType = UNSET
    exits: tuple[_Exit, ...] = ()
    passage: _Passage | None = None
    languages: dict[str, _Thresholds] = {}


class FallbackSettings(Struct):
    thresholds: _Thresholds
    decoder: _FallbackDecoder
    calibration: _Calibration
