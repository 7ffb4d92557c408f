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
      # Android updates an app only with one that has the same key. Uninstalling loses the games.
      - name: Unpack the signing key
        env:
          KEY_STORE: ${{ secrets.ANDROID_KEY_STORE }}
        run: |
          if [ -z "$KEY_STORE" ]; then
            echo "::error::Set the secret ANDROID_KEY_STORE: see Native builds in docs/reference/running.md."
            exit 1
          fi
          base64 --decode <<< "$KEY_STORE" > "$RUNNER_TEMP/signing.jks"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      # The lock file sets the version of flet, which sets that of its builder.
      - run: pip install -c requirements.lock "flet[cli]" packaging
      - name: Lock the app's packages, and name the address that its links open
        env:
          ADDRESS: ${{ vars.SCOREKEEPER_LINK_ADDRESS }}
        run: |
          python -m tests.native.packages > "$RUNNER_TEMP/phone.lock"
          echo "$ADDRESS" > scorekeeper/hosting/published.txt
      - name: Build
        env:
          PIP_CONSTRAINT: ${{ runner.temp }}/phone.lock
          FLET_ANDROID_SIGNING_KEY_STORE: ${{ runner.temp }}/signing.jks
          FLET_ANDROID_SIGNING_KEY_STORE_PASSWORD: ${{ secrets.ANDROID_KEY_STORE_PASSWORD }}
          FLET_ANDROID_SIGNING_KEY_ALIAS: upload
        run: >-
          flet build apk --yes --no-rich-output --python-version 3.14
          --build-number "$GITHUB_RUN_NUMBER"
      - uses: actions/upload-artifact@v6
        with:
          name: scorekeeper-apk
          path: build/apk/*.apk
          if-no-files-found: error
