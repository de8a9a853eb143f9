from msgspec import Struct


class Infection(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
