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

const WORDS: &str = r"[\p{L}\p{N}]+(?:[ .'&][\p{L}\p{N}]+)*";

/// Words, phrases and groups of alternatives, joined by `and`.
fn boolean(and: &str, prefix: &str) -> String {
    let item = format!(r#"{prefix}(?:[\p{{L}}\p{{N}}]+|"{WORDS}")"#);
    let group = format!(r"(?:{item}|\({item}(?: OR {item})+\))");
    format!("{group}(?:{and}{group})*")
}

/// A search that may end in one `filter`, a pattern, which is returned beside what the rest finds.
fn filtered<'a>(
    request: &'a Request,
    name: &str,
    filter: &str,
    shelf: &'a Shelf,
) -> Result<(Vec<&'a Paper>, &'a str), String> {
    let filter = format!(r" AND (?:{filter}|\({filter}(?: OR {filter})+\))");
    let whole = query(request, name, &format!("{}(?:{filter})?", boolean(" AND ", "")), 1000)?;
    let found = regex::Regex::new(&format!("{filter}$")).unwrap().find(whole);
    let (words, filter) = whole.split_at(found.map_or(whole.len(), |it| it.start()));
    Ok((shelf.search(words), filter))
}

fn is_of_type(paper: &Paper, filter: &str) -> bool {
    filter.is_empty() || filter.contains(&format!("\"{}\"", paper.kind))
}

fn with_doi<'a>(shelf: &'a Shelf, doi: &str) -> Vec<&'a Paper> {
    let doi = doi.trim_matches('"');
    shelf.papers.iter().filter(|paper| paper.doi().eq_ignore_ascii_case(doi)).collect()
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
    let mut papers = shelf.search(query(request, "search", &boolean(" ", ""), 1500)?);
    match request.param("filter").map(|filter| filter.split_once(':')) {
        Some(Some((name @ ("cites" | "cited_by"), id))) => {
            shelf.keep_linked(&mut papers, id.trim_start_matches('W'), name == "cites")
        }
        Some(Some(("type", "review"))) => papers.retain(|it| it.kind == "meta-analysis"),
        Some(_) => return Err("unknown filter".into()),
        None => {}
    }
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
    let fields = r#"(?:PUB_TYPE:"[a-z -]+"|(?:CITES|REFFED_BY):[0-9]+_med)"#;
    let (mut papers, filter) = match request.param("query").and_then(|it| it.strip_prefix("DOI:")) {
        Some(doi) => (with_doi(shelf, doi), ""),
        None => filtered(request, "query", fields, shelf)?,
    };
    match filter.strip_suffix("_med").and_then(|it| it.split_once(':')) {
        Some((field, id)) => shelf.keep_linked(&mut papers, id, field.ends_with("CITES")),
        None => papers.retain(|paper| is_of_type(paper, filter)),
    }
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
    if let Some((name, id)) = request.param("linkname").zip(request.param("id")) {
        let fixed = "db=pubmed dbfrom=pubmed retmode=json tool=inquest";
        check(request, "/elink.fcgi", fixed, "id linkname term email api_key")?;
        require(matches!(name, "pubmed_pubmed_citedin" | "pubmed_pubmed_refs"), "no such link")?;
        let mut papers = shelf.search(query(request, "term", &boolean(" AND ", ""), 1000)?);
        shelf.keep_linked(&mut papers, id, name.ends_with("citedin"));
        let links = page(papers, 0, usize::MAX, |paper| paper.id.to_string());
        let set = json!({ "ids": [id], "linksetdbs": [{ "linkname": name, "links": links }] });
        return Ok(Answer::json(200, &json!({ "linksets": [set] })));
    }
    if let Some(ids) = request.param("id") {
        check(request, "/efetch.fcgi", "db=pubmed retmode=xml tool=inquest", "id email api_key")?;
        // Records need not come in the order asked for.
        let papers = ids.rsplit(',').filter_map(|id| shelf.get(id));
        let articles: String = papers.map(pubmed_article).collect();
        return Ok(xml(format!("<PubmedArticleSet>{articles}</PubmedArticleSet>")));
    }
    let fixed = "db=pubmed retmode=json sort=relevance tool=inquest";
    check(request, "/esearch.fcgi", fixed, "term retmax retstart email api_key")?;
    let (mut papers, filter) = match request.param("term").and_then(|it| it.strip_suffix("[aid]")) {
        Some(doi) => (with_doi(shelf, doi), ""),
        None => filtered(request, "term", r#""[a-z -]+"\[pt\]"#, shelf)?,
    };
    papers.retain(|paper| is_of_type(paper, filter));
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
    check(request, "/paper/", "", "query fields limit offset publicationTypes")?;
    require(request.param("fields").is_some_and(|it| it.contains("abstract")), "ask for fields")?;
    let largest = if request.path == "/paper/search" { 100 } else { 1000 };
    let (offset, size) = (number(request, "offset", 999)?, number(request, "limit", largest)?);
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
        let mut papers = shelf.search(query(request, "query", WORDS, 2000)?);
        match request.param("publicationTypes") {
            Some("MetaAnalysis,Review") => papers.retain(|it| it.kind == "meta-analysis"),
            Some("ClinicalTrial") => papers.retain(|it| it.kind.ends_with("trial")),
            other => require(other.is_none(), "unknown type")?,
        }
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
