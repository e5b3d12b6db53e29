"""Reads the numbers in a line, by value and with their units."""

import re
from dataclasses import replace
from decimal import Decimal

from text_to_num import alpha2digit, text2num

from assistant.rewriting.checks.homophones import Reading, digit_reading
from assistant.text.words.digits import digit_run
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary, phrases, read, readings
from assistant.text.words.mentions import Mention

_DIGITS = re.compile(r"(\D*?)(\.?\d+(?:[.,:]\d+)*)(\D*)")
_PLAIN = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|[1-9]\d*|0?)(?:\.\d+)?")
_DIGIT_AS_SOUND = re.compile(r"[124][a-z]{3,}|[a-z]{3,}1s|(?:gr|l|m|w|h|str)8[a-z]*")  # 4eva, l8rs
_SCALES = {
    "dozen": 12, "hundred": 100, "k": 10**3, "grand": 10**3, "thousand": 10**3, "mil": 10**6,
    "mn": 10**6, "million": 10**6, "bn": 10**9, "billion": 10**9, "trillion": 10**12,
}  # fmt: skip
_NO_UNIT = frozenset(["", "st", "nd", "rd", "th", "s", "ish", "x", "fold", "yo", "h"])
CURRENCIES = frozenset("$£€¥₹₦₩")


def numbers(line: Line) -> list[Mention]:
    found: list[Mention] = []
    idioms = phrases("numbers", "idioms").covered(line)
    index = 0
    while index < len(line.words):
        mention = _one_by_one(line, index) or _in_digits(line, index) or _in_words(line, index)
        if mention:
            found.append(replace(mention, firm=False) if index in idioms else mention)
        elif vague := read("numbers", "implied", line, index):
            values, stop = frozenset(vague[0].split()), vague[1]
            found.append(Mention(values, index, stop, line.typed(index, stop), firm=False))
        index = max(index + 1, mention.stop if mention else 0)
    return _with_spoken_compounds(line, found)


def _in_digits(line: Line, index: int) -> Mention | None:
    word = line.words[index]
    if word.isalpha() or word[0] == "[" or not any(map(str.isdecimal, word)):
        return None
    parts = _DIGITS.fullmatch(word)
    if not parts or not _is_quantity(line, index, parts[1], parts[3]):
        pieces = re.findall(r"\d+", word)
        if re.fullmatch(r"\d+(?:[xh]\d+)+", word):
            return _mention(line, {word, *pieces, ":".join(pieces)}, index, index + 1)
        # A figure that has run into a word, as in "32bit" or "section3.1", may be set apart.
        apart = {parts[2]} if parts and (len(parts[1]) > 3 or len(parts[3]) > 2) else set()
        mention = _mention(line, {word, word.removesuffix("s"), *apart}, index, index + 1, "id")
        return replace(mention, firm=not _DIGIT_AS_SOUND.fullmatch(line.tokens[index].text))
    _, digits, suffix = parts.groups()
    label = line.word(index - 2) if line.word(index - 1) == "-" and line.is_joined(index) else ""
    if label.isalpha() and line.is_joined(index - 1) and _is_label(line, index - 2):
        return _mention(line, {label + word}, index - 2, index + 1, "id")
    if word in ("2", "4") and (reading := digit_reading(line, index)) is not Reading.NUMBER:
        unit = "word" if reading is Reading.WORD else ""
        return replace(_mention(line, {word}, index, index + 1, unit), firm=False)
    return _quantity(line, index, index + 1, digits, suffix)


def _one_by_one(line: Line, index: int) -> Mention | None:
    """Digits that are said one by one are one value, so that their order counts."""
    if not (run := digit_run(line.words, index)):
        return None
    digits, stop = run
    mention = _quantity(line, index, stop, digits, "")
    is_time = line.words[index + 1 : stop - 1] == ["oh"]  # "nine oh five"
    times = {f"{digits[0]}{point}{digits[1:]}" for point in ":." if is_time}
    return replace(mention, values=mention.values | times)


def regrouped(line: Line, mentions: list[Mention], other: Line) -> list[Mention]:
    """Joins the `mentions` that together are a run of digits in `other`: "0794 461"."""
    runs, index = set(), 0
    while index < len(other.words):
        digits, index = digit_run(other.words, index) or ("", index + 1)
        runs.add(digits)
    longest, joined, first = max(map(len, runs), default=0), [], 0
    while first < len(mentions):
        whole, stop, digits = mentions[first], first + 1, ""
        for last in range(first, min(first + longest, len(mentions))):
            digits += min(mentions[last].values, key=len)
            if last > first and digits in runs:
                start, end = mentions[first].first, mentions[last].stop
                whole, stop = _mention(line, {digits}, start, end, mentions[last].unit), last + 1
        joined.append(whole)
        first = stop
    return joined


def _is_quantity(line: Line, index: int, prefix: str, suffix: str) -> bool:
    if prefix and prefix not in phrases("numbers", "prefixes"):
        return False
    if suffix == "b":
        return line.word(index - 1) in CURRENCIES
    return suffix in _NO_UNIT or suffix in _SCALES or bool(_suffix_unit(suffix))


def _suffix_unit(suffix: str) -> str:
    suffix = suffix.removesuffix("ish")
    return "".join(
        readings("numbers", table).get(suffix, {}).get((suffix,), "")
        for table in ("units", "suffixes")
    )


def _is_label(line: Line, index: int) -> bool:
    return line.tokens[index].text.isupper() or line.words[index] not in dictionary()


def _in_words(line: Line, index: int) -> Mention | None:
    word = line.words[index]
    if named := read("numbers", "named", line, index):
        return _mention(line, set(named[0].split()), index, named[1])
    spelled = phrases("numbers", "spelled")
    if (stem := re.sub("(fold|s)$", "", word)) != word and stem in spelled:  # tenfold, hundreds
        return replace(_mention(line, {_value(stem)}, index, index + 1), firm=False)
    if word not in spelled:
        return None
    stop, value, words = index + 1, "", []
    for end in range(index, min(index + 14, len(line.words))):
        if line.words[end] in ("-", "and"):
            continue
        if line.words[end] not in spelled:
            break
        words.append(line.words[end])
        if "and" in line.words[index:end] and not _SCALES.keys() & words[:-1]:
            break
        if not (longer := _value(" ".join(words))):
            break
        stop, value = end + 1, longer
    if not value:
        return None
    while line.word(stop) == "point" and len(digit := _value(line.word(stop + 1))) == 1:
        value, stop = f"{value}.{digit}", stop + 2
    mention = _quantity(line, index, stop, value, "")
    if word in phrases("numbers", "also_words") and stop == index + 1:
        counts = word == "one" and mention.unit not in ("", "day", "second", "minute")
        return replace(mention, firm=counts)
    return mention


def _value(words: str) -> str:
    try:
        return str(text2num(words, "en"))
    except ValueError:
        ordinal = re.fullmatch(r"(\d+)(?:st|nd|rd|th)", alpha2digit(words, "en", 0))
        return ordinal[1] if ordinal else ""


def _quantity(line: Line, first: int, stop: int, digits: str, suffix: str) -> Mention:
    """Take in the sign and currency before a number, and the scale and unit after it."""
    unit = _suffix_unit(suffix)
    if line.word(first - 1) in CURRENCIES:
        first -= 1
        unit = line.words[first]
        suffix = {"m": "million", "b": "billion"}.get(suffix, suffix)
    values = {digits}
    if _PLAIN.fullmatch(digits):
        amount = Decimal(digits.replace(",", "")) * _SCALES.get(suffix, 1)
        if line.words[stop : stop + 3] == ["and", "a", "half"]:
            amount, stop = amount + Decimal("0.5"), stop + 3
        unscaled = amount
        while line.word(stop) in _SCALES:
            amount, stop = amount * _SCALES[line.word(stop)], stop + 1
        values = {_plain(amount)} | ({_plain(amount * 10**6)} if suffix == "m" else set())
        if line.word(stop - 1) == "mil" and not unit:
            values.add(_plain(unscaled))  # millimetres or millilitres
    elif re.fullmatch(r"0\d", digits) and "/" in (line.word(first - 1), line.word(stop)):
        values.add(digits[1])
    if line.word(stop - 1) == "grand":
        unit = unit or "money"
    gap = line.word(stop) == "-" and line.is_joined(stop)
    if unit in ("", "money") and (named := read("numbers", "units", line, stop + gap)):
        unit, stop = named
    if _has_minus(line, first):
        first, values = first - 1, {f"-{value}" for value in values}
    return _mention(line, values | _clock(digits, unit), first, stop, unit)


def _has_minus(line: Line, first: int) -> bool:
    if line.word(first - 2)[-1:].isdecimal():
        return False  # a range or a subtraction
    if line.word(first - 1) in ("-", "−"):
        return line.is_joined(first) and (
            not line.is_joined(first - 1) or line.word(first - 2) == "("
        )
    return line.word(first - 1) in ("minus", "negative")


def _clock(digits: str, unit: str) -> set[str]:
    """Other ways to write a time of day: 5:00 as 5, and 5pm as 17:00."""
    time = re.fullmatch(r"(\d\d?)(?:[:.]?([0-5]\d))?", digits)
    on_dial = unit in ("am", "pm")
    if (
        not time
        or int(time[1]) > 24
        or not (on_dial or ":" in digits or (not unit and "." in digits))
    ):
        return set()
    hour, minutes = int(time[1]), time[2] or "00"
    values = {f"{hour}:{minutes}"} | ({str(hour)} if minutes == "00" else set())
    return values | ({f"{hour % 12 + 12 * (unit == 'pm')}:{minutes}"} if on_dial else set())


def _with_spoken_compounds(line: Line, found: list[Mention]) -> list[Mention]:
    """Give the parts of "nine thirty", "half past two" and "3/4" the value of the whole too."""
    for index in range(len(found) - 1):
        a, b = found[index : index + 2]
        if wholes := _compounds(a, " ".join(line.words[a.stop : b.first]), b):
            found[index] = replace(a, values=a.values | wholes, unit=a.unit or b.unit)
            found[index + 1] = replace(b, values=b.values | wholes)
    return found


def _compounds(a: Mention, link: str, b: Mention) -> set[str]:
    x, y = min(a.values, key=len), min(b.values, key=len)
    minutes = {"half": "30", "quarter": "15"}.get(a.text.lower(), x)
    if not (y.isdecimal() and minutes.isdecimal() and len(minutes + y) < 9):
        return set()
    spoken = a.text[0].isalpha()
    if link == "past" or (link == "" and a.text.lower() == "half"):
        return {f"{int(y)}:{minutes:0>2}"}
    if link == "to" and spoken and minutes in ("5", "10", "15", "20", "25") and int(y) <= 12:
        return {f"{int(y) - 1 or 12}:{60 - int(minutes)}"}
    if link == "/" and int(y) and x.isdecimal():
        return {_plain(Decimal(x) / Decimal(y))} if int(x) < int(y) <= 4 else set()
    if link in ("", "-", "oh") and spoken and b.text[0].isalpha():
        return {f"{x}:{y:0>2}", f"{x}.{y:0>2}", f"{x}{y:0>2}", x + y}
    return set()


def _plain(amount: Decimal) -> str:
    text = f"{amount:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _mention(line: Line, values: set[str], first: int, stop: int, unit: str = "") -> Mention:
    return Mention(frozenset(values), first, stop, line.typed(first, stop), unit=unit)
