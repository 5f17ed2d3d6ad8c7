import pytest

from compdb.dictionary.glossary.judging import Judge
from compdb.dictionary.glossary.rules import Rule
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.matching import Listed, Matcher, longest


def verdicts(language, rules, source, target):
    entries = [Listed(n, term, lemmatiser("en").lemmas(term)) for n, term in enumerate(rules)]
    judge = Judge(rules.get, "en", language, "en_core_web_sm")
    found = judge.verdicts(source, target, longest(Matcher("en", entries).find(source)))
    return [(each.kind, each.span and target[slice(*each.span)]) for each in found]


def kind(language, translation, target):
    rules = {"widget": Rule((translation,))}
    ((found, _),) = verdicts(language, rules, "Fit the widget.", target)
    return found


@pytest.mark.parametrize(
    ("language", "translation", "target"),
    [
        ("de", "horizontale Linie", "an einer horizontalen Linie"),
        ("de", "Zeilennummer", "die Codezeilennummer"),
        ("de", "Datennavigator", "im Daten-Navigator"),
        ("de", "Datenbank-Tabelle", "eine Base-Datenbanktabelle"),
        ("de", "Zahnrad", "mit den Zahnrädern"),
        ("de", "Bedienfelder", "des Bedienfelds"),
        ("de", "Typ", "der Staffeltyp"),
        ("de", "Rand", "die Außenränder"),
        ("de", "Wert", "der Größenwert"),
        ("de", "Rand", "das Randmaß"),
        ("de", "Grafisches Steuerelement", "das grafische Steuerelement"),
        ("de", "Eingang", "Ein- und Ausgänge"),
        ("de", "Netzkabel", "Netzteil und -kabel"),
        ("de", "horizontale Linie", "horizontale und vertikale Linien"),
        ("de", "Anzahl der Zeichen", "die Anzahl Zeichen"),
        ("de", "Kühlkörper", "DEN KÜHLKÖRPER"),
        ("de", "rote Taste", "die rote … Taste"),
        ("fr", "nom de fichier", "les noms du fichier"),
        ("fr", "style d'ombre", "les styles de bordure et d’ombre"),
        ("fr", "signal manuel", "des signaux manuels"),
        ("fr", "arrière-plan", "l'arrière plan"),
        ("nl", "dianummer", "het dia- of paginanummer"),
        ("nl", "complexe tekstlay-out", "een complexe-tekstlayout"),
        ("nl", "veldnaam", "de veldnamen"),
        ("nl", "Microsoft Word-document", "een Microsoft Word-document"),
        ("nl", "celbereik", "het cellenbereik"),
        ("nl", "contextmenu's", "het contextmenu"),
        ("es", "luz de aviso", "las luces del aviso"),
        ("it", "valvola di sicurezza", "le valvole della sicurezza"),
        ("ru", "диалоговое окно", "в списке диалоговых окон"),
        ("pl", "zawór bezpieczeństwa", "do zaworów bezpieczeństwa"),
        ("sv", "värmepump", "luftvärmepumpen"),
        ("zh", "对话框", "打开此对话框。"),
        ("ja", "ダイアログボックス", "ダイアログ ボックスを開きます"),
        ("ja", "フォルダー", "サブフォルダを開きます"),
        ("de", "Bremse", "die Bremsbeläge"),
        ("de", "Zellschutz", "der Zellenschutz"),
        ("fr", "date de fin", "DATEDIF(date_de_fin)"),
        ("ru", "код ошибки", "коды ошибок"),
        ("de", "Dosis", "zwei Dosen"),
        ("de", "Sicherheitsventil", "das Sicherheits … ventil"),
        ("fr", "œillet", "l'oeillet"),
        ("it", "ago", "gli aghi"),
        ("pl", "hamulec", "użyj hamulca"),
        ("pl", "igła", "zestaw igieł"),
        ("pl", "uszczelka", "na uszczelce"),
        ("ru", "гайка", "затяжка гаек"),
        ("sv", "nyckel", "ta nycklarna"),
        ("fi", "rengas", "tarkista renkaat"),
        ("tr", "ışık", "Işık açık"),
        ("tr", "fren balatası", "fren balatalarını"),
        ("tr", "işlemci", "İŞLEMCİ sıcak"),
        ("fi", "käsi", "pidä kädestä"),
        ("fi", "vesi", "juomaveden laatu"),
        ("pl", "ząb", "liczba zębów"),
        ("ru", "лёд", "слой льда"),
        ("de", "Sparkonto", "alle Sparkonten"),
        ("ja", "ログ", "ジョブログを開く"),
        ("ja", "キー", "ショートカットキーを押す"),
        ("en", "assembly drawing", "two assemblies' drawings"),
        ("en", "entry", "all entries"),
        ("en", "data entries", "a data entry"),
        ("en", "shelf", "the shelves"),
        ("ko", "대화 상자", "대화상자를 엽니다"),
        ("ko", "열", "열의 너비"),
        ("ja", "京都", "京都府に行きます"),
        ("ja", "本", "この本を読む"),
        ("ja", "自動", "自動的に閉じる"),
        ("ja", "係数", "相関係数を返す"),
        ("zh", "文本", "定义文本文档"),
        ("zh", "文件", "打开配置文件。"),
        ("th", "ยา", "กินยาแล้ว"),
        ("de", "Druck", "der Steindruck"),
        ("de", "Wert", "der Sollwert"),
        ("de", "Bild", "im Bilderrahmen"),
        ("fr", "actif", "la page active"),
        ("fr", "nouveau", "la nouvelle fenêtre"),
        ("fr", "imprimé", "la page est imprimée"),
        ("fr", "utilisateur", "l'utilisatrice"),
        ("es", "completo", "las listas completas"),
        ("es", "primero", "la primera página"),
        ("es", "físico", "la memoria física"),
        ("it", "sistema", "i sistemi"),
        ("de", "Szenario", "eigene Szenarien"),
        ("de", "Doppelklick", "durch Doppelklicken"),
        ("de", "Vertikale Linie", "die vertikalen Linien"),
        ("de", "Verfahren", "im Losgrößenverfahren"),
        ("de", "Blau", "die blaue Taste"),
        ("de", "Hahn", "der Absperrhahn"),
        ("de-CH", "Maße", "die Masse"),
        ("fr", "tâche", "TACHE"),
        ("ru", "адрес", "в адресной книге"),
    ],
)
def test_a_translation_passes_in_any_form(language, translation, target):
    assert kind(language, translation, target) == "right"


@pytest.mark.parametrize(
    ("language", "translation", "target"),
    [
        ("de", "Tor", "Der Motor läuft."),
        ("de", "Rad", "gerade jetzt"),
        ("de", "Schriftgröße", "die Schriftfarbe"),
        ("de", "Seitenvorlage", "Die Seiten haben eine Rahmenvorlage."),
        ("de", "Abstand vor", "der Abstand nach"),
        ("de", "rote Taste", "Die Lampe ist rot. Tasten Sie sich vor."),
        ("de", "Ventil", "am Ventilator"),
        ("de", "steril", "unsterile Handschuhe"),
        ("fr", "ligne", "le texte souligné"),
        ("fr", "séparateur de champ", "le champ et le séparateur de texte"),
        ("zh", "对话框", "打开文本框。"),
        ("en", "port", "the portal"),
        ("tr", "kır", "Kir temizlendi."),
        ("ja", "ログ", "カタログを開く"),
        ("ja", "ログ", "プログラムを開く"),
        ("ja", "バー", "サーバーを開く"),
        ("ja", "京都", "東京都に行きます"),
        ("ja", "表示", "非表示にします"),
        ("zh", "和服", "产品和服务很好"),
        ("ko", "로그", "프로그램을 여세요"),
        ("de", "Installation", "nach der Deinstallation"),
        ("de", "Sicherung", "die Versicherung"),
        ("de", "Druck", "der Eindruck"),
        ("de", "stabil", "Es ist instabil."),
        ("de", "Druck", "ein Suchausdruck"),
        ("de", "Wahl", "die Farbauswahl"),
        ("nl", "druk", "de indruk"),
        ("sv", "tryck", "ett uttryck"),
        ("fr", "port", "Ouvrez la porte."),
        ("fr", "porte", "les ports"),
        ("fr", "nom de port", "le nom de la porte"),
        ("es", "banca", "el banco"),
        ("es", "puerto", "la puerta principal"),
        ("pt", "porto", "a porta"),
    ],
)
def test_other_words_do_not_pass(language, translation, target):
    assert kind(language, translation, target) == "missing"


@pytest.mark.parametrize(
    ("language", "translation", "target"),
    [
        ("de", "Druck", "der Nachdruck"),
        ("de", "Schub", "der Seitenvorschub"),
        ("de", "Druck", "der Laserdrucker"),
        ("de", "Druck", "die Druckerpatrone"),
        ("de", "Leiter", "ihr Begleiter"),
        ("de", "Rand", "am Strand"),
        ("de", "Wert", "sehr empfehlenswert"),
        ("de", "aktiv", "Es ist nicht aktiv."),
        ("de", "Blei", "Es ist bleifrei."),
        ("de", "Blei", "Sie bleiben hier."),
        ("nl", "actief", "niet-actief"),
        ("zh", "可见", "设为不可见"),
        ("de", "Weg", "wegen des Fehlers"),
        ("de", "Druck", "Jetzt drücken Sie."),
        ("de", "Masse", "die Maße"),
        ("fr", "tâche", "les taches"),
        ("es", "año", "el ano"),
        ("fr", "port", "cette porte"),
        ("es", "banca", "un buen banco"),
        ("it", "porto", "la porta"),
        ("ru", "стол", "у столба"),
        ("cs", "port", "portál"),
        ("tr", "kart", "kartal"),
        ("ja", "本", "日本に行く"),
        ("ja", "行", "実行します"),
        ("zh", "文件", "打开文件夹"),
        ("zh-Hant", "資料", "在資料庫中"),
        ("ko", "태그", "해시태그를 추가"),
        ("ko", "로그", "로그인하세요"),
        ("th", "ตา", "เปิดตาราง"),
        ("th", "รถ", "คุณสามารถ"),
    ],
)
def test_what_may_be_another_word_is_a_warning(language, translation, target):
    assert kind(language, translation, target) == "similar"


def test_an_entry_that_is_an_adjective_may_take_either_gender():
    for is_adjective, expected in ((True, "right"), (False, "similar")):
        rules = {"right": Rule(("derecho",), is_adjective=is_adjective)}
        found = verdicts("es", rules, "Use the right hand.", "Use la mano derecha.")
        assert found == [(expected, "derecha")]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("Open the valve. Wait, then close the valve.", "Ventil auf, Hahn zu.", "partial"),
        ("Open the valve. Wait, then close the valve.", "Ventil auf, Ventil zu.", "right"),
        ("Open the left valve or right valve.", "Linkes oder rechtes Ventil öffnen.", "right"),
    ],
)
def test_each_use_of_a_term_needs_its_translation(source, target, expected):
    ((found, _),) = verdicts("de", {"valve": Rule(("Ventil",))}, source, target)
    assert found == expected


@pytest.mark.parametrize(
    ("language", "target", "expected"),
    [
        ("ru", "Это X2000.", "translated"),
        ("ja", "X200Sを使う", "translated"),
        ("ko", "X200을 사용", "right"),
    ],
)
def test_a_model_number_may_not_grow(language, target, expected):
    ((found, _),) = verdicts(language, {"X200": Rule(keep=True)}, "Use the X200.", target)
    assert found == expected


def test_a_verbs_translation_may_have_no_word():
    rules = {"tighten": Rule(("anziehen",), ("→",), is_verb=True)}
    assert verdicts("de", rules, "Tighten it.", "Ziehen Sie es an.") == [("right", "Ziehen")]


def test_another_word_is_not_the_forbidden_one():
    rules = {"harbour": Rule(("havre",), ("port",))}
    found = verdicts("fr", rules, "The gate of the harbour", "La porte du havre")
    assert found == [("right", "havre")]


@pytest.mark.parametrize(
    ("language", "translation", "target"),
    [
        ("de", "Spaltenanzahl", "die Anzahl der Spalten"),
        ("de", "Installation", "Installieren Sie es."),
        ("de", "Drucker", "Starten Sie den Druck."),
        ("de", "Zellen teilen", "Teilt die Zellen."),
        ("fr", "page gauche", "à gauche de la page"),
        ("fr", "nombre de lignes", "le nombre total de lignes"),
        ("nl", "regel tekst", "een tekstregel"),
    ],
)
def test_parts_in_another_order_or_derivation_are_a_rewording(language, translation, target):
    assert kind(language, translation, target) == "reworded"


@pytest.mark.parametrize(
    ("allowed", "forbidden", "target", "expected"),
    [
        ("Kühlkörper", "Hitzesenke", "an den Hitzesenken", ("forbidden", "Hitzesenken")),
        ("Kühlkörper", "Hitzesenke", "Kühlkörper (Hitzesenke)", ("forbidden", "Hitzesenke")),
        ("Bildschirm", "Schirm", "am Bildschirm", ("right", "Bildschirm")),
        ("Ventil", "Sperrventil", "das Sperrventil", ("forbidden", "Sperrventil")),
        ("E-Mail", "Email", "eine Email", ("forbidden", "Email")),
        ("E-Mail", "Email", "zwei E-Mails", ("right", "E-Mails")),
        ("Felder", "Feld", "im Feld", ("forbidden", "Feld")),
        ("Gehäuse", "Gehause", "des Gehauses", ("forbidden", "Gehauses")),
        ("Gehäuse", "Gehause", "des Gehäuses", ("right", "Gehäuses")),
        ("Stecker", "Kühler", "Stecker kühl lagern", ("right", "Stecker")),
    ],
)
def test_forbidden_translations(allowed, forbidden, target, expected):
    rules = {"widget": Rule((allowed,), (forbidden,))}
    assert verdicts("de", rules, "Fit the widget.", target) == [expected]


@pytest.mark.parametrize(("allowed", "forbidden"), [("センサー", "センサ"), ("センサ", "センサー")])
def test_a_length_mark_may_be_all_that_is_forbidden(allowed, forbidden):
    rules = {"sensor": Rule((allowed,), (forbidden,))}
    for text, expected in ((allowed, "right"), (forbidden, "forbidden")):
        assert verdicts("ja", rules, "Clean the sensor.", f"{text}を清掃") == [(expected, text)]


def test_one_word_does_not_translate_two_terms():
    rules = {"valve": Rule(("Ventil",)), "safety valve": Rule(("Sicherheitsventil",))}
    source = "Open the valve and the safety valve."
    found = verdicts("de", rules, source, "Hahn und Sicherheitsventil öffnen.")
    assert found == [("missing", None), ("right", "Sicherheitsventil")]


@pytest.mark.parametrize(
    ("language", "term", "translation", "target"),
    [("de", "sterile", "steril", "sterile Teile"), ("fr", "active", "actif", "la pompe active")],
)
def test_a_form_of_the_translation_may_look_like_the_term(language, term, translation, target):
    found = verdicts(language, {term: Rule((translation,))}, f"Use the {term} parts.", target)
    assert found == [("right", term)]


def test_a_word_that_is_forbidden_for_one_term_may_translate_another():
    rules = {"button": Rule(("Schaltfläche",), ("Taste",)), "key": Rule(("Taste",))}
    found = verdicts("de", rules, "Use the button or a key.", "Schaltfläche oder Taste")
    assert found == [("right", "Schaltfläche"), ("right", "Taste")]


@pytest.mark.parametrize(
    ("translation", "target", "expected"),
    [
        ("Kühlkörper", "Reinigen Sie die Heat Sinks.", "untranslated"),
        ("Kühlkörper", "", "untranslated"),
        ("Kühlkörper", "Reinigen Sie die Kühlkörper (heat sinks).", "right"),
        ("Heat Sink", "Reinigen Sie die Heat Sinks.", "right"),
    ],
)
def test_a_term_left_in_the_source_language(translation, target, expected):
    found = verdicts("de", {"heat sink": Rule((translation,))}, "Clean the heat sinks.", target)
    assert [each for each, _ in found] == [expected]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("die PowerGrip-Pro-Klemme", "right"),
        ("POWERGRIP PRO LÖSEN", "right"),
        ("des PowerGrip Pros", "right"),
        ("den ＰｏｗｅｒＧｒｉｐ Pro", "right"),
        ("den PowerGrip Profi", "translated"),
        ("den Powergrip pro", "translated"),
        ("den Kraftgriff Pro", "translated"),
    ],
)
def test_a_name_must_stay_as_it_is(target, expected):
    found = verdicts("de", {"PowerGrip Pro": Rule(keep=True)}, "Undo the PowerGrip Pro.", target)
    assert [each for each, _ in found] == [expected]


@pytest.mark.parametrize(
    ("term", "source"),
    [
        ("base field", "Show the data base fields."),
        ("log", "Log in to the server."),
        ("log", "You must log in first."),
        ("pump", "Pump the water out."),
        ("display option", "Click here to display options for the page."),
    ],
)
def test_words_that_only_spell_a_term_need_no_translation(term, source):
    assert verdicts("de", {term: Rule(("Übersetzung",))}, source, "Etwas ganz anderes.") == []


@pytest.mark.parametrize(
    ("term", "source"),
    [
        ("base field", "Show the base fields."),
        ("log", "Read the log in the folder."),
        ("pump", "Switch the pump off."),
        ("pump", "Pump housing"),
        ("enabled", "It is enabled now."),
        ("pressure", "Pressure in Tank"),
        ("report", "Report on sales"),
        ("label", "Label on the box gives the weight."),
        ("wrap text", "Choose Wrap Text."),
    ],
)
def test_their_real_uses_do(term, source):
    found = verdicts("de", {term: Rule(("Übersetzung",))}, source, "Etwas ganz anderes.")
    assert found == [("missing", None)]


@pytest.mark.parametrize("name", ["FileName", "filename:"])
def test_a_programs_name_for_a_term_may_be_kept(name):
    rules, source = {"file name": Rule(("Dateiname",))}, f"{name} says where to write."
    assert verdicts("de", rules, source, f"{name} nennt das Ziel.") == []
    assert verdicts("de", rules, source, "Der Pfad nennt das Ziel.") == [("missing", None)]


def test_a_closed_spelling_beside_the_open_one_is_a_command():
    rules, source = {"left arrow": Rule(("Linkspfeil",))}, "For a left arrow, type leftarrow."
    found = verdicts("de", rules, source, "Für einen Linkspfeil geben Sie leftarrow ein.")
    assert found == [("right", "Linkspfeil")]


@pytest.mark.parametrize(
    ("term", "translation", "target", "expected"),
    [
        ("Acme Basic", "Basic Acme", "Nehmen Sie Acme Basic.", "reworded"),
        ("filter navigator", "Filternavigator", "Nehmen Sie den Filter Navigator.", "right"),
        ("filter navigator", "Filternavigator", "Nehmen Sie den filter navigator.", "untranslated"),
    ],
)
def test_a_translation_may_look_much_like_its_term(term, translation, target, expected):
    found = verdicts("de", {term: Rule((translation,))}, f"Use the {term}.", target)
    assert [each for each, _ in found] == [expected]


def test_a_hyphenated_term_as_a_verb_is_a_rewording():
    found = verdicts(
        "de",
        {"right click": Rule(("Rechtsklick",))},
        "You can right-click on it.",
        "Klicken Sie darauf mit rechts.",
    )
    assert found == [("reworded", "Klicken")]


@pytest.mark.parametrize(
    ("language", "verb", "target", "expected"),
    [
        ("de", "anziehen", "Ziehen Sie es an.", "right"),
        ("de", "anziehen", "Es wird angezogen.", "right"),
        ("de", "anziehen", "Es ist anzuziehen.", "right"),
        ("de", "anziehen", "Ziehen Sie es ab.", "missing"),
        ("de", "anmelden", "Melden Sie sich an dem Terminal ab.", "missing"),
        ("de", "anmelden", "Melden Sie sich an dem Terminal, das dort steht, an.", "right"),
        ("de", "anziehen", "Ziehen Sie an der Schraube.", "similar"),
        ("de", "einschalten", "Schalten Sie es um. Geben Sie es ein.", "missing"),
        ("de", "schließen", "Schließen Sie das Kabel an.", "similar"),
        ("de", "schließen", "Schließen Sie es und melden Sie sich an.", "right"),
        ("de", "drucken", "Drücken Sie es.", "similar"),
        ("de", "drucken", "Der Drucker steht.", "similar"),
        ("nl", "invoegen", "om het in te voegen", "right"),
        ("fr", "monter", "Montrez-le.", "similar"),
        ("fr", "monter", "Après le montage", "right"),
        ("es", "montar", "La montaña", "similar"),
        ("de", "einschalten", "Es wird eingeschaltet.", "right"),
        ("de", "einschalten", "Es wird ausgeschaltet.", "missing"),
        ("de", "kalibrieren", "Es ist kalibriert.", "right"),
        ("de", "anziehen", "Machen Sie es fest.", "forbidden"),
        ("nl", "uitschakelen", "Schakel het uit.", "right"),
        ("fr", "serrer", "Serrez la vis.", "right"),
        ("fr", "serrer", "Desserrez la vis.", "missing"),
        ("es", "apretar", "Apriete el tornillo.", "right"),
        ("ru", "затянуть", "Затяните винт.", "right"),
        ("ru", "копировать", "Скопируйте файл.", "right"),
        ("ru", "скопировать", "Копируйте файл.", "right"),
        ("ru", "настроить", "Настраивайте его.", "right"),
        ("ru", "открыть", "Закройте его.", "missing"),
        ("ru", "блокировать", "Разблокируйте его.", "missing"),
        ("pl", "instalować", "Zainstaluj go.", "right"),
        ("en", "switch off", "It was switched off.", "right"),
        ("en", "switch off", "Switch the pump off.", "right"),
        ("en", "switch off", "Switch it on.", "missing"),
        ("en", "switch off", "Take it off.", "missing"),
        ("de", "sich anmelden", "Wir melden uns an.", "right"),
        ("de", "Daten sichern", "Sichern Sie die Tür.", "missing"),
        ("ja", "取り外す", "ねじを取り外します。", "right"),
    ],
)
def test_a_verb_is_found_in_its_conjugation(language, verb, target, expected):
    rules = {"tighten": Rule((verb,), ("festmachen",), is_verb=True)}
    assert [each for each, _ in verdicts(language, rules, "Tighten it.", target)] == [expected]


def test_a_verb_says_nothing_of_the_noun_nor_a_name_of_the_verb():
    rules = {"display": Rule(("anzeigen",), is_verb=True), "Boost": Rule(keep=True)}
    assert verdicts("de", rules, "Clean the display.", "Bildschirm reinigen.") == []
    assert verdicts("de", rules, "Boost the pressure.", "Druck erhöhen.") == []


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("Open the valve.", "Open the valve.", True),
        ("Open the valve.", "", True),
        ("The pump runs.", "The pump runs", True),
        ("USB 3.0", "USB 3.0", False),
        ("Acme Power Grip", "Acme Power Grip", False),
        ("12.5", "", False),
    ],
)
def test_prose_may_not_be_copied_but_names_may(source, target, expected):
    assert Judge({}.get, "en", "de", None).is_untranslated(source, target, []) is expected


def test_a_negated_translation_passes_where_the_source_negates():
    rules = {"member": Rule(("会員",))}
    assert verdicts("ja", rules, "If you are not a member", "非会員の場合") == [("right", "会員")]
    rules = {"lead": Rule(("Blei",))}
    assert verdicts("de", rules, "It is free of lead.", "bleifrei") == [("right", "bleifrei")]


@pytest.mark.parametrize(
    ("translation", "target", "is_right"),
    [
        ("Prozess", "die Prozessoren", False),
        ("Ventil", "die Ventilatoren", False),
        ("Ventil", "des Ventilators", False),
        ("Ventil", "die Ventilarten", True),
        ("Ventil", "die Ventilköpfe", True),
        ("Prozess", "die Prozessdaten", True),
        ("Prozess", "den Prozessen", True),
        ("Datei", "die Dateinamen", True),
        ("Datei", "die Dateitypen", True),
    ],
)
def test_an_ending_makes_no_compound_of_a_suffix(translation, target, is_right):
    assert (kind("de", translation, target) == "right") == is_right
