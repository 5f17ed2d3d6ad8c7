"""The page's route, the commands and SQL leave the same entry after the same edits."""

import json
from contextlib import suppress

from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from compdb.errors import CompdbError
from tests.dictionary.states import delete_entries

TERM, BY = "heat sink", "tester"
EDITS = st.one_of(
    st.tuples(st.just("decide"), st.sampled_from(["accepted", "rejected"])),
    st.tuples(st.just("status"), st.sampled_from(["undecided", "deferred"])),
    st.tuples(st.just("note"), st.sampled_from(["", "one", "two"])),
    st.tuples(st.just("domain"), st.sampled_from(["", "air", "water"])),
    st.tuples(
        st.just("translate"),
        st.sampled_from(["de", "DE", "pt_br", "en-GB"]),
        st.sampled_from(["Kühler", "Küler", " Rippe ", ""]),
        st.sampled_from(["preferred", "preferred", "admitted", "forbidden", None]),
    ),
)


def on_the_page(ask, edit):
    match edit:
        case "status", "undecided":
            intent = {"kind": "clear"}
        case "decide" | "status", status:
            intent = {"kind": "decide", "status": status}
        case "note", text:
            intent = {"kind": "note", "text": text}
        case "domain", text:
            intent = {"kind": "field", "sense": 1, "name": "domain", "value": text}
        case "translate", language, text, usage:
            intent = {"kind": "translate", "language": language, "text": text, "usage": usage}
    [row] = ask("refreshed", names=[{"term": TERM}]).json
    edit = {"name": {"term": TERM}, "seen": row["parts"], "intents": [intent]}
    answer = ask("save", step={"edits": [edit]})
    assert not answer.json.get("conflicts")


def by_command(run, corpus, edit):
    match edit:
        case "decide", status:
            words = [status.removesuffix("ed"), TERM]
        case "translate", language, text, usage:
            how = ["--usage", usage] if usage else ["--delete"]
            words = ["dictionary", "translate", TERM, language, text, *how]
        case option, text:
            words = ["dictionary", "edit", TERM, f"--{option}", text]
    run(*words, "--by", BY, "--corpus", corpus.address.corpus)


def in_sql(corpus, edit):
    match edit:
        case "decide", status:
            call, values = "decide(%s, %s, %s)", [[TERM], status]
        case "translate", *values:
            call, values = "set_translation(%s, %s, %s, %s, %s)", [TERM, *values]
        case key, text:
            changes = {"senses": [{"domain": text}]} if key == "domain" else {key: text}
            call, values = "edit_entry(%s, %s::jsonb, %s)", [TERM, json.dumps(changes)]
    with suppress(CompdbError):
        corpus.sql(f"SELECT compdb.{call}", [*values, BY])


def without_ids_and_times(value):
    if isinstance(value, dict):
        kept = (key for key in value if key != "id" and not key.endswith("_at"))
        return {key: without_ids_and_times(value[key]) for key in kept}
    return sorted(map(without_ids_and_times, value), key=str) if isinstance(value, list) else value


def test_page_commands_and_sql_agree(manual, reviewer, run, write):
    ask = reviewer(BY)
    # The French translation is never edited, so the entry always exists.
    termbase = write("terms.csv", f"en,de,fr,domain\n{TERM},Kühler,dissipateur,air\n")
    stored = "SELECT compdb_internal.entry_states(array_agg(id)) AS state FROM dictionary"

    def states_after(edits, is_seconded, apply):
        delete_entries(manual)
        manual.import_dictionary(termbase, source="termbase")
        if is_seconded:
            manual.accept(TERM, by="other")
        for edit in edits:
            apply(edit)
            yield without_ids_and_times(manual.sql(stored))

    @settings(max_examples=12, phases=[Phase.explicit, Phase.generate])
    @given(st.lists(EDITS, min_size=3, max_size=8), st.booleans())
    @example([("decide", "rejected"), ("status", "undecided")], False)
    @example([("translate", "en-GB", "heat sink", "preferred"), ("decide", "accepted")], True)
    def agree(edits, is_seconded):
        case = edits, is_seconded
        page = list(states_after(*case, lambda edit: on_the_page(ask, edit)))
        assert page == list(states_after(*case, lambda edit: by_command(run, manual, edit)))
        assert page == list(states_after(*case, lambda edit: in_sql(manual, edit)))
        assert page[-1][0]["state"]["term"] == TERM

    agree()
