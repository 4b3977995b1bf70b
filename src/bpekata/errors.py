"""The errors that a front end shows without a traceback."""


class InputError(ValueError):
    """The request or its input is wrong. The message is one line that names the cause."""


class ModelError(InputError):
    """A model, or a part of one, cannot be used."""


class GraderError(Exception):
    """The grader itself failed. This says nothing about the answer, so it is never stored."""


class NotInInterface(AttributeError):
    """A learner's test has used something that only their own class has."""


def check_length(limit: int, text: str, what: str) -> None:
    """Refuse a text that is too long. `what` is what the message calls it."""
    if len(text) > limit:
        raise InputError(f"the {what} is over the limit of {limit:,} characters")
