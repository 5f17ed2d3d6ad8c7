from compdb.text.languages.base import Profile, words

PROFILE = Profile(
    "ro",
    "Romanian",
    function_words=words(
        "a acest această al ale are au ca că când care ce cu dacă dar de din după este fără fi "
        "în înainte la mai nu o pe pentru poate prin să sau se și şi sunt trebuie un unei unui"
    ),
    head_first=True,
    resembles="fr",
)
