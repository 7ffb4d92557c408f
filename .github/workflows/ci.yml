name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian, as root, so that the script can install all three browser engines.
    container:
      image: python:${{ matrix.python }}-bookworm
      options: --shm-size=2g
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v6
      - run: bash .ci/run

  # On the Python that the Android build bundles, which those containers lack.
  android-layout:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: python tests/check.py tests/native
        env:
          SCOREKEEPER_PHONE_PYTHON: python3.14
