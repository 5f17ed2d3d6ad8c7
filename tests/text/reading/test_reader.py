import subprocess
import sys
import time

import psutil
import pytest

from compdb.text.reading import DocumentReader, formats, limits

UNRULY = formats.Format("tests.text.reading.unruly_format", ".unruly")


@pytest.fixture(autouse=True)
def unruly_format(monkeypatch):
    monkeypatch.setitem(formats._BY_EXTENSION, ".unruly", UNRULY)


def process_of(reading):
    return int(next(reading.blocks()).text)


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("It never happened.")


def hanging_process(path):
    started = path.with_suffix(".started")
    wait_until(lambda: started.exists() and started.read_text())
    return psutil.Process(int(started.read_text().split()[0]))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_readings_come_in_order_and_can_be_read_again_later(write):
    paths = [write(f"{n}.{('txt', 'html')[n % 2]}", f"Valve {n}") for n in range(9)]
    with DocumentReader("en") as reader:
        readings = list(reader.read(paths))
    assert [reading.path for reading in readings] == paths
    for _ in range(2):
        assert [[block.text for block in each.blocks()] for each in readings] == [
            [f"Valve {n}"] for n in range(9)
        ]


def test_two_iterators_over_a_large_reading_do_not_disturb_each_other(read):
    reading = read("a.txt", "".join(f"Close valve number {n}\n\n" for n in range(60_000)))
    assert sum(a == b for a, b in zip(reading.blocks(), reading.blocks(), strict=True)) == 60_000


def test_only_a_few_files_are_read_ahead(readers, write):
    paths = iter([write("a.html")] * 50)
    next(readers("en").read(paths))
    assert len(list(paths)) > 45


def test_a_file_that_has_vanished_costs_only_itself(readers, write, tmp_path):
    *gone, last = readers("en").read([tmp_path / "x.txt", tmp_path / "x.pdf", write("a.txt")])
    assert [reading.error[:12] for reading in gone] == ["no such file"] * 2
    assert last.error is None


def test_one_quiet_child_serves_every_call_and_ends_with_the_reader(write, capfd):
    with DocumentReader("en") as reader:
        (first,) = reader.read([write("a.unruly", "print")])
        failed, second = reader.read([write("b.unruly", "raise"), write("c.unruly")])
    assert "damaged" in failed.error
    assert process_of(first) == process_of(second)
    assert not psutil.pid_exists(process_of(first))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("order", "limit", "value", "cause"),
    [
        ("crash", "MAX_SECONDS", 60, "crashed"),
        ("hang", "MAX_SECONDS", 0.3, "limit of 0.3 seconds"),
        ("swell", "MAX_MEMORY_BYTES", 150 << 20, "limit of 150 MB of memory"),
    ],
)
def test_an_unruly_reader_costs_only_its_file(write, monkeypatch, order, limit, value, cause):
    with DocumentReader("en") as reader:
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, value)
            (bad,) = reader.read([write("bad.unruly", order)])
        (good,) = reader.read([write("good.html", "fuel valve")])
    assert cause in bad.error
    assert list(bad.blocks()) == []
    assert [block.text for block in good.blocks()] == ["fuel valve"]


def test_the_files_queued_behind_a_crash_are_read(readers, write):
    paths = [write("a.html"), write("b.unruly", "crash"), write("c.html"), write("d.html")]
    assert [each.error is None for each in readers("en").read(paths)] == [True, False, True, True]


def test_closing_does_not_wait_for_a_file_that_hangs(write):
    hanging = write("b.unruly", "hang")
    with DocumentReader("en") as reader:
        readings = reader.read([write("a.txt"), hanging])
        next(readings)
        child = hanging_process(hanging)
    assert has_ended(child)


def test_the_child_ends_when_its_parent_is_killed(write, pytestconfig):
    hanging = write("a.unruly", "hang")
    program = (
        f"import sys, pathlib; sys.path.append({str(pytestconfig.rootpath)!r})\n"
        "from compdb.text.reading import DocumentReader, formats\n"
        f"formats._BY_EXTENSION['.unruly'] = formats.{UNRULY!r}\n"
        f"list(DocumentReader('en').read([pathlib.Path({str(hanging)!r})]))"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as parent:
        try:
            child = hanging_process(hanging)
        finally:
            parent.kill()
    wait_until(lambda: has_ended(child))


def test_a_python_file_in_the_working_folder_is_not_imported(write, tmp_path, monkeypatch):
    write("queue.py", "raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with DocumentReader("en") as reader:
        assert next(reader.read([write("a.html")])).error is None


def test_importing_loads_no_format_library():
    program = "import sys, compdb.text.reading; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "compdb.text.reading" in loaded
    assert not {"chardet", "docutils", "lxml", "numpy", "pypdfium2", "selectolax"} & set(loaded)
