"""Every message that the page can send. Anything else is refused before it is looked at further."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

Count = Annotated[int, Field(ge=0, lt=2**31)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class SignIn(_Strict):
    """The body of the two HTTP requests. `member` chooses between the sign-ins of one browser."""

    ticket: Annotated[str, Field(pattern=r"^[!-~]{0,100}$")] | None = None
    member: Annotated[str, Field(pattern=r"^[0-9]{1,20}$")] | None = None


class Open(_Strict):
    type: Literal["open"] = "open"
    address: Annotated[str, Field(max_length=100)]
    # How many minutes the device's clock is ahead of UTC, for the times in refusals.
    utc_offset: Annotated[int, Field(ge=-14 * 60, le=14 * 60)] = 0


class Here(_Strict):
    """The page's pulse: whether it is in view, and which step it has shown."""

    type: Literal["here"] = "here"
    is_visible: bool
    step: Count


class Play(_Strict):
    type: Literal["move"] = "move"
    step: Count
    move: Annotated[str, Field(max_length=100)]


class Show(_Strict):
    """Go to the position after this many moves."""

    type: Literal["show"] = "show"
    moves: Count


class Answer(_Strict):
    type: Literal["answer"] = "answer"
    offer: Count
    accept: bool


class DropPlan(_Strict):
    type: Literal["drop-plan"] = "drop-plan"
    plan: Annotated[int, Field(ge=0, lt=2**53)]


Action = Literal[
    "abort",
    "better",
    "claim",
    "draw",
    "evaluate",
    "give-time",
    "hint",
    "next",
    "plan",
    "play-from",
    "present",
    "punishment",
    "rematch",
    "resign",
    "restore",
    "retry",
    "reveal",
    "review",
    "takeback",
]


class Tap(_Strict):
    """A button that needs nothing but the step at which it was offered."""

    type: Action
    step: Count


Request = Open | Here | Play | Show | Answer | DropPlan | Tap
_ADAPTER: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


def parse(text: str) -> Request:
    """Read one message. Raises ValueError."""
    return _ADAPTER.validate_json(text)
