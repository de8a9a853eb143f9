from msgspec import Struct


class Mind(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
