name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v4
        if: runner.os == 'Linux'
        with:
          node-version: 20
      - if: runner.os == 'Linux'
        name: Every check, and the lowest allowed versions
        run: bash .ci/run
      # These runners have no OpenGL 3.3, Xvfb, ngspice or Chromium, so those tests are left to Linux.
      - if: runner.os != 'Linux'
        run: pip install uv && uv run pytest -m "not graphics and not ngspice and not web"
