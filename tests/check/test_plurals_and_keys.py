import json
import plistlib

import pytest

from compdb.text.aligning import ParallelReader, Translation, pairs_of

ONE, OTHER = "Send the invoice to the customer", "Send %d invoices"
RULES = {
    "ru": "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2;",
    "sl": "nplurals=4; plural=n%100==1 ? 1 : n%100==2 ? 2 : n%100==3 || n%100==4 ? 3 : 0;",
    "ja": "nplurals=1; plural=0;",
}


def po(language, *entries, rule=None):
    header = f"Language: {language}\\nPlural-Forms: {rule or RULES.get(language, '')}\\n"
    return "\n\n".join([f'msgid ""\nmsgstr "{header}"', *entries])


def plural(one, other, *forms):
    lines = (f'msgstr[{number}] "{text}"' for number, text in enumerate(forms))
    return "\n".join([f'msgid "{one}"\nmsgid_plural "{other}"', *lines])


@pytest.fixture
def pairs(write):
    """The pairs of a file, or of a source and its translation."""

    def pairs(name, content, language=None, translation=None, own="en"):
        source = write(f"source/{name}", content)
        given = [Translation(language, write(f"target/{name}", translation))] if language else []
        with ParallelReader(own, {source: given}) as reader:
            (reading,) = reader.read([source])
        assert (reading.error, reading.unaligned) == (None, {})
        return [pair[1:] for pair in pairs_of(reading.blocks())]

    return pairs


@pytest.mark.parametrize(
    ("language", "forms", "of_singular"),
    [
        ("ru", ["aa", "bb %d", "cc %d"], "aa"),
        ("ru", ["aa %d", "bb %d", "cc %d"], None),  # it also serves 21, so it follows the plural
        ("sl", ["aa %d", "bb", "cc %d", "dd %d"], "bb"),
        ("ja", ["aa %d"], None),
        ("ar", ["aa", "bb", "cc", "dd %d", "ee %d", "ff %d"], "bb"),  # without Plural-Forms
    ],
)
def test_each_form_of_a_catalogue_goes_with_its_source(pairs, language, forms, of_singular):
    found = pairs("a.po", po(language, plural(ONE, OTHER, *forms)))
    sources = {form[:2]: ONE if form == of_singular else "Send … invoices" for form in forms}
    assert sorted(found) == sorted((source, form) for form, source in sources.items())


def test_each_form_is_text_in_a_corpus_of_the_translations_language(pairs):
    found = pairs("a.po", po("ru", plural("one file", "files", "aa", "bb", "cc")), own="ru")
    assert found == [("aa", "one file"), ("bb", "files"), ("cc", "files")]


def android(forms):
    items = "".join(f'<item quantity="{name}">{text}</item>' for name, text in forms.items())
    return f'<resources><plurals name="p">{items}</plurals></resources>'


def i18next(forms):
    return json.dumps({f"p_{name}": text for name, text in forms.items()})


def old_i18next(forms):
    names = {1: ["p_0"], 2: ["p", "p_plural"]}.get(len(forms), ["p_0", "p_1", "p_2", "p_3"])
    return json.dumps(dict(zip(names, forms.values(), strict=True)))


def rails(forms):
    return json.dumps({"p": forms})


def stringsdict(forms):
    return plistlib.dumps({"p": {"NSStringLocalizedFormatKey": "%#@n@", "n": forms}}).decode()


def icu(forms):
    branches = " ".join(f"{name} {{{text}}}" for name, text in forms.items())
    return json.dumps({"p": f"{{n, plural, {branches}}}", "q": "OK"})


BUNDLES = {
    "a.xml": android,
    "a.json": i18next,
    "old.json": old_i18next,
    "a.yml": rails,
    "a.stringsdict": stringsdict,
    "a.arb": icu,
}
ENGLISH = {"one": ONE, "other": OTHER}


@pytest.fixture
def check(corpus, write):
    for language, invoice, customer in (("ru", "счёт", "клиент"), ("ja", "請求書", "顧客")):
        corpus.set_translation("invoice", language, invoice)
        corpus.set_translation("customer", language, customer)

    def check(name, language, forms):
        source = write(f"en/{name}", BUNDLES[name](ENGLISH))
        target = write(f"{language}/{name}", BUNDLES[name](forms))
        report = corpus.check(source, translations=[f"{language}={target}"])
        assert report.unchecked == []
        return [(each.term, each.target) for each in report.findings()]

    return check


@pytest.mark.parametrize("name", BUNDLES)
def test_every_form_of_a_bundle_is_checked_against_its_own_source(check, name):
    russian = {"one": "Отправить счёт клиенту", "few": "Отправить %d счёта"}
    russian |= {"many": "Отправить %d писем", "other": "Отправить %d счёта"}
    assert check(name, "ru", russian) == [("invoice", "Отправить … писем")]
    assert check(name, "ja", {"other": "請求書を %d 件送信"}) == []


def test_a_form_that_i18next_needs_and_lacks_is_untranslated(check):
    assert check("a.json", "ru", {"other": "Отправить %d счёта"}) == [(None, "")]


def test_nested_choices_are_checked_branch_by_branch(corpus, write):
    corpus.set_translation("invoice", "de", "Rechnung")
    corpus.set_translation("customer", "de", "Kunde")
    message = "{who, select, firm {{n, plural, =1 {%s} other {# %s}} {x}} other {%s}}."
    source = message % ("One invoice", "invoices", "A customer")
    target = message.replace("=1", "one") % ("Ein Brief", "Rechnungen", "Ein Kunde")
    en, de = (
        write(f"{n}.json", json.dumps({"a": text})) for n, text in enumerate((source, target))
    )
    report = corpus.check(en, translations=[f"de={de}"])
    assert [(each.term, each.target[:9]) for each in report.findings()] == [
        ("invoice", "Ein Brief")
    ]
    assert report.checked == 3


def keyed_po(language, texts):
    return po(language, *(f'msgid "{key}"\nmsgstr "{text}"' for key, text in texts.items()))


def keyed_xliff(language, texts):
    units = "".join(
        f'<trans-unit id="{n}"><source>{key}</source><target>{text}</target></trans-unit>'
        for n, (key, text) in enumerate(texts.items())
    )
    return f'<xliff><file source-language="en" target-language="{language}">{units}</file></xliff>'


def keyed_qt(language, texts):
    messages = "".join(
        f'<message id="{key}"><source/><translation>{text}</translation></message>'
        for key, text in texts.items()
    )
    return f'<TS language="{language}"><context>{messages}</context></TS>'


KEYED = {"a.po": keyed_po, "a.xlf": keyed_xliff, "a.ts": keyed_qt}
CART = {"cart.is_empty": "The cart is empty.", "PAY_NOW": "Pay now.", "help": "Get help"}
KORB = {"help": "Hilfe holen", "PAY_NOW": "Jetzt zahlen.", "cart.is_empty": "Der Korb ist leer."}


@pytest.mark.parametrize("name", KEYED)
def test_files_whose_sources_are_keys_are_paired_by_key(pairs, name):
    english, german = KEYED[name]("en", CART), KEYED[name]("de", KORB)
    assert pairs(name, english, "de", german) == [(CART[key], KORB[key]) for key in CART]
    assert pairs(name, german, "en", english, own="de") == [(KORB[key], CART[key]) for key in KORB]


@pytest.mark.parametrize("name", KEYED)
def test_keys_never_pass_for_a_source(glossary, write, name):
    report = glossary.check(write(name, KEYED[name]("de", KORB)))
    assert "its sources are keys" in report.unchecked[0]


@pytest.mark.parametrize("write_file", [keyed_po, keyed_xliff])
def test_plain_words_may_be_keys_too(pairs, write_file):
    name = "a.po" if write_file is keyed_po else "a.xlf"
    english = {"welcome": "Welcome to the shop", "1001": "The cart is empty.", "ok": "ok"}
    german = {"1001": "Der Korb ist leer.", "ok": "Gut", "welcome": "Willkommen im Laden"}
    found = pairs(name, write_file("en", english), "de", write_file("de", german))
    assert found == [(english[key], german[key]) for key in english]


def test_a_template_whose_plural_is_its_singular_gets_every_form(pairs):
    template = po("", plural("%d sheep", "%d sheep", "", ""))
    translation = po("ru", plural("%d sheep", "%d sheep", "%d aa", "%d bb", "%d cc"))
    found = pairs("a.pot", template, "ru", translation)
    assert sorted(found) == [("sheep", "aa"), ("sheep", "bb"), ("sheep", "cc")]
