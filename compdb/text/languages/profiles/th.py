from compdb.text.languages.base import Profile, words

PROFILE = Profile("th", "Thai", affixes=words("การ ความ ตัว ที่ ของ ใน นี้ ไว้ ๆ"))
