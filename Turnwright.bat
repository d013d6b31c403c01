@echo off
rem Double-click this to open the desk.
set PYTHON=python
where py >nul 2>nul && set PYTHON=py -3
%PYTHON% "%~dp0start.py" %*
if errorlevel 1 pause
