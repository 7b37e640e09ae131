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
          # Bounded, but random: it can find a bug that the change did not cause.
          - name: fuzz
            command: make fuzz-go
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.name == 'tests'
      - run: ${{ matrix.command }}
      - name: Upload the shrunk failures
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failures-${{ matrix.name }}
          path: out/**/*.json
          if-no-files-found: ignore
