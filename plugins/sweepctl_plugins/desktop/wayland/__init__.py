"""Wayland, which shows a screen and takes clicks only through portals, and with consent."""
