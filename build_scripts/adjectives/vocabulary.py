"""The candidate adjectives, their WordNet senses, and the teacher's vector for each."""

import dataclasses
import re
from pathlib import Path

import numpy as np

WORDNET = Path("/usr/share/wordnet")
PROMPTS = (
    "a {word} photo",
    "a photo with {word} colors, {word} lighting and a {word} atmosphere",
    "a very {word} image. {word}: {gloss}",
)

_UNFIT = re.compile(
    r"gay|queer|sex|crap|lousy|nigg|piss|shit|screw|sleaz|slutt|trashy|whore|blood|mad$|insane|"
    r"demented|retard|bitch|horny|colou?red$|drunk|dago|spastic|cock|raunchy|dopy|dopey|lunatic|"
    r"^fagg|^spick?($|-)|pubescent|smutty|suicid|self-destr|perver|voluptu|^racy|aroused|savage|"
    r"barbar|chinese|^fat(ty)?$|^black$"
)
"""Synonyms that are not offered to a class. "Black" stands for the colour alone."""


@dataclasses.dataclass(frozen=True)
class Candidate:
    """One sense of an adjective. `section` is "core", "plain" or "more"."""

    word: str
    section: str
    synset: int
    gloss: str
    synonyms: list[str]
    similar: list[int]
    """The synsets that WordNet calls similar to this one."""


def synsets(wordnet: Path = WORDNET) -> dict[int, tuple[list[str], str, list[int]]]:
    """The words, gloss and similar synsets of every adjective synset, by its number."""
    found = {}
    for line in (wordnet / "data.adj").read_text().splitlines():
        if line[0] != " ":
            head, gloss = line.split(" | ", 1)
            fields = head.split()
            lemmas = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            words = [re.sub(r"\(.*", "", lemma).replace("_", " ").lower() for lemma in lemmas]
            similar = [int(number) for number in re.findall(r" & (\d+) ", head)]
            fit = [word for word in words if not _UNFIT.search(word) or word == "multicolored"]
            found[int(fields[0])] = fit, re.split(r'[;:,]? *"|; *;', gloss)[0].strip("; "), similar
    return found


def senses(wordnet: Path = WORDNET) -> dict[str, list[int]]:
    """Every adjective's synsets, the commonest first."""
    lines = (wordnet / "index.adj").read_text().splitlines()
    rows = [line.split() for line in lines if line[0] != " "]
    return {row[0].replace("_", " "): list(map(int, row[-int(row[2]) :])) for row in rows}


def candidates(wordnet: Path = WORDNET) -> list[Candidate]:
    """The entries of candidates.txt. Of several with one sense, the first is kept."""
    known, numbers = synsets(wordnet), senses(wordnet)
    text = re.sub(r"#.*", "", Path(__file__).with_name("candidates.txt").read_text())
    chosen: dict[int, Candidate] = {}
    section = ""
    for entry in text.split():
        if entry.startswith("["):
            section = entry.strip("[]")
            continue
        names, _, sense = entry.partition("/")
        word, _, lender = names.partition("=")
        number = numbers[lender or word][int(sense or 1) - 1]
        words, gloss, similar = known[number]
        others = [other for other in words if other != word]
        chosen.setdefault(number, Candidate(word, section, number, gloss, others, similar))
    return list(chosen.values())


def text_vectors(work: Path, words: list[Candidate]) -> np.ndarray:
    """A unit vector for each word: the mean over `PROMPTS`, less the mean of all the words.

    Without that centring all words are nearly one direction, and "happy" goes with "sad".
    """
    path = work / "texts.npz"
    known = dict(zip(*np.load(path).values(), strict=True)) if path.exists() else {}
    texts = [prompt.format(word=w.word, gloss=w.gloss) for w in words for prompt in PROMPTS]
    if missing := [text for text in texts if text not in known]:
        from build_scripts import teacher

        known.update(zip(missing, teacher.embed_texts(missing), strict=True))
        np.savez(path, texts=list(known), vectors=list(known.values()))
    vectors = np.array([known[text] for text in texts]).reshape(len(words), len(PROMPTS), -1)
    centred = vectors.mean(axis=1) - vectors.mean(axis=(0, 1))
    return centred / np.linalg.norm(centred, axis=1, keepdims=True)
