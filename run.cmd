@echo off
rem Runs a command in the project's environment, from cmd.exe or PowerShell: .\run.cmd opfor turn
setlocal
set "uv=uv"
where /q uv && goto run
set "uv=%~dp0.uv\Scripts\uv.exe"
if exist "%uv%" goto run

echo First run: installing into .uv and .venv 1>&2
set "python=python"
where /q py && set "python=py"
%python% -m venv "%~dp0.uv" || exit /b 1
"%~dp0.uv\Scripts\python.exe" -m pip install --quiet uv 1>&2 || exit /b 1

:run
rem The dot keeps the folder's last backslash from escaping the quote.
"%uv%" run --quiet --project "%~dp0." %*
exit /b %errorlevel%
