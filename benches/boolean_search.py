"""A small search engine with Lucene's syntax: every word is required, and BM25 gives the order."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

# The score of each record that matches. None stands for a clause of stop words, which is ignored.
Scores = dict[int, float] | None

# As in Unicode's word rules, "2.5", "1,000" and "O'Connor" are one token, and a hyphen splits.
TOKEN = re.compile(r"\w+(?:(?:(?<=\d)[.,](?=\d)|(?<=[^\W\d])[.'’](?=[^\W\d]))\w+)*")
SYNTAX = re.compile(r'[()]|[A-Z_]+:|"[^"]*"|\[[^\]]*\]|[^\s()"]+|"')
STOP_WORDS = re.compile(
    "a|an|and|are|as|at|be|but|by|for|if|in|into|is|it|no|not|of|on|or|such|that|the|their|then"
    "|there|these|they|this|to|was|will|with"
)
K1, B = 1.2, 0.75


class BadQuery(Exception):
    pass


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text.lower())


def inflections(texts: Iterable[str]) -> Callable[[str], str]:
    """Stands in for KStem, which takes off an ending only where its dictionary has what is left.

    The texts' words are the dictionary. Only plurals, -ed and -ing go, so it matches less.
    """
    known = {word for text in texts for word in tokens(text)}
    endings = [("ies", "y"), ("ied", "y"), ("s", ""), ("es", "")]
    endings += [(ending, rest) for ending in ("ed", "ing") for rest in ("e", "")]

    def stem(word: str) -> str:
        roots = [word[: -len(old)] + new for old, new in endings if word.endswith(old)]
        if doubled := re.fullmatch(r"(\w+([^aeiou]))\2(?:ed|ing)", word):
            roots.append(doubled[1])
        roots = [root for root in roots if len(root) > 2 and root in known]
        return stem(roots[0]) if roots and not word.endswith("ss") else word

    return stem


class Field:
    """The positions of each term in one part of every record."""

    def __init__(self, texts: list[str], stem: Callable[[str], str] = str) -> None:
        self.stem = stem
        self.places: dict[str, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        self.lengths = []
        for record, text in enumerate(texts):
            terms = self.terms(text)
            self.lengths.append(len(terms))
            for place, term in terms:
                self.places[term][record].add(place)
        self.usual = max(1.0, sum(self.lengths) / max(1, len(texts)))

    def terms(self, text: str) -> list[tuple[int, str]]:
        words = enumerate(tokens(text))
        return [(at, self.stem(word)) for at, word in words if not STOP_WORDS.fullmatch(word)]

    def phrase(self, text: str) -> Scores:
        terms = [(at, self.places.get(term, {})) for at, term in self.terms(text)]
        if not terms:
            return None
        total = len(self.lengths)
        rarity = sum(math.log((total + 1) / (len(holders) + 0.5)) for _, holders in terms)
        scores = {}
        for record in terms[0][1]:
            starts = [{it - at for it in holders.get(record, ())} for at, holders in terms]
            if count := len(set.intersection(*starts)):
                length = 1 - B + B * self.lengths[record] / self.usual
                scores[record] = rarity * count * (K1 + 1) / (count + K1 * length)
        return scores

    def prefix(self, start: str) -> Scores:
        holders = (it for term, it in self.places.items() if term.startswith(start.lower()))
        return {record: 1.0 for records in holders for record in records}


def any_of(parts: Iterable[Scores]) -> Scores:
    found = [it for it in parts if it is not None]
    if not found:
        return None
    return {record: sum(it.get(record, 0) for it in found) for part in found for record in part}


def all_of(parts: Iterable[Scores]) -> Scores:
    found = [it for it in parts if it is not None]
    if not found:
        return None
    shared = set.intersection(*map(set, found))
    return {record: sum(it[record] for it in found) for record in shared}


class Query:
    """Evaluates a query. `fields` gives what each name searches, and "" is the default."""

    def __init__(self, text: str, fields: Mapping[str, list[Field]]) -> None:
        self.fields = fields
        self.rest = SYNTAX.findall(text)[::-1]
        self.scores = self.alternatives("") or {}
        if self.rest:
            raise BadQuery("a bracket closes that was not opened")

    def take(self, token: str) -> bool:
        is_next = self.rest[-1:] == [token]
        if is_next:
            self.rest.pop()
        return is_next

    def alternatives(self, field: str) -> Scores:
        parts = [self.required(field)]
        while self.take("OR"):
            parts.append(self.required(field))
        return any_of(parts)

    def required(self, field: str) -> Scores:
        wanted = [self.clause(field)]
        unwanted: set[int] = set()
        while self.rest and self.rest[-1] not in ("OR", ")"):
            self.take("AND")
            if self.take("NOT"):
                unwanted.update(self.clause(field) or ())
            else:
                wanted.append(self.clause(field))
        found = all_of(wanted)
        return found and {it: score for it, score in found.items() if it not in unwanted}

    def clause(self, field: str) -> Scores:
        token = self.rest.pop() if self.rest else "the end"
        if token in ("AND", "OR", "NOT", ")", '"', "the end"):
            raise BadQuery(f"a term was expected at {token}")
        if token == "(":
            inside = self.alternatives(field)
            if not self.take(")"):
                raise BadQuery("a bracket is not closed")
            return inside
        if re.fullmatch("[A-Z_]+:", token):
            return self.clause(token[:-1])
        # An unknown field finds nothing, and so does a range, since the records have no dates.
        if field not in self.fields or token.startswith("["):
            return {}
        if token.endswith("*"):
            return any_of(it.prefix(token[:-1]) for it in self.fields[field])
        return any_of(it.phrase(token) for it in self.fields[field])

    def ranked(self) -> list[int]:
        return sorted(self.scores, key=lambda record: (-self.scores[record], record))
