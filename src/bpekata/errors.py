"""The errors that the command line shows without a traceback."""


class InputError(ValueError):
    """The request or its input is wrong. The message is one line that names the cause."""


class ModelError(InputError):
    """A model, or a part of one, cannot be used."""
