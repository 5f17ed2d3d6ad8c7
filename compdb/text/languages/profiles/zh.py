from compdb.text.languages.base import Profile, words
from compdb.text.languages.clues import Clues
from compdb.text.languages.segmenters import Segmentation

# In a translation, each character is a word. Most particles also occur in terms, so few are listed.
PROFILE = Profile(
    "zh",
    "Chinese",
    pipeline="zh_jieba_opencc",
    segmentation=Segmentation("chinese", "zh", ("rjieba", "opencc")),
    sentence_end=r"[。！？]++[”’」』]*+(?![)]|[^（]{0,300}）)",  # not inside brackets
    # A verb is a noun or a modifier as it stands: 支付系统, 风险评估.
    term_shapes="[NV]|[NAVR][NV]|[NAVR][NAV]{1,3}N|[NA][NAV]{0,2}NV",
    clues=Clues(
        quotes=frozenset("「」『』"),
        naming=words("称为 稱為 称作 稱作 叫做 简称 簡稱"),
        widgets=words("按钮 按鈕 菜单 選單 选项卡 对话框 對話框 复选框"),
        clicking=words("点击 點擊 单击 双击 點選 按下"),
    ),
    stop_words=words("的 了 您 你 或 是 这 這 该 該 此 将 將 也 都 吗 嗎"),
    negations=words("非"),
    affixes=words("化 性 为 為 成 到 于 於 们 們"),
    linking_words=words("的"),
)
