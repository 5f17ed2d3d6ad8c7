import pytest

WARNINGS = {
    "English": "Switch the machine off before you open the cover, and wait until it has cooled.",
    "French": "Éteignez la machine avant de retirer le capot et attendez que le moteur soit froid.",
    "German": "Schalten Sie das Gerät aus, bevor Sie die Haube öffnen, und warten Sie kurz.",
    "Dutch": "Schakel het apparaat uit voordat u de kap opent en wacht tot het is afgekoeld.",
    "Spanish": "Apague el aparato antes de abrir la tapa y espere hasta que el motor se enfríe.",
    "Italian": "Spegnere la macchina prima di aprire il coperchio e attendere che sia fredda.",
    "Portuguese": "Desligue o aparelho antes de abrir a tampa e não toque no motor com as mãos.",
    "Polish": "Przed otwarciem pokrywy należy wyłączyć urządzenie i poczekać, aż się ochłodzi.",
    "Russian": "Выключите прибор, прежде чем открывать крышку, и дайте ему остыть.",
    "Japanese": "カバーを開ける前に電源を切り、本体が冷えるまでお待ちください。",
    "Chinese": "打开盖子之前请先关闭机器电源，并等待机器完全冷却下来。",
}
MANUAL = "\n\n".join(WARNINGS.values())


@pytest.mark.parametrize(
    ("code", "name"), [("en", "English"), ("fr", "French"), ("de", "German"), ("nl", "Dutch")]
)
def test_other_languages_are_skipped_and_counted(read, code, name):
    reading = read("a.txt", MANUAL, code)
    assert [block.text for block in reading.blocks()] == [WARNINGS[name]]
    assert reading.foreign == {other: 1 for other in WARNINGS if other != name}


def test_the_count_comes_back_from_the_child_process(read):
    assert read("a.md", MANUAL).foreign["French"] == 1


def test_a_file_with_nothing_left_is_refused_with_the_cure(read):
    error = read("a.txt", WARNINGS["French"]).error
    assert "it is in French" in error
    assert "--corpus NAME --language fr" in error


@pytest.mark.parametrize(
    "text",
    [
        "Pale de rotor",
        'The label reads "ne pas ouvrir le capot de la machine" on the models that are sold there.',
        "Pressure relief valve, drain pump, seat ring, fuel line, heat exchanger, control unit",
        "mov ax, es ; mov di, si ; les di, [bx] ; mov al, 1 ; mov ah, 2 ; rep stosb ; ret far",
        "Ludwig van der Rohe, Jan van den Berg, Maria de la Cruz, Otto von Stein, Pierre Martin",
        "Lorem ipsum dolor sit amet, ut labore et dolore magna aliqua, non est qui in culpa.",
        "The angles α, β and γ of each blade are set at the factory.",
    ],
)
def test_short_mixed_and_doubtful_blocks_stay(blocks, text):
    assert blocks("a.txt", text) == [text]


def test_a_corpus_in_an_unknown_language_keeps_everything(blocks):
    assert blocks("a.txt", MANUAL, "ca") == list(WARNINGS.values())


def test_conllu_is_never_filtered(blocks):
    words = WARNINGS["French"].split()
    text = "".join(f"{n}\t{w}\t{w}\tX\t_\t_\t_\t_\t_\t_\n" for n, w in enumerate(words, start=1))
    (sentence,) = blocks("a.conllu", text)
    assert [token.form for token in sentence] == words


def section(language, heading, *short):
    return [f"# {heading}", WARNINGS[language], *short, WARNINGS[language], short[0]]


ENGLISH = section("English", "Maintenance", "Drain pump", "Filter", "Thermocouple")
GERMAN = section("German", "Wartung", "Ablaufpumpe", "Filter", "Sieb reinigen")
FRENCH = section("French", "Entretien", "Pompe de vidange", "Filtre")
RUSSIAN = section("Russian", "Уход", "Насос", "IPX4")


@pytest.mark.parametrize(
    "sections",
    [
        (ENGLISH, GERMAN),
        (GERMAN, ENGLISH),
        (FRENCH, ENGLISH, GERMAN, RUSSIAN),
        (GERMAN, RUSSIAN, ENGLISH, FRENCH),
    ],
)
def test_short_blocks_go_with_their_neighbours(blocks, sections):
    text = "\n\n".join(line for each in sections for line in each)
    assert blocks("a.md", text) == [line.removeprefix("# ") for line in ENGLISH]


def test_languages_that_take_turns_line_by_line_are_told_apart(blocks):
    lines = [WARNINGS["English"], WARNINGS["German"], "Safety advice", "Wichtige Hinweise"] * 2
    assert blocks("a.txt", "\n\n".join(lines)) == lines[::2]


def test_a_quotation_costs_no_other_block(blocks):
    terms = ["Drain pump", "Thermocouple", "Seat ring", "Filter", "Fuel line", "Heat exchanger"]
    assert blocks("a.txt", "\n\n".join([WARNINGS["French"], *terms])) == terms


def test_a_file_mostly_in_another_language_is_refused(read):
    error = read("a.md", "\n\n".join([*GERMAN * 3, WARNINGS["English"], "Spare parts"])).error
    assert "it is mostly in German" in error
    assert "--language de" in error


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (
            "Datei öffnen,Speichern unter,Drucken,Einstellungen,Fenster schließen,Hilfe,Neuer "
            "Ordner,Suchen und ersetzen,Seitenansicht,Beenden",
            "German",
        ),
        ("Открыть файл,Сохранить как,Печать,Настройки,Закрыть окно", "Russian"),
        (
            "Isključite uređaj prije nego što otvorite poklopac,Pričekajte dok se motor ne ohladi",
            "Croatian",
        ),
    ],
)
def test_a_foreign_file_of_short_lines_is_refused(read, lines, name):
    assert f"in {name}" in read("a.txt", lines.replace(",", "\n\n")).error


@pytest.mark.parametrize(
    "lines",
    [
        "Grommet,Circlip,Thermocouple,Solenoid,Impeller,Gasket,Bushing,Flange,Sprocket,Dowel,Shim,"
        "Ferrule,Camshaft",
        "José García,María López,Juan Pérez,Lucía Gómez,Andrés Ruiz,Sofía Díaz,Jesús Muñoz",
    ],
)
def test_rare_words_and_names_are_no_other_language(blocks, lines):
    assert blocks("a.txt", lines.replace(",", "\n\n")) == lines.split(",")
