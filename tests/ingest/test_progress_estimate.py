from compdb.ingest.progress import ProgressEstimate


def test_unread_files_are_judged_by_those_of_their_type():
    told = []
    sizes = {"a.html": 10_000, "b.txt": 6_000, "c.HTML": 500_000, "d.txt": 600}
    estimate = ProgressEstimate(sizes, lambda *progress: told.append(progress))
    for path, words in {"a.html": 100, "b.txt": 1_000, "c.HTML": 4_000, "d.txt": 90}.items():
        estimate.read(path, words)
        estimate.advance(words)
    assert told[1] == (1_100, 1_100 + 5_000 + 100)
    assert told[-1] == (5_190, 5_190)
