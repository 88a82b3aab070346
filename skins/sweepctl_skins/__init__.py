"""The shipped skins: one folder of data each."""
