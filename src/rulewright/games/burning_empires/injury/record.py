from msgspec import Struct


class Health(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
