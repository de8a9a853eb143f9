from msgspec import Struct


class Awards(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
