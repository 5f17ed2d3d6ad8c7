from compdb.text.languages.base import Profile

PROFILE = Profile("az", "Azerbaijani", has_dotless_i=True, stacks_endings=True)
