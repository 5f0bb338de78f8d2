//! ClinicalTrials.gov: the registrations of trials that have ended.

use super::catalogue::{Record, date, items, nothing, records, shorten, string, strings};
use super::{Link, Service};
use crate::{Found, Provider, Reply};
use inquest_common::error::Result;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::{Extent, Failure, Kind, Meta, Proposal, ProviderInfo};
use inquest_document::identifiers::{doi, pmid};
use inquest_document::trial::{Publication, Trial};
use inquest_document::words;
use inquest_http::{Fault, Pace, Request, Response};
use serde_json::Value;
use std::sync::Arc;

pub const SERVICE: Service = Service {
    name: "clinicaltrials",
    label: "ClinicalTrials.gov",
    kinds: &[Kind::Registry],
    key: None,
    follows: false,
    defaults: r#"base_url = "https://clinicaltrials.gov/api/v2""#,
    open,
};

const FIELDS: &str = "NCTId,BriefTitle,OfficialTitle,BriefSummary,OverallStatus,CompletionDate,\
    StudyType,EnrollmentCount,HasResults,LeadSponsorName,Condition,InterventionName,\
    InterventionOtherName,InterventionMeshTerm,PrimaryOutcomeMeasure,SecondaryOutcomeMeasure,\
    ReferencePMID,ReferenceType,ReferenceCitation";
const LARGEST_PAGE: usize = 1000;
/// A page may be short or empty and still have another after it.
const MAX_PAGES: usize = 5;
const MAX_ALTERNATIVES: usize = 6;
const MAX_PHRASE_BYTES: usize = 120;
const MAX_CITATION_BYTES: usize = 600;

struct ClinicalTrials {
    link: Link,
    studies: Request,
}

struct Page {
    studies: Vec<Record>,
    next: Option<String>,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let studies = link
        .endpoint("studies", Pace::new(1, 1000))?
        .param("filter.overallStatus", "COMPLETED,TERMINATED")
        .param("sort", "@relevance")
        .param("fields", FIELDS);
    Ok(Arc::new(ClinicalTrials { link, studies }))
}

#[async_trait::async_trait]
impl Provider for ClinicalTrials {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let parameters = parameters(query);
        // With no words, every study would come back.
        if parameters.is_empty() {
            return nothing(String::new());
        }
        let size = query.limit.clamp(1, LARGEST_PAGE);
        let words = String::from_iter(parameters.iter().map(|(name, it)| format!("{name}={it} ")));
        let sent = format!("{words}filter.overallStatus=COMPLETED,TERMINATED pageSize={size}");
        let request = self.studies.clone().param("pageSize", size);
        let request =
            parameters.into_iter().fold(request, |it, (name, words)| it.param(name, words));
        Reply { sent, found: self.find(request, size).await }
    }
}

impl ClinicalTrials {
    async fn find(&self, first: Request, size: usize) -> Result<Vec<Found>, Failure> {
        let (mut studies, mut request) = (Vec::new(), first.clone());
        for _ in 0..MAX_PAGES {
            let page = self.link.client.call(&request, read).await?;
            studies.extend(page.studies);
            match page.next.filter(|_| studies.len() < size) {
                Some(token) => request = first.clone().param("pageToken", token),
                None => return Ok(ranked(studies, size)),
            }
        }
        Err(Failure::passing(format!("the list of studies had not ended after {MAX_PAGES} pages")))
    }
}

fn parameters(query: &Proposal) -> Vec<(&'static str, String)> {
    let (intervention, terms) = match &query.trials {
        Some(it) => (any_of(&it.intervention), vec![any_of(&it.outcome), any_of(&it.population)]),
        None => (None, vec![any_of(&[words::keywords(&query.text).join(" ")])]),
    };
    let terms = Vec::from_iter(terms.into_iter().flatten()).join(" AND ");
    let all = [("query.intr", intervention.unwrap_or_default()), ("query.term", terms)];
    all.into_iter().filter(|it| !it.1.is_empty()).collect()
}

/// The service's operators are in capitals. Phrases go unquoted, so that it adds their synonyms.
fn any_of(phrases: &[String]) -> Option<String> {
    let plain = |phrase: &String| {
        let lower = phrase.to_lowercase();
        let words = regex!(r"[^\p{L}\p{N}\p{M}]+").replace_all(&lower, " ");
        shorten(words.trim(), MAX_PHRASE_BYTES).to_string()
    };
    let phrases = phrases.iter().map(plain).filter(|it| !it.is_empty()).take(MAX_ALTERNATIVES);
    match Vec::from_iter(phrases.map(|it| format!("({it})"))).as_slice() {
        [] => None,
        [one] => Some(one.clone()),
        several => Some(format!("({})", several.join(" OR "))),
    }
}

fn read(response: &Response) -> Result<Page, Fault> {
    let body: Value = response.json()?;
    let studies = body["studies"].as_array();
    let studies = studies.ok_or_else(|| Fault::unreadable("it has no list of studies"))?;
    Ok(Page { studies: records(studies, record)?, next: string(&body["nextPageToken"]) })
}

fn ranked(studies: Vec<Record>, size: usize) -> Vec<Found> {
    let ranks = studies.into_iter().take(size).zip(1..);
    ranks
        .filter_map(|((meta, text), rank)| super::found(meta, &text, 1.0 / f64::from(rank)))
        .collect()
}

fn record(study: &Value) -> Option<Record> {
    let protocol = &study["protocolSection"];
    let names = &protocol["identificationModule"];
    let key = string(&names["nctId"]).filter(|id| regex!("^NCT[0-9]{8}$").is_match(id))?;
    let trial = trial(study);
    let outcomes = ["primaryOutcomes", "secondaryOutcomes"]
        .into_iter()
        .flat_map(|kind| items(&protocol["outcomesModule"][kind]))
        .filter_map(|it| string(&it["measure"]));
    let lists = [
        ("Conditions", strings(&protocol["conditionsModule"]["conditions"])),
        ("Interventions", trial.interventions.clone()),
        ("Outcomes", outcomes.collect()),
    ];
    let lists = lists.into_iter().filter(|it| !it.1.is_empty());
    let prose = [&names["officialTitle"], &protocol["descriptionModule"]["briefSummary"]];
    let paragraphs = prose
        .into_iter()
        .filter_map(string)
        .chain(lists.map(|(label, list)| format!("{label}: {}.", list.join("; "))));
    let text = Vec::from_iter(paragraphs).join("\n\n");
    let meta = Meta {
        title: string(&names["briefTitle"]).unwrap_or(key.clone()),
        url: Some(format!("https://clinicaltrials.gov/study/{key}")),
        publisher: string(&protocol["sponsorCollaboratorsModule"]["leadSponsor"]["name"]),
        extent: Extent::Abstract,
        trial: Some(Box::new(trial)),
        key,
        ..Meta::default()
    };
    Some((meta, text))
}

fn trial(study: &Value) -> Trial {
    let protocol = &study["protocolSection"];
    let (status, design) = (&protocol["statusModule"], &protocol["designModule"]);
    let given = items(&protocol["armsInterventionsModule"]["interventions"]).iter();
    let given =
        given.flat_map(|it| string(&it["name"]).into_iter().chain(strings(&it["otherNames"])));
    let headings = items(&study["derivedSection"]["interventionBrowseModule"]["meshes"]).iter();
    let headings = headings.filter_map(|it| string(&it["term"]));
    let references = items(&protocol["referencesModule"]["references"]).iter();
    let reports = references.filter(|it| matches!(it["type"].as_str(), Some("RESULT" | "DERIVED")));
    Trial {
        status: one_line(status["overallStatus"].as_str().unwrap_or_default()),
        ended: status["completionDateStruct"]["date"].as_str().and_then(date),
        participants: design["enrollmentInfo"]["count"].as_u64(),
        is_observational: design["studyType"] == "OBSERVATIONAL",
        interventions: given.chain(headings).map(|it| one_line(&it)).collect(),
        has_results: study["hasResults"] == true,
        publications: reports.map(publication).collect(),
    }
}

fn publication(reference: &Value) -> Publication {
    let citation = reference["citation"].as_str();
    Publication {
        pmid: reference["pmid"].as_str().and_then(pmid),
        doi: citation.and_then(doi),
        citation: citation.map(|it| one_line(shorten(it, MAX_CITATION_BYTES))),
    }
}

#[test]
fn fuzz_replies() {
    crate::services::fuzz::replies(SERVICE.name, |reply| {
        let found = ranked(read(reply)?.studies, 10);
        assert!(found.iter().all(|it| it.document.meta.trial.is_some()));
        Ok(found)
    });
}
