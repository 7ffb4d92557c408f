name: Android app

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      # The lock file sets the version of flet, which sets that of its builder.
      - run: pip install -c requirements.lock "flet[cli]"
      - run: flet build apk --yes --no-rich-output --build-number "$GITHUB_RUN_NUMBER"
      - uses: actions/upload-artifact@v6
        with:
          name: scorekeeper-apk
          path: build/apk/*.apk
          if-no-files-found: error
