from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st
from msgspec.json import encode

from rulewright.tables import delta

KEYS = st.sampled_from("abc")
VALUES = st.recursive(
    st.none() | st.integers(0, 2) | KEYS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)
STATES = st.dictionaries(KEYS, VALUES)


@given(STATES, STATES)
def test_a_delta_leads_back_to_the_old_state(new, old):
    state = deepcopy(new)
    delta.apply(delta.between(encode(new), encode(old)), state)
    assert state == old


def test_an_append_is_recorded_without_the_list():
    old = {"cast": list(range(1000))}
    new = {"cast": [*old["cast"], -1]}
    assert delta.between(encode(new), encode(old)) == [delta.Splice(["cast"], 1000, 1001, [])]
