"""Everything that is kept in a workspace: the history, earlier code, mocks and cached verdicts."""
