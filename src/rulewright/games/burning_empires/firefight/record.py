from msgspec import Struct


class Battles(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
