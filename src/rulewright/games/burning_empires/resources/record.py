from msgspec import Struct


class Purse(Struct, omit_defaults=True, forbid_unknown_fields=True):
    tax: int = 0


class Market(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
