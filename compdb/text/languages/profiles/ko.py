from compdb.text.languages.base import Profile, words

PROFILE = Profile(
    "ko",
    "Korean",
    affixes=words("가 과 는 도 된 들 로 를 만 서 에 에서 와 으로 은 을 의 이 적 한 할 화"),
)
