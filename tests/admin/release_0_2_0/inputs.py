"""The files of the stored corpus, and the translations whose findings were dismissed."""

PUMP = """# Heat pump guide

The **heat pump** warms the buffer tank. Open the drain valve before you move the heat pump.
The buffer tank feeds each heating circuit. Bleed the heating circuit once a year.

A fault code shows on the control panel. Note the fault code, then restart the control panel.
"""
REVISED = PUMP + "\nThe defrost cycle starts by itself. Do not interrupt the defrost cycle.\n"
BOILER = "The gas boiler has a flue pipe. Clean the flue pipe of the gas boiler every spring.\n"
PAIRS = {
    "The heat pump is running.": ("Die Wärmepumpe läuft.", "热泵正在运行。"),
    "Stop the heat pump.": ("Stoppen Sie die Wärmepumpe.", "停止热泵。"),
    "The buffer tank is full.": ("Der Pufferspeicher ist voll.", "缓冲罐已满。"),
    "Drain the buffer tank.": ("Entleeren Sie den Pufferspeicher.", "排空缓冲罐。"),
    "Check the buffer tank daily.": ("Prüfen Sie den Pufferspeicher täglich.", "每天检查缓冲罐。"),
    "The fan is running.": ("Der Lüfter läuft.", "风扇正在运行。"),
}


def memory(language, column):
    units = "".join(
        f'<tu><tuv xml:lang="en"><seg>{source}</seg></tuv>'
        f'<tuv xml:lang="{language}"><seg>{targets[column]}</seg></tuv></tu>'
        for source, targets in PAIRS.items()
    )
    return f'<tmx version="1.4"><header srclang="en"/><body>{units}</body></tmx>'


def catalogue(language, messages):
    header = f'msgid ""\nmsgstr "Language: {language}\\nContent-Type: text/plain; charset=UTF-8"\n'
    return header + "".join(f'\nmsgid "{a}"\nmsgstr "{b}"\n' for a, b in messages.items())


STORED = {"pump.md": REVISED, "de.tmx": memory("de-DE", 0), "zh.tmx": memory("zh-CN", 1)}
TERMBASE = """term,domain,definition,de,forbidden_de,zh-CN,he,client
heat pump,,,Wärmepumpe,Hitzepumpe,热泵,משאבת חום,Acme
key,locks,Opens a lock.,Schlüssel,,,,
key,keyboards,Is pressed.,Taste,,,,
drain valve,,,Ablassventil,,,,
"""
# Each has mistakes in text or under a tag that later releases read otherwise.
CHECKED = {
    "de.po": catalogue(
        "de_DE",
        {
            "Start the heat pump.": "Starten Sie das Gerät.",
            "&Stop the heat pump": "Gerät an&halten",
            "%count% faults in the heat pump": "%count% Fehler im Gerät",
            "The heat pump of %arg has %'d faults.": "Das Gerät von %arg hat %'d Fehler.",
            "Open the drain valve of the heat pump.": "",
        },
    )
    + '\nmsgid "One heat pump"\nmsgid_plural "%d heat pumps"\n'
    + 'msgstr[0] "Ein Gerät"\nmsgstr[1] "%d Geräte"\n',
    "zh.po": catalogue("zh_CN", {"Start the heat pump.": "启动设备。"}),
    "no.po": catalogue("no", {"Start the heat pump.": "Start enheten."}),
    "iw.po": catalogue("iw", {"Start the heat pump.": "הפעל את המכשיר."}),
}
# What a revert may change, in the columns that 0.2.0 had.
STATE = {
    "documents": "SELECT id, label, words > 0 AS has_words FROM compdb.documents",
    "dictionary": "SELECT id, term, status, note, source, decided_by FROM compdb.dictionary",
    "translations": "SELECT term, sense, language, translation, usage FROM compdb.translations",
    "senses": "SELECT term, sense, domain, definition, fields FROM compdb.senses",
    "counts": "SELECT lemmas, frequency FROM compdb.ngrams"
    " WHERE lemmas IN ('heat pump', 'defrost cycle', 'flue pipe', 'buffer tank')",
}


def state(corpus):
    return {name: sorted(corpus.sql(query), key=repr) for name, query in STATE.items()}
