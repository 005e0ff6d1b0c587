name: Test and build

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The Linux app runs on systems as new as the one that built it, or newer.
          - { os: ubuntu-22.04, python: "3.11", run: ./run }
          - { os: ubuntu-latest, python: "3.13", run: ./run }
          - { os: windows-latest, python: "3.13", run: .\run.cmd }
          - { os: macos-latest, python: "3.13", run: ./run }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install system packages
        if: runner.os == 'Linux'
        run: sudo sh -c '. packaging/system-packages.sh; install_for_tests'
      - name: Check and test
        run: ${{ matrix.run }} test
      - name: Build
        run: python packaging/bundle.py dist
      - name: Test what was built
        run: ${{ matrix.run }} test tests/packaging
        env:
          GMSCREEN_DIST: dist
      - uses: actions/upload-artifact@v4
        with:
          name: gmscreen-${{ matrix.os }}
          path: dist
