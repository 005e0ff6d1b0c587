@echo off
rem run [ARGUMENT ...]        sets GM Screen up where needed, and starts it
rem run test [ARGUMENT ...]   does the same for the checks and tests; arguments go to pytest
setlocal
set "root=%~dp0"
set "venv=%root%.venv"
set "purpose=app"
set "wanted=."
if "%~1"=="test" set "purpose=test"
if "%~1"=="test" set "wanted=.[test]"

rem An environment stops working when its folder moves or its Python is replaced.
"%venv%\Scripts\python.exe" -c "import pip, os, sys; sys.exit(open(os.path.join(sys.prefix, 'made-in'), 'rb').read() != os.fsencode(sys.prefix.lower()))" >nul 2>&1 && goto install

set "python="
for %%P in ("py -3" "python" "python3") do if not defined python (
    %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "python=%%~P"
)
if not defined python (
    >&2 echo GM Screen needs Python 3.11 or later: see https://www.python.org/downloads/
    exit /b 1
)
>&2 echo Making a virtual environment in "%venv%"
%python% -m venv --clear "%venv%" >&2 || exit /b 1
"%venv%\Scripts\python.exe" -c "import os, sys; open(os.path.join(sys.prefix, 'made-in'), 'wb').write(os.fsencode(sys.prefix.lower()))"

:install
fc /b "%root%pyproject.toml" "%venv%\installed-%purpose%.toml" >nul 2>&1 && goto start
>&2 echo Installing GM Screen's Python packages. The first time takes a minute or two.
del "%venv%\installed-*.toml" >nul 2>&1
pushd "%root%"
"%venv%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check --editable "%wanted%" >&2 <nul
set "status=%errorlevel%"
popd
if not "%status%"=="0" (
    >&2 echo The packages couldn't be installed. This step needs the internet; then try again.
    exit /b 1
)
copy /y "%root%pyproject.toml" "%venv%\installed-app.toml" >nul
copy /y "%root%pyproject.toml" "%venv%\installed-%purpose%.toml" >nul

:start
if "%purpose%"=="test" goto test
rem With no arguments it is the window, which needs no console.
if "%~1"=="" (
    start "" "%venv%\Scripts\gmscreen-window.exe"
    exit /b 0
)
"%venv%\Scripts\gmscreen.exe" %*
exit /b %errorlevel%

:test
"%venv%\Scripts\python.exe" "%root%packaging\check.py" %*
exit /b %errorlevel%
