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
