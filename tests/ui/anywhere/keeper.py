"""A clipboard manager that prints the text which a program hands it on leaving."""

import struct

import xcffib
from xcffib import xproto


def main():
    connection = xcffib.connect()
    core, window = connection.core, connection.generate_id()

    def atom(name):
        return core.InternAtom(False, len(name), name).reply().atom

    def wait_for(kind):
        connection.flush()
        while not isinstance(event := connection.wait_for_event(), kind):
            pass
        return event

    root = connection.setup.roots[0].root
    core.CreateWindow(0, window, root, 0, 0, 1, 1, 0, xproto.WindowClass.InputOnly, 0, 0, [])
    core.SetSelectionOwnerChecked(window, atom("CLIPBOARD_MANAGER"), 0).check()
    print("ready", flush=True)

    asked = wait_for(xproto.SelectionRequestEvent)
    pair = struct.pack("=2I", atom("UTF8_STRING"), atom("KEPT"))
    core.ChangeProperty(0, window, atom("WANTED"), atom("ATOM_PAIR"), 32, 2, pair)
    core.ConvertSelection(window, atom("CLIPBOARD"), atom("MULTIPLE"), atom("WANTED"), 0)
    wait_for(xproto.SelectionNotifyEvent)
    print(
        core.GetProperty(True, window, atom("KEPT"), 0, 0, 99).reply().value.to_utf8(), flush=True
    )
    done = xproto.SelectionNotifyEvent.synthetic(
        0, asked.requestor, asked.selection, asked.target, 0
    )
    core.SendEventChecked(False, asked.requestor, 0, done.pack()).check()


if __name__ == "__main__":
    main()
