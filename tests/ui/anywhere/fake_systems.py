"""Stand-ins for pywin32 and PyObjC, written from their documentation, with one editor in each.

They show that the adapters hang together, and not that the real systems behave so.
"""

from types import SimpleNamespace as Names

EDITOR, WATCHER, OURS = 11, 12, 13


class System:
    """The editor acts on keys only when it is told to catch up."""

    def __init__(self):
        self.selected = ""
        self.front = EDITOR
        self.is_busy = False
        self.queue = []
        self.hot_keys = {}
        self.changes = 0
        self.marks = {}  # other formats that a copy adds
        self.down = []

    def hear(self, keys):
        self.queue.append(keys)
        if not self.is_busy:
            self.catch_up()

    def catch_up(self):
        self.is_busy = False
        while self.queue:
            keys = self.queue.pop(0)
            if keys == self.COPY and self.selected:
                self.copy({self.TEXT: self.encode(self.selected), **self.marks})
            elif keys == self.PASTE:
                self.selected = self.read(EDITOR)


class Win32Error(Exception):
    pass


class Windows(System):
    TEXT, COPY, PASTE = 13, (0x11, 0x2D), (0x11, 0x56)
    DEFAULT_KEYS = (0x4000 | 2 | 4, 0x77)

    def __init__(self):
        super().__init__()
        self.picture = {8: b"\0dib", 0xC100: b"own"}
        self.owner = self.opener = None
        self.board, self.formats = {}, {}
        self.kind = Names()
        self.modules = {
            "pywintypes": Names(error=Win32Error),
            "win32process": Names(GetWindowThreadProcessId=lambda window: (0, window)),
            "win32con": Names(
                **{"MOD_ALT": 1, "MOD_CONTROL": 2, "MOD_SHIFT": 4, "MOD_WIN": 8},
                **{"MOD_NOREPEAT": 0x4000, "HWND_MESSAGE": -3, "SMTO_NORMAL": 0},
                **{"WM_NULL": 0, "WM_RENDERFORMAT": 773, "WM_HOTKEY": 786},
                **{"VK_SHIFT": 0x10, "VK_CONTROL": 0x11, "VK_INSERT": 0x2D, "VK_F8": 0x77},
                **{"KEYEVENTF_EXTENDEDKEY": 1, "KEYEVENTF_KEYUP": 2},
                **{"CF_BITMAP": 2, "CF_METAFILEPICT": 3, "CF_PALETTE": 9, "CF_UNICODETEXT": 13},
                **{"CF_ENHMETAFILE": 14, "CF_OWNERDISPLAY": 128, "CF_DSPENHMETAFILE": 142},
                **{"CF_PRIVATEFIRST": 512, "CF_GDIOBJLAST": 1023},
            ),
            "win32api": Names(
                GetAsyncKeyState=lambda key: -0x8000 * (key in self.down),
                MapVirtualKey=lambda key, kind: key,
                keybd_event=self._key,
            ),
            "win32gui": Names(
                WNDCLASS=lambda: self.kind,
                RegisterClass=id,
                CreateWindow=lambda *details: OURS,
                DestroyWindow=id,
                RegisterHotKey=self._register,
                UnregisterHotKey=self._unregister,
                GetForegroundWindow=lambda: self.front,
                SetForegroundWindow=lambda window: setattr(self, "front", window),
                GetClassName=lambda window: "Notepad",
                IsWindow=bool,
                SendMessageTimeout=lambda *details: _require(not self.is_busy),
            ),
            "win32clipboard": Names(
                OpenClipboard=self._open,
                CloseClipboard=lambda: setattr(self, "opener", None),
                EmptyClipboard=lambda: self.copy({}, _require(self.opener)),
                EnumClipboardFormats=lambda last: min(
                    (f for f in self.board if f > last), default=0
                ),
                GetClipboardData=lambda form: self.board[form].decode("utf-16-le")[:-1],
                GetClipboardDataHandle=lambda form: [self.board[form]],
                GetGlobalMemory=lambda handle: handle[0],
                IsClipboardFormatAvailable=lambda form: form in self.board,
                SetClipboardData=self._set,
                GetClipboardOwner=lambda: _require(self.owner),
                GetOpenClipboardWindow=lambda: _require(self.opener),
                GetClipboardSequenceNumber=lambda: self.changes,
                RegisterClipboardFormat=lambda name: self.formats.setdefault(
                    name, 0xC000 + len(self.formats)
                ),
            ),
        }

    def encode(self, text):
        return f"{text}\0".encode("utf-16-le")

    def copy(self, forms, owner=EDITOR):
        self.board, self.owner = dict(forms), owner
        self.changes += 1

    def read(self, reader):
        self._open(reader)
        if self.board[self.TEXT] is None:
            self.kind.lpfnWndProc[773](OURS, 773, self.TEXT, 0)
        self.opener = None
        return (self.board[self.TEXT] or b"").decode("utf-16-le")[:-1]

    def press(self, keys):
        self.kind.lpfnWndProc[786](OURS, 786, self.hot_keys[keys], 0)

    def _open(self, window):
        _require(not self.opener)
        self.opener = window

    def _set(self, form, data):
        _require(self.opener)
        self.board[form] = self.encode(data) if isinstance(data, str) else data and bytes(data)
        self.board[form] = self.board[form] or None
        _require(data)

    def _key(self, key, scan, flags, extra):
        if flags & 2:
            self.down.remove(key)
        else:
            self.down.append(key)
            self.hear(tuple(self.down))

    def _register(self, window, number, *keys):
        _require(keys not in self.hot_keys)
        self.hot_keys[keys] = number

    def _unregister(self, window, number):
        self.hot_keys = {keys: n for keys, n in self.hot_keys.items() if n != number}


def _require(value):
    if not value:
        raise Win32Error
    return value


class _Object:
    @classmethod
    def alloc(cls):
        return cls()

    def init(self):
        return self


class _Item(_Object, dict):
    types, dataForType_ = dict.keys, dict.get

    def setData_forType_(self, data, kind):
        self[kind] = data


class MacOS(System):
    """With the Dvorak layout, whose C and V are on the keys 34 and 47."""

    COMMAND = 1 << 20
    TEXT, COPY, PASTE = "public.utf8-plain-text", (COMMAND, 34), (COMMAND, 47)
    DEFAULT_KEYS = (0x100 | 0x200, 100)

    def __init__(self):
        super().__init__()
        self.picture = {"public.png": b"\0png", "com.example.own": b"own"}
        self.is_allowed = True
        self.board, self.owner = _Item(), None
        pasteboard = Names(
            changeCount=lambda: self.changes,
            types=lambda: list(self.board),
            pasteboardItems=lambda: [self.board],
            stringForType_=lambda kind: self.read(OURS),
            clearContents=lambda: self.copy({}),
            writeObjects_=lambda items: self.board.update(*items),
            declareTypes_owner_=lambda kinds, owner: self.copy(dict.fromkeys(kinds), owner),
            setString_forType_=lambda text, kind: self.board.update({kind: text.encode()}),
        )
        self.modules = {
            "AppKit": Names(
                NSObject=_Object,
                NSPasteboardItem=_Item,
                NSPasteboard=Names(generalPasteboard=lambda: pasteboard),
                NSPasteboardTypeString=self.TEXT,
                NSWorkspace=Names(sharedWorkspace=lambda: self),
                NSRunningApplication=Names(runningApplicationWithProcessIdentifier_=self._program),
                NSApplicationActivateIgnoringOtherApps=2,
                NSEvent=Names(
                    eventWithCGEvent_=self._typed, pressedMouseButtons=lambda: sum(self.down)
                ),
                NSEventModifierFlagCommand=self.COMMAND,
            ),
            "Quartz": Names(
                CGPreflightPostEventAccess=lambda: self.is_allowed,
                CGRequestPostEventAccess=lambda: False,
                CGEventCreateKeyboardEvent=lambda _, code, down: Names(code=code, down=down),
                CGEventSetFlags=lambda event, flags: setattr(event, "flags", flags),
                CGEventPost=lambda tap, event: event.down and self.hear((event.flags, event.code)),
                CGEventSourceKeyState=lambda keyboard, key: False,
                kCGEventFlagMaskCommand=self.COMMAND,
                kCGEventSourceStateHIDSystemState=1,
                kCGHIDEventTap=0,
            ),
            "quickmachotkey": Names(
                quickHotKey=self._hot_key,
                mask=lambda *keys: sum(keys),
                constants=Names(
                    **{"cmdKey": 0x100, "shiftKey": 0x200, "optionKey": 0x800},
                    **{"controlKey": 0x1000, "kVK_CapsLock": 57, "kVK_Function": 63, "kVK_F8": 100},
                ),
            ),
        }

    def encode(self, text):
        return text.encode()

    def copy(self, forms, owner=None):
        self.board, self.owner = _Item(forms), owner
        self.changes += 1
        return self.changes

    def read(self, reader):
        if self.board[self.TEXT] is None:
            self.owner.pasteboard_provideDataForType_(None, self.TEXT)
        return self.board[self.TEXT].decode()

    def press(self, keys):
        self.hot_keys[keys]()

    def frontmostApplication(self):
        return self._program(self.front)

    def _program(self, number):
        return Names(
            processIdentifier=lambda: number,
            bundleIdentifier=lambda: "com.apple.TextEdit",
            activateWithOptions_=lambda options: setattr(self, "front", number),
        )

    def _typed(self, event):
        letter = {8: "j", 9: "k", 34: "c", 47: "v"}.get(event.code)
        return Names(charactersByApplyingModifiers_=lambda flags: letter)

    def _hot_key(self, *, virtualKey, modifierMask):
        def register(handler):
            self.hot_keys[modifierMask, virtualKey] = handler
            handler.unregister = lambda: self.hot_keys.pop((modifierMask, virtualKey))
            return handler

        return register
