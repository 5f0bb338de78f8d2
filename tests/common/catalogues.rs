//! Mocks of the catalogues. Each checks a request as its service would, and answers in that
//! service's format. All but the shelf's titles and abstracts is invented.

use super::server::{Answer, Request};
use super::shelf::{Paper, Shelf};
use html_escape::encode_text;
use serde_json::{Value, json};

/// An error is the reason for answering 400.
pub type Mock = fn(&Request, &Shelf) -> Result<Answer, String>;

pub fn answer(mock: Mock, request: &Request, shelf: &Shelf) -> Answer {
    let is_named = request.header("user-agent").is_some_and(|it| it.starts_with("inquest/"));
    require(is_named, "the program must name itself")
        .and_then(|()| mock(request, shelf))
        .unwrap_or_else(|reason| Answer::json(400, &json!({ "error": reason })))
}

pub fn require(holds: bool, reason: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(reason.into()) }
}

/// `fixed` is the parameters that must have a value; `free` names the others that are known.
fn check(request: &Request, path: &str, fixed: &str, free: &str) -> Result<(), String> {
    require(request.method == "GET" && request.path.starts_with(path), "no such endpoint")?;
    let fixed: Vec<_> = fixed.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    for (name, value) in &fixed {
        require(request.param(name) == Some(value), &format!("{name} must be {value}"))?;
    }
    request.params.iter().try_for_each(|(name, _)| {
        let is_known = free.split(' ').chain(fixed.iter().map(|it| it.0)).any(|it| it == name);
        require(is_known, &format!("unknown parameter {name}"))
    })
}

fn number(request: &Request, name: &str, most: usize) -> Result<usize, String> {
    let number = request.param(name).and_then(|it| it.parse().ok());
    number.filter(|it| *it <= most).ok_or(format!("{name} must be a number up to {most}"))
}

const WORDS: &str = r"[\p{L}\p{N}]+(?: [\p{L}\p{N}]+)*";

/// Words and phrases joined by `and`, which may end in a group of alternatives.
fn boolean(and: &str, prefix: &str) -> String {
    let item = format!(r#"{prefix}(?:[\p{{L}}\p{{N}}]+|"{WORDS}")"#);
    format!(r"(?:{item}{and})*(?:{item}|\({item}(?: OR {item})+\))")
}

fn query<'a>(request: &'a Request, name: &str, form: &str, most: usize) -> Result<&'a str, String> {
    let query = request.param(name).unwrap_or_default();
    let is_sound = regex::Regex::new(&format!("^{form}$")).unwrap().is_match(query);
    require(is_sound && !query.contains("NOT") && query.len() <= most, &format!("bad: {query}"))?;
    Ok(query)
}

fn page<T>(papers: Vec<&Paper>, offset: usize, size: usize, show: fn(&Paper) -> T) -> Vec<T> {
    papers.into_iter().skip(offset).take(size).map(show).collect()
}

fn xml(body: String) -> Answer {
    Answer::new(200, "text/xml", format!("<?xml version=\"1.0\"?>\n{body}"))
}

pub fn openalex(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    check(request, "/works", "", "search filter select per_page page")?;
    if let Some(doi) = request.path.strip_prefix("/works/doi:") {
        let paper = shelf.papers.iter().find(|paper| paper.doi().eq_ignore_ascii_case(doi));
        let missing = Answer::new(404, "text/html", "<h1>No such work</h1>");
        return Ok(paper.map_or(missing, |paper| Answer::json(200, &openalex_work(paper))));
    }
    let papers = match request.param("filter").map(|filter| filter.split_once(":W")) {
        Some(Some((name @ ("cites" | "cited_by"), id))) => {
            shelf.get(id).map_or(Vec::new(), |paper| shelf.linked(paper, name == "cites"))
        }
        Some(_) => return Err("unknown filter".into()),
        None => shelf.search(query(request, "search", &boolean(" ", ""), 1500)?),
    };
    let (count, size) = (papers.len(), number(request, "per_page", 200)?);
    let before = number(request, "page", 10_000)?.checked_sub(1).ok_or("pages count from 1")?;
    let mut works = page(papers, before * size, size, openalex_work);
    let fields: Vec<_> = request.param("select").ok_or("select fields")?.split(',').collect();
    for work in works.iter_mut().filter_map(Value::as_object_mut) {
        work.retain(|field, _| fields.contains(&field.as_str()));
    }
    Ok(Answer::json(200, &json!({ "meta": { "count": count }, "results": works })))
}

fn openalex_work(paper: &Paper) -> Value {
    let mut index = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (at, word) in paper.text.split_whitespace().enumerate() {
        index.entry(word).or_default().push(at);
    }
    json!({
        "id": format!("https://openalex.org/W{}", paper.id),
        "doi": format!("https://doi.org/{}", paper.doi()),
        "ids": { "pmid": format!("https://pubmed.ncbi.nlm.nih.gov/{}", paper.id) },
        "title": paper.title,
        "publication_date": "2020-03-01",
        "authorships": [{ "author": { "display_name": paper.author() } }, { "author": null }],
        "primary_location": null,
        "abstract_inverted_index": index,
        "is_retracted": paper.retracted,
    })
}

fn publication_type(paper: &Paper) -> &str {
    if paper.retracted { "Retracted Publication" } else { "Journal Article" }
}

pub fn europe_pmc(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    check(request, "/search", "format=json resultType=core", "query pageSize cursorMark")?;
    let papers = shelf.search(query(request, "query", &boolean(" AND ", ""), 1499)?);
    let count = papers.len();
    let result = page(papers, 0, number(request, "pageSize", 1000)?, |paper| {
        json!({
            "source": "MED",
            "id": paper.id.to_string(),
            "pmid": paper.id.to_string(),
            "doi": paper.doi().to_lowercase(),
            "title": encode_text(&paper.title),
            "authorString": format!("{}.", paper.author()),
            "abstractText": encode_text(&paper.text),
            "firstPublicationDate": "2021-12-01",
            "firstIndexDate": "2020-03-04",
            "pubTypeList": { "pubType": [publication_type(paper)] },
        })
    });
    Ok(Answer::json(200, &json!({ "hitCount": count, "resultList": { "result": result } })))
}

pub fn pubmed(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    if let Some(ids) = request.param("id") {
        check(request, "/efetch.fcgi", "db=pubmed retmode=xml tool=inquest", "id email api_key")?;
        // Records need not come in the order asked for.
        let papers = ids.rsplit(',').filter_map(|id| shelf.get(id));
        let articles: String = papers.map(pubmed_article).collect();
        return Ok(xml(format!("<PubmedArticleSet>{articles}</PubmedArticleSet>")));
    }
    let fixed = "db=pubmed retmode=json sort=relevance tool=inquest";
    check(request, "/esearch.fcgi", fixed, "term retmax retstart email api_key")?;
    let papers = shelf.search(query(request, "term", &boolean(" AND ", ""), 1000)?);
    let count = papers.len().to_string();
    let (offset, size) = (number(request, "retstart", 9998)?, number(request, "retmax", 9999)?);
    let ids = page(papers, offset, size, |paper| paper.id.to_string());
    Ok(Answer::json(200, &json!({ "esearchresult": { "count": count, "idlist": ids } })))
}

fn pubmed_article(paper: &Paper) -> String {
    let (title, text) = (encode_text(&paper.title), encode_text(&paper.text));
    let (id, doi, author, kind) = (paper.id, paper.doi(), paper.author(), publication_type(paper));
    format!(
        "<PubmedArticle><MedlineCitation><PMID>{id}</PMID><Article>\
         <Journal><JournalIssue><PubDate><Year>2020</Year><Month>Mar</Month></PubDate>\
         </JournalIssue></Journal><ArticleTitle>{title}</ArticleTitle>\
         <Abstract><AbstractText>{text}</AbstractText></Abstract>\
         <AuthorList><Author><LastName>{author}</LastName></Author></AuthorList>\
         <PublicationTypeList><PublicationType>{kind}</PublicationType></PublicationTypeList>\
         </Article></MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>\
         <ArticleId IdType='doi'>10.5555/cited</ArticleId></ArticleIdList></Reference>\
         </ReferenceList><ArticleIdList><ArticleId IdType='doi'>{doi}</ArticleId></ArticleIdList>\
         </PubmedData></PubmedArticle>"
    )
}

pub fn arxiv(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    check(request, "/query", "sortBy=relevance", "search_query start max_results")?;
    let words = query(request, "search_query", &boolean(" AND ", "all:"), 2000)?;
    let papers = shelf.search(&words.replace("all:", ""));
    let total = papers.len();
    let (offset, size) = (number(request, "start", 30_000)?, number(request, "max_results", 2000)?);
    let entries = page(papers, offset, size, |paper| {
        let (title, text) = (encode_text(&paper.title), encode_text(&paper.text));
        let (id, doi, author) = (paper.id, paper.doi(), paper.author());
        format!(
            "<entry><id>http://arxiv.org/abs/2003.{id:05}v2</id><title>{title}</title>\
             <summary>\n  {text}\n</summary><published>2020-03-04T10:00:00Z</published>\
             <author><name>{author}</name></author><arxiv:doi>{doi}</arxiv:doi></entry>"
        )
    });
    let total = format!("<opensearch:totalResults>{total}</opensearch:totalResults>");
    Ok(xml(format!(
        "<feed xmlns:arxiv='a' xmlns:opensearch='o'><title>Invented feed</title>{total}{}</feed>",
        entries.concat()
    )))
}

pub fn semantic_scholar(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    check(request, "/paper/", "", "query fields limit offset")?;
    require(request.param("fields").is_some_and(|it| it.contains("abstract")), "ask for fields")?;
    let (offset, size) = (number(request, "offset", 999)?, number(request, "limit", 100)?);
    let show = |paper: &Paper| {
        json!({
            "paperId": format!("{:040x}", paper.id),
            "title": paper.title,
            "abstract": paper.text,
            "year": 2020,
            "publicationDate": null,
            "externalIds": { "DOI": paper.doi(), "CorpusId": paper.id },
            "authors": [{ "name": paper.author() }],
            "openAccessPdf": { "url": "" },
        })
    };
    let Some((id, list)) = request.path["/paper/".len()..].rsplit_once('/') else {
        require(request.path == "/paper/search", "no such endpoint")?;
        let papers = shelf.search(query(request, "query", WORDS, 2000)?);
        let mut body = json!({ "total": papers.len(), "offset": offset });
        if !papers.is_empty() {
            body["data"] = page(papers, offset, size, show).into();
        }
        return Ok(Answer::json(200, &body));
    };
    let is_meant = |it: &&Paper| {
        format!("{:040x}", it.id) == id || format!("DOI:{}", it.doi()).eq_ignore_ascii_case(id)
    };
    let Some(paper) = shelf.papers.iter().find(is_meant) else {
        return Ok(Answer::json(404, &json!({ "error": "no such paper" })));
    };
    require(matches!(list, "citations" | "references"), "no such endpoint")?;
    let side = if list == "citations" { "citingPaper" } else { "citedPaper" };
    let papers = page(shelf.linked(paper, list == "citations"), offset, size, show);
    let unmatched = json!({ "paperId": null, "title": "An unmatched reference" });
    let data: Vec<_> = papers.iter().chain([&unmatched]).map(|it| json!({ side: it })).collect();
    Ok(Answer::json(200, &json!({ "offset": offset, "data": data })))
}

pub fn wikipedia(request: &Request, shelf: &Shelf) -> Result<Answer, String> {
    let fixed = "action=query format=json formatversion=2 generator=search exintro=1 \
        explaintext=1 inprop=url prop=extracts|info|pageprops ppprop=disambiguation";
    check(request, "/api.php", fixed, "gsrsearch gsrlimit gsroffset exlimit redirects")?;
    let papers = shelf.search(query(request, "gsrsearch", WORDS, 300)?);
    let (offset, size) = (number(request, "gsroffset", 9999)?, number(request, "gsrlimit", 20)?);
    let mut pages = page(papers, offset, size, |paper| {
        let url = format!("https://wiki.invalid/wiki/{}", paper.id);
        json!({ "pageid": paper.id, "title": paper.title, "extract": paper.text, "fullurl": url })
    });
    if pages.is_empty() {
        return Ok(Answer::json(200, &json!({ "batchcomplete": true })));
    }
    let choice = json!({ "disambiguation": "" });
    pages.push(json!({ "pageid": 0, "title": "Choices", "extract": "Many.", "pageprops": choice }));
    pages.iter_mut().zip(offset + 1..).for_each(|(page, rank)| page["index"] = rank.into());
    // Pages do not come in the order of their rank.
    pages.reverse();
    Ok(Answer::json(200, &json!({ "batchcomplete": true, "query": { "pages": pages } })))
}
