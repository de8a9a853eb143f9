from msgspec import Struct


class Arguments(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
