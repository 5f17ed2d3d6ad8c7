from compdb.text.languages.base import Genders, Profile

PROFILE = Profile(
    "ca",
    "Catalan",
    is_western=True,
    head_first=True,
    resembles="fr",
    genders=Genders("", "a", "es", "ament"),
)
