"""OpenAlex and Europe PMC on a loopback port, searching the records of a `corpus.jsonl`.

The records have only an id, a title and an abstract. Publication types are guessed from their
words, DOIs are invented, and there are no subject headings, dates, citations or full texts.
"""

import json
import re
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from boolean_search import BadQuery, Field, Query, inflections

Json = dict[str, Any]
Params = dict[str, str]

LONGEST_QUERY = 1500
LABEL = re.compile(r"(?:^|(?<=[.)?] ))([A-Z][A-Z ,&/-]{2,60}): ")
SYNTHESES = {"Meta-Analysis": "meta-?analysis", "Systematic Review": "systematic review"}
TRIAL = re.compile(r"(?i)\brandomi[sz]ed\b|\brandomly (?:assigned|allocated|divided)")


@dataclass
class Paper:
    pmid: str
    title: str
    abstract: str

    @property
    def doi(self) -> str:
        return f"10.5555/{self.pmid}"

    @property
    def types(self) -> list[str]:
        text = f"{self.title} {self.abstract}"
        own = [name for name, cue in SYNTHESES.items() if re.search(cue, text, re.IGNORECASE)]
        if own:
            return [*own, "Review", "Journal Article"]
        return ["Randomized Controlled Trial"] * bool(TRIAL.search(text)) + ["Journal Article"]


class OpenAlex:
    """It stems, and its abstracts are words with positions, so line ends are lost."""

    SEARCHES = ("search", "search.title_and_abstract", "search.title")
    OTHERS = ("filter", "select", "per_page", "per-page", "page", "mailto", "api_key", "sort")

    def __init__(self, papers: list[Paper]) -> None:
        self.papers = papers
        self.types = ["review" if "Review" in it.types else "article" for it in papers]
        titles, abstracts = [it.title for it in papers], [it.abstract for it in papers]
        stem = inflections(titles + abstracts)
        self.fields = [Field(titles, stem), Field(abstracts, stem)]

    def get(self, path: str, params: Params) -> tuple[int, Json]:
        try:
            if path == "works":
                return 200, self.works(params)
        except (BadQuery, ValueError) as fault:
            return 400, {"error": "Invalid query parameters error.", "message": str(fault)}
        for at, it in enumerate(self.papers):
            if path.removeprefix("works/") in (f"W{it.pmid}", f"doi:{it.doi}", f"pmid:{it.pmid}"):
                return 200, self.work(at, params)
        return 404, {}

    def works(self, params: Params) -> Json:
        if unknown := params.keys() - {*self.SEARCHES, *self.OTHERS}:
            raise BadQuery(f"{min(unknown)} is not a valid parameter.")
        searches = [(name, params[name]) for name in self.SEARCHES if name in params]
        if len(searches) > 1:
            raise BadQuery("Only one search parameter is allowed per request.")
        found = self.search(*searches[0]) if searches else list(range(len(self.papers)))
        for item in filter(None, params.get("filter", "").split(",")):
            name, value = item.split(":", 1)
            found = self.filtered(found, name, value)
        size, page = int(params.get("per_page", 25)), int(params.get("page", 1))
        if not (1 <= size <= 200 and 1 <= page <= 10_000 / size):
            raise BadQuery("Paging reaches 10,000 results, at most 200 a page.")
        results = [self.work(at, params) for at in found[size * (page - 1) : size * page]]
        return {"meta": {"count": len(found), "page": page, "per_page": size}, "results": results}

    def search(self, name: str, text: str) -> list[int]:
        if re.search("[?*]", text) or len(text) > LONGEST_QUERY:
            raise BadQuery("The search has a wildcard, or is too long.")
        fields = self.fields[:1] if name in ("search.title", "title.search") else self.fields
        return Query(text, {"": fields}).ranked()

    def filtered(self, found: list[int], name: str, value: str) -> list[int]:
        if name in ("title.search", "title_and_abstract.search", "default.search"):
            return [at for at in self.search(name, value) if at in found]
        wanted = value.removeprefix("!").replace("https://doi.org/", "").split("|")

        def own(at: int) -> str:
            paper = self.papers[at]
            values = {"type": self.types[at], "doi": paper.doi, "openalex": f"W{paper.pmid}"}
            values |= {"is_retracted": "false", "has_abstract": "true", "cites": "", "cited_by": ""}
            if name not in values:
                raise BadQuery(f"{name} is not a valid field.")
            return values[name]

        return [at for at in found if (own(at) in wanted) != value.startswith("!")]

    def work(self, at: int, params: Params) -> Json:
        paper = self.papers[at]
        places = defaultdict(list)
        for place, word in enumerate(paper.abstract.split()):
            places[word].append(place)
        work = {
            "id": f"https://openalex.org/W{paper.pmid}",
            "doi": f"https://doi.org/{paper.doi}",
            "ids": {"pmid": f"https://pubmed.ncbi.nlm.nih.gov/{paper.pmid}"},
            "title": paper.title or None,
            "type": self.types[at],
            "abstract_inverted_index": places or None,
            "is_retracted": False,
        }
        return {name: work.get(name) for name in params.get("select", ",".join(work)).split(",")}


class EuropePmc:
    """It does not stem, and its abstracts have their sections' labels as HTML."""

    def __init__(self, papers: list[Paper]) -> None:
        self.papers = papers
        title, abstract = Field([it.title for it in papers]), Field([it.abstract for it in papers])
        self.fields = {
            "": [title, abstract],
            "TITLE_ABS": [title, abstract],
            "TITLE": [title],
            "ABSTRACT": [abstract],
            "PUB_TYPE": [Field(["; ".join(it.types) for it in papers])],
            "DOI": [Field([it.doi for it in papers])],
            "EXT_ID": [Field([it.pmid for it in papers])],
            "SRC": [Field(["MED"] * len(papers))],
            "HAS_ABSTRACT": [Field(["y"] * len(papers))],
        }

    def get(self, path: str, params: Params) -> tuple[int, Json]:
        if path != "search":
            return 404, {}
        try:
            return 200, self.search(params)
        except (BadQuery, ValueError) as fault:
            return 200, {"errCode": 404, "errMsg": str(fault)}

    def search(self, params: Params) -> Json:
        text, size = params.get("query", ""), int(params.get("pageSize", 25))
        if len(text) >= LONGEST_QUERY or not 1 <= size <= 1000:
            raise BadQuery("The query is too long, or the page size is not from 1 to 1000.")
        found = Query(text, self.fields).ranked()
        start = int(params.get("cursorMark", "*").replace("*", "0").strip("+="))
        is_core = params.get("resultType") == "core"
        results = [self.result(self.papers[at], is_core) for at in found[start : start + size]]
        cursor = {"nextCursorMark": f"+{start + len(results)}="} if results else {}
        return {"hitCount": len(found), **cursor, "resultList": {"result": results}}

    def result(self, paper: Paper, is_core: bool) -> Json:
        result: Json = {"id": paper.pmid, "source": "MED", "pmid": paper.pmid, "doi": paper.doi}
        result |= {"title": paper.title, "isOpenAccess": "N", "inEPMC": "N"}
        if is_core:
            text = LABEL.sub(lambda it: f"<h4>{it[1].capitalize()}</h4>", paper.abstract)
            result["abstractText"] = " ".join(text.split()).replace(" <h4>", "<h4>")
            result["pubTypeList"] = {"pubType": paper.types}
        return {name: value for name, value in result.items() if value}


@contextmanager
def serving(corpus: Path) -> Iterator[str]:
    """Gives an address, under which `/openalex` and `/europe-pmc` are the services' base URLs."""
    with corpus.open(encoding="utf-8") as lines:
        papers = [Paper(it["_id"], it["title"], it["text"]) for it in map(json.loads, lines)]
    services: dict[str, OpenAlex | EuropePmc] = {
        "openalex": OpenAlex(papers),
        "europe-pmc": EuropePmc(papers),
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlsplit(self.path)
            name, _, path = unquote(url.path).strip("/").partition("/")
            service = services.get(name)
            status, reply = service.get(path, dict(parse_qsl(url.query))) if service else (404, {})
            body = json.dumps(reply).encode() if reply else b"<!doctype html><h1>Not Found</h1>"
            self.send_response(status)
            self.send_header("Content-Type", "application/json" if reply else "text/html")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
