@echo off
rem Has LabVIEW load and compile a copy of every VI in this folder, and shows its report.
setlocal
if "%~1"=="" goto usage
if not exist "%~1" goto usage

rem A mass compile may save the VIs, so it gets copies, in a folder that has no earlier report.
set run=0
:next_folder
set /a run+=1 >nul
set "work=%TEMP%\clwire-vis-%run%"
if exist "%work%" goto next_folder
set "report=%work%\report.txt"
mkdir "%work%"
copy "%~dp0*.vi" "%work%" >nul
copy "%~dp0clwire.lvlib" "%work%" >nul
copy "%~dp0..\..\bin\clwire.dll" "%work%" >nul
if not exist "%work%\clw_lv_version.vi" goto failed
if not exist "%work%\clwire.dll" goto failed

call LabVIEWCLI -OperationName MassCompile -LabVIEWPath "%~1" -DirectoryToCompile "%work%" -MassCompileLogFile "%report%"
set "status=%ERRORLEVEL%"
if not exist "%report%" goto no_report
type "%report%"
echo The report is "%report%".
"%SystemRoot%\System32\find.exe" "Bad VI" <"%report%" >nul
if not errorlevel 1 goto bad
if not "%status%"=="0" goto bad
echo LabVIEW reported no bad VI.
exit /b 0

:bad
echo LabVIEW could not load or compile every VI.
exit /b 1

:no_report
echo LabVIEW wrote no report. LabVIEWCLI must be installed, and TCP/IP be on in LabVIEW's Tools, Options, VI Server.
echo If LabVIEW crashed, that is a result too.
exit /b 2

:failed
echo The files could not be copied. Run this in the unzipped package, where bin\clwire.dll is two folders up.
exit /b 2

:usage
echo Usage: load-all "C:\Program Files\National Instruments\LabVIEW 2020\LabVIEW.exe"
exit /b 2
