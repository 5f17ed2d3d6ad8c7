from compdb.text.languages.base import Profile

PROFILE = Profile(
    "ca",
    "Catalan",
    is_western=True,
    head_first=True,
    resembles="fr",
)
