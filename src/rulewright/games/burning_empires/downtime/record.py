from msgspec import Struct


class Leisure(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
