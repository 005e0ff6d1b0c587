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
          # The oldest and the newest Python. The Linux app runs on systems as new as its builder.
          - { os: ubuntu-24.04, python: "3.11", run: ./run, build: bundle.py }
          - { os: ubuntu-latest, python: "3.14", run: ./run, build: bundle.py }
          - { os: windows-latest, python: "3.14", run: .\run.cmd, build: windows/build.py }
          - { os: macos-latest, python: "3.14", run: ./run, build: bundle.py }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Make the environment with that Python
        if: runner.os == 'Windows'
        run: Add-Content $env:GITHUB_ENV "PY_PYTHON3=${{ matrix.python }}"
      - name: Install system packages
        if: runner.os == 'Linux'
        run: sudo sh -c '. packaging/system-packages.sh; install_for_tests'
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Check and test
        run: ${{ matrix.run }} test
      - name: Build
        run: python packaging/${{ matrix.build }} dist
      - name: Test what was built
        run: ${{ matrix.run }} test tests/packaging
        env:
          GMSCREEN_DIST: dist
      - name: Try the installer
        if: runner.os == 'Windows'
        run: python packaging/windows/try_installer.py (Get-Item dist/*-setup.exe).FullName
      - uses: actions/upload-artifact@v7
        with:
          name: gmscreen-${{ matrix.os }}
          path: dist
