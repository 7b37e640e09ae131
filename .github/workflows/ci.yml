name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # Repeatable, so it can gate a merge.
          - name: tests
            command: .ci/run
          # Bounded, but random: a failure is a new bug, though the change may not have caused it.
          - name: fuzz
            command: make fuzz-go
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v3
        if: matrix.name == 'tests'
      - run: ${{ matrix.command }}
        env:
          # Ubuntu's AppArmor rules leave the runner's chromium no usable sandbox. Chrome has one.
          BRIDGEFUZZ_CHROMIUM: google-chrome
      - name: Upload the shrunk failures
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: failures-${{ matrix.name }}
          path: out/**/*.json
          if-no-files-found: ignore
