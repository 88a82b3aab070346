"""A DOS program in DOSBox, which sees a click only if the button is down when it looks."""

import struct
import sys

import pytest

from tests.live.stage import need, until

# It notes where each press was, looking once a video frame, and saves them at the first key.
GUEST = """
        org 100h
        xor ax, ax
        int 33h
        mov di, presses
        xor bp, bp
frame:  mov dx, 3dah
draw:   in al, dx
        test al, 8
        jnz draw
rest:   in al, dx
        test al, 8
        jz rest
        mov ax, 3
        int 33h
        xchg bx, bp
        cmp bp, bx
        jbe key
        mov [di], cx
        add di, 2
key:    mov ah, 1
        int 16h
        jz frame
        mov ah, 3ch
        xor cx, cx
        mov dx, name
        int 21h
        mov bx, ax
        mov dx, presses
        mov cx, di
        sub cx, dx
        mov ah, 40h
        int 21h
        int 20h
name:   db "PRESSES", 0
presses:
"""
CLICKER = """
import sys, time
from sweepctl_plugins.desktop.platforms import open_screen
desktop = open_screen()
desktop.click_hold = float(sys.argv[1])
rect = next(window.rect for window in desktop.windows() if "DOSBox" in window.title)
for step in range(30):
    desktop.move((rect.left + 20 * step + 20, rect.top + 200))
    desktop.click("left")
    time.sleep(0.1)
desktop.press("enter")
"""


def presses_seen(stage, hold):
    """How far across the guest's screen each was."""
    (settings := stage.home / "dosbox.conf").write_text("[sdl]\nautolock=false\n")
    dosbox = stage.start("dosbox", "guest.com", "-exit", "-conf", settings)
    stage.window("Program: +GUEST")
    stage.output(sys.executable, "-c", CLICKER, hold)
    until(lambda: dosbox.poll() is not None, what="DOSBox to end")
    return [x for (x,) in struct.iter_unpack("<H", (stage.home / "PRESSES").read_bytes())]


@pytest.mark.slow
def test_a_held_button_reaches_a_guest_that_misses_quick_clicks(stage):
    need("dosbox", "nasm")
    (stage.home / "guest.asm").write_text(GUEST)
    stage.start("nasm", "guest.asm", "-o", "guest.com").wait()
    quick, held = presses_seen(stage, 0), presses_seen(stage, 0.03)
    print(f"\nOf 30 clicks the guest saw {len(quick)} quick ones and {len(held)} held ones")
    assert len(quick) < 25 and len(held) == 30
    assert held[:25] == pytest.approx([held[24] * step / 25 for step in range(1, 26)], abs=4)
