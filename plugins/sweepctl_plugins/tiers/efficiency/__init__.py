"""Clears the safe cells in as few clicks as it can, by flagging and chording where that pays."""
