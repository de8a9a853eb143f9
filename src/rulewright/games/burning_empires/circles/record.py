from msgspec import Struct


class Contacts(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Searches(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass
