name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
          cache: npm
      # A fixed version, so that a new lint doesn't fail an unrelated change.
      - run: rustup toolchain install 1.100.1 --profile default && rustup default 1.100.1
      - run: bash .ci/run
