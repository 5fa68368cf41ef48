"""The colours of both games' tiles, as notes in Korean, Japanese and Chinese write them."""

import re

_WORDS = {
    "black": "흑 검 검정 검은 검은색 까만 까만색 까망 블랙 黒 くろ クロ ブラック 黑",
    "white": "백 흰 하양 하얀 화이트 白 しろ シロ ホワイト",
    "green": "녹 초록 그린 緑 みどり ミドリ グリーン 绿 綠",
    "yellow": "황 노랑 노란 옐로 옐로우 黄 きいろ キイロ イエロー 黃",
    "brown": "갈 밤색 브라운 茶 ちゃ ちゃいろ ブラウン 棕 褐 咖啡",
    "red": "적 홍 빨강 빨간 레드 赤 あか アカ レッド 红 紅",
    "pink": "분홍 핑크 ピンク ぴんく 桃 ももいろ 粉 粉红 粉紅",
    "blue": "청 파랑 파란 블루 青 あお アオ ブルー 蓝 藍",
}
_ENGLISH = {word: colour for colour, words in _WORDS.items() for word in words.split()}
_COLOUR = re.compile(f"({'|'.join(sorted(_ENGLISH, key=len, reverse=True))})[색色のい]*")


def with_english_colours(text: str) -> str:
    """Folded text with each colour in English. Give it only tiles and answers, since a name may hold a colour."""
    return text if text.isascii() else _COLOUR.sub(lambda found: _ENGLISH[found[1]], text)
