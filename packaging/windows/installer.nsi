; GM Screen for one user, with no administrator's rights.
; build.py defines APP (the unpacked app), ICON, VERSION and OUT.
Target amd64-unicode
!include LogicLib.nsh
!include MUI2.nsh

Name "GM Screen"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\GM Screen"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "GM Screen ${VERSION}"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\GM Screen"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs GM Screen ${VERSION} for you alone, and puts it in \
  the Start menu.$\r$\n$\r$\nIt replaces any other version. Your campaigns stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\GM Screen.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes GM Screen. Your campaigns and backups stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running can't be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "GM Screen is open. Close it first." /SD IDCANCEL IDCANCEL`
      Abort "Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; Only what an installer put there, in case the GM keeps a campaign in this folder.
!macro RemoveApp
  !insertmacro WaitUntilClosed "GM Screen.exe"
  !insertmacro WaitUntilClosed "gmscreen.exe"
  ${If} ${FileExists} "$INSTDIR\Uninstall.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\GM Screen.exe"
    Delete "$INSTDIR\gmscreen.exe"
    Delete "$INSTDIR\LICENSE"
    Delete "$INSTDIR\Uninstall.exe"
  ${EndIf}
!macroend

Section
  !insertmacro RemoveApp
  SetOutPath $INSTDIR
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  File /r "${APP}\*"
  CreateShortcut "$SMPROGRAMS\GM Screen.lnk" "$INSTDIR\GM Screen.exe"
  WriteRegStr HKCU "${ENTRY}" DisplayName "GM Screen"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\GM Screen.exe"
  WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveApp
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\GM Screen.lnk"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
