"""Draws games in made-up looks, and trains the networks of the skin `any` on them."""
