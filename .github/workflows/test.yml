name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # tests/anki/test_update.py installs version 1.0.0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: sudo .ci/install-packages
      - run: scripts/test

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: ./build.sh
      - uses: actions/upload-artifact@v4
        with:
          name: add-on
          path: dist/*.ankiaddon
          compression-level: 0

  in-anki:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15, macos-15-intel, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: sudo .ci/install-packages
      - name: Install the built file in Anki and use it
        env:
          PYTHON: python
        run: |
          source scripts/setup.sh
          set_up hypothesis pytest uv
          set_up_ankis
          pytest tests/anki/test_installed.py tests/anki/test_runtime.py
