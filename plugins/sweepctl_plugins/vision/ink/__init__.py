"""The `ink` reader: surfaces, and the colour and shape of what is written on them."""
