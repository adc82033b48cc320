"""The wordings that are read, and the interpreter that matches them."""
