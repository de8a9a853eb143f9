from msgspec import Struct


class Worm(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
