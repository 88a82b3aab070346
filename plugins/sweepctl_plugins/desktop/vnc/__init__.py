"""A virtual machine, an emulator or another computer, over VNC."""
