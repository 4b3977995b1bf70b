"""The quiz that is under way, for a front end whose pages can be reloaded or opened twice."""

import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from bpekata.app import quiz
from bpekata.app.session import Session
from bpekata.store.cache import CachedResult

Action = Literal["reveal", "answer", "tick", "skip", "next"]


@dataclass(frozen=True)
class QuizState:
    cards: list[quiz.Card]
    results: tuple[bool, ...] = ()  # whether each finished question went well
    index: int = 0
    shows_points: bool = False
    said: tuple[str, ...] = ()  # the answers to this question so far
    read_back: quiz.Taken | None = None  # an answer that waits to be confirmed

    @property
    def card(self) -> quiz.Card:
        return self.cards[self.index]

    @property
    def is_marked(self) -> bool:
        return len(self.results) > self.index

    @property
    def name(self) -> str:
        """A name that changes with every action."""
        counts = self.card.seed, self.index, self.shows_points, len(self.said), self.is_marked
        return "-".join(str(int(each)) for each in counts)


class OpenQuiz:
    """It is held in memory too, since `.bpekata` may be read-only."""

    def __init__(self, session: Session) -> None:
        self._stored = CachedResult[QuizState](session.workspace, "quiz", None)
        self._lock = threading.RLock()
        self._state: QuizState | None = None
        with suppress(KeyError):
            self._state = self._stored.read()

    def state(self, session: Session) -> QuizState:
        with self._lock:
            return self._state or self._keep(QuizState(quiz.draw(session)))

    def act(self, session: Session, on: str, action: Action, text: str, points: str) -> QuizState:
        """Take an action on the state named `on`. If the quiz has moved on since, do nothing."""
        with self._lock:
            state = self.state(session)
            if on != state.name or state.is_marked != (action == "next"):
                return state
            return self._keep(_after(session, state, action, text, points))

    def _keep(self, state: QuizState) -> QuizState:
        self._state = state
        self._stored.write(state, [])
        return state


def _after(session: Session, state: QuizState, action: Action, text: str, points: str) -> QuizState:
    card = state.card
    match action:
        case "next" if state.index + 1 < len(state.cards):
            return QuizState(state.cards, state.results, state.index + 1)
        case "next":
            return QuizState(quiz.draw(session))
        case "reveal":
            return replace(state, shows_points=bool(card.question.points))
        case "answer":
            result = quiz.answer(
                session, card, text, state.read_back.heard if state.read_back else ""
            )
            state = replace(state, said=(*state.said, text))
            if not isinstance(result, bool):
                return replace(state, read_back=result)
        case "tick":
            result = quiz.tick(session, card, [points])
        case "skip":
            result = quiz.skip(session, card)
    return replace(state, results=(*state.results, result))
