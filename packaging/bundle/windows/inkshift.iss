; An installer for one user, which needs no administrator. build.py defines Version and Root.

[Setup]
AppId=Inkshift
AppName=Inkshift
AppVersion={#Version}
DefaultDirName={autopf}\Inkshift
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
DisableProgramGroupPage=yes
SetupIconFile={#Root}\build\bundle\inkshift.ico
UninstallDisplayIcon={app}\inkshiftw.exe

[InstallDelete]
; An earlier version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Root}\dist\inkshift\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Inkshift"; Filename: "{app}\inkshiftw.exe"

[Run]
Filename: "{app}\inkshiftw.exe"; Description: "Open Inkshift"; Flags: postinstall nowait skipifsilent
