name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: |
            3.10
            3.13
            3.12
      - run: .ci/run

  # These follow the README: make on macOS, and the route without make on Windows.
  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    env:
      PIP_CONSTRAINT: requirements.lock
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: make test
      - run: make verify

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    env:
      PIP_CONSTRAINT: requirements.lock
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m venv .venv
      - run: .venv\Scripts\python -m pip install -e ".[dev]"
      - run: .venv\Scripts\bpekata check
      - run: .venv\Scripts\pytest --solutions-only --numprocesses auto -m "not exhaustive"
