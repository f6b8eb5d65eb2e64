; The installer, for one user and with no administrator. pack.cmake defines the names in capitals.
; /S installs with no questions, /PATH also adds to the PATH, and /D=FOLDER, last, chooses the folder.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
Name vecscope
OutFile "${OUTPUT}"

!define uninstallKey Software\Microsoft\Windows\CurrentVersion\Uninstall\vecscope
InstallDir "$LOCALAPPDATA\Programs\vecscope"
InstallDirRegKey HKCU ${uninstallKey} InstallLocation

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\vecscope.exe"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro editPath how
    InitPluginsDir
    File "/oname=$PLUGINSDIR\edit_path.exe" "${EDIT_PATH}"
    ExecWait '"$PLUGINSDIR\edit_path.exe" ${how} "$INSTDIR"' $0
    ${If} $0 != 0
        MessageBox MB_ICONEXCLAMATION "The PATH could not be changed." /SD IDOK
    ${EndIf}
!macroend

; Windows does not let a running program be replaced or removed.
!macro requireClosed
    ${DoWhile} ${FileExists} "$INSTDIR\vecscope.exe"
        ClearErrors
        Delete "$INSTDIR\vecscope.exe"
        ${If} ${Errors}
        ${AndIf} ${Cmd} `MessageBox MB_RETRYCANCEL "vecscope is running. Close it, and then retry." /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

Section "vecscope, with its Start menu entry and the .scene type"
    SectionIn RO
    !insertmacro requireClosed
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ; A shortcut starts its program in the folder that was last set.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\vecscope.lnk" "$INSTDIR\vecscope.exe"

    WriteRegStr HKCU Software\Classes\vecscope.scene "" "vecscope scene"
    WriteRegStr HKCU Software\Classes\vecscope.scene\DefaultIcon "" "$INSTDIR\vecscope.exe,0"
    WriteRegStr HKCU Software\Classes\vecscope.scene\shell\open\command "" '"$INSTDIR\vecscope.exe" "%1"'
    WriteRegStr HKCU Software\Classes\.scene\OpenWithProgids vecscope.scene ""
    ; Game engines use this ending too. One that has it keeps it, and vecscope is then under "Open with".
    ReadRegStr $0 HKCR .scene ""
    ${If} $0 == ""
        WriteRegStr HKCU Software\Classes\.scene "" vecscope.scene
    ${EndIf}
    ${RefreshShellIcons}

    WriteRegStr HKCU ${uninstallKey} DisplayName vecscope
    WriteRegStr HKCU ${uninstallKey} DisplayVersion "${VERSION}"
    WriteRegStr HKCU ${uninstallKey} DisplayIcon "$INSTDIR\vecscope.exe"
    WriteRegStr HKCU ${uninstallKey} InstallLocation "$INSTDIR"
    WriteRegStr HKCU ${uninstallKey} UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU ${uninstallKey} QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU ${uninstallKey} NoModify 1
    WriteRegDWORD HKCU ${uninstallKey} NoRepair 1
SectionEnd

Section /o "Add it to the PATH, for use in a terminal" pathSection
    !insertmacro editPath add
SectionEnd

Function .onInit
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /PATH $1
    ${IfNot} ${Errors}
        !insertmacro SelectSection ${pathSection}
    ${EndIf}
FunctionEnd

Section Uninstall
    !insertmacro requireClosed
    !insertmacro editPath remove
    Delete "$SMPROGRAMS\vecscope.lnk"

    ReadRegStr $0 HKCU Software\Classes\.scene ""
    ${If} $0 == vecscope.scene
        DeleteRegValue HKCU Software\Classes\.scene ""
    ${EndIf}
    DeleteRegValue HKCU Software\Classes\.scene\OpenWithProgids vecscope.scene
    DeleteRegKey /ifempty HKCU Software\Classes\.scene\OpenWithProgids
    DeleteRegKey /ifempty HKCU Software\Classes\.scene
    DeleteRegKey HKCU Software\Classes\vecscope.scene
    DeleteRegKey HKCU ${uninstallKey}
    ${RefreshShellIcons}

    ; Each installed file goes by its name, so that whatever the user has put in the folder stays.
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    SetOutPath "$TEMP"
    RMDir "$INSTDIR"
SectionEnd
