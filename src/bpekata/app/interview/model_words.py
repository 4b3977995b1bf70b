"""Put the model's part into words. Its own text is always marked as the model's, and escaped."""

from contextlib import suppress

from bpekata.errors import InputError
from bpekata.interviewer.model.client import chosen_model
from bpekata.interviewer.questions import Question
from bpekata.markdown import escaped
from bpekata.store.mock_events import Probed
from bpekata.text import printable


def notice(name: str, host: str) -> str:
    """Return plain text, which the candidate sees before anything is sent."""
    return printable(f"Your code and words go to {host}, for the model {name} to read.")


def current_notice() -> str:
    """Return the notice for the settings as they are now, which a resumed mock may have changed."""
    with suppress(InputError):
        if model := chosen_model():
            return notice(model.name, model.host)
    return ""


def as_question(probe: Probed) -> Question:
    return Question(probe.name, f"The model asks: {escaped(probe.text)}")
