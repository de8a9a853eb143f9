"""The one test procedure, which every conflict uses (pp. 294-322, 339-341)."""
