from msgspec import Struct


class Traces(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
