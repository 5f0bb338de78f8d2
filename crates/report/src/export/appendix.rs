//! The search appendix. Its headings name the items of PRISMA-S that they answer.

use super::search_log::{self, minute};
use super::text::day;
use super::{Export, Render, flow};
use crate::blocks::{Block, Line};
use crate::phrases::{because, reviewed};
use crate::prisma::{Diagram, Flow, methods};
use crate::steering::{by_assistant, excluder, overruled, subject};
use crate::workflows::{unseen, wording};
use inquest_common::text::{count, grouped};
use inquest_core::Workflow;
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::record::{Kind, ProviderInfo, Purpose, Requester, name_of};
use inquest_core::state::{Search, State};
use std::collections::{BTreeMap, BTreeSet};

/// The provider that reads the pages that people name.
const NAMED_PAGES: &str = "url";

struct Appendix<'a> {
    state: &'a State,
    export_metadata: &'a ExportMetadata,
    blocks: Vec<Block>,
}

pub const FORMAT: Export = Export {
    names: &["appendix", "prisma"],
    help: "The search log and the flow counts, in Markdown; for Word with -o FILE.docx",
    extension: "md",
    media_type: "text/markdown; charset=utf-8",
    render: Render::Document(compose),
};

fn compose(state: &State, export_metadata: &ExportMetadata) -> Vec<Block> {
    let mut it = Appendix { state, export_metadata, blocks: Vec::new() };
    it.opening();
    it.services();
    it.other_methods();
    it.limits();
    it.flow();
    it.deduplication();
    it.judging();
    it.updates();
    it.heading("Full search strategies (items 8 and 13)");
    it.say("Each search is given as it was sent, with its filters. A result is a passage, so a long document can be several results, and is one record.");
    let subquestions = state.graph.outline().into_iter();
    it.list(subquestions.map(|sub| format!("{}: {}", sub.id, sub.topic.text)));
    it.blocks.extend(search_log::compose(state, export_metadata));
    it.heading("Left to the authors (items 6, 11 and 14)");
    it.say("The ledger does not record contacts with authors or experts, strategies taken from earlier reviews, or peer review of the search.");
    let check = format!("inquest verify {} --seal {}", state.short_id(), export_metadata.head);
    it.blocks.push(Block::Paragraph(Line::new().text("To check this record: ").code(check)));
    it.blocks
}

impl Appendix<'_> {
    fn heading(&mut self, text: &str) {
        self.blocks.push(Block::Heading(2, text.into()));
    }

    fn say(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(Line::new().text(text)));
    }

    fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().map(|item| Line::new().text(item)).collect();
        self.blocks.extend((!items.is_empty()).then_some(Block::Bullets(items)));
    }

    fn table<const N: usize>(&mut self, head: [&str; N], rows: Vec<[String; N]>) {
        let rows = rows.into_iter().map(|row| row.map(|cell| Line::new().text(cell)).into());
        self.blocks.push(Block::Table(head.map(String::from).into(), rows.collect()));
    }

    fn opening(&mut self) {
        let state = self.state;
        self.blocks.push(Block::Heading(1, "Search appendix".into()));
        self.say(format!("Question: {}", state.start.question));
        let end = match state.decisions.last().filter(|_| state.stopped_by().is_some()) {
            Some(last) => format!(
                "It stopped after round {} because {}. {}",
                last.round,
                because(state, last),
                unseen(state, last)
            ),
            None => "It has not ended, so every count may still change.".into(),
        };
        self.say(format!(
            "Inquest {} made this search as run {}, under the policy “{}”. {end} Item numbers are those of PRISMA-S.",
            state.start.version, state.run, state.policy.name
        ));
        if let Some(command) = wording(state).screening_command {
            let line = Line::new().text("A person has yet to screen these records: ");
            self.blocks.push(Block::Paragraph(line.code(command(state))));
        }
    }

    fn services(&mut self) {
        self.heading("Information sources (items 1 to 4, 13 and 15)");
        let row = |provider: &ProviderInfo| {
            let all = self.state.searches.values().filter(|it| it.query.provider == provider.name);
            let (sent, unsent): (Vec<_>, Vec<_>) = all.partition(|it| it.outcome.is_some());
            let times =
                sent.iter().filter_map(|it| self.export_metadata.searched.get(&it.query.id));
            let days: BTreeSet<_> = times.map(|at| day(at)).collect();
            let dates = match (days.first(), days.last()) {
                (Some(first), Some(last)) if first != last => format!("{first} to {last}"),
                (first, _) => first.map_or("not searched", |it| it).into(),
            };
            let failed = sent.iter().filter(|it| it.failure().is_some()).count();
            let results = sent.iter().flat_map(|it| &it.outcome).map(|it| it.hits.len()).sum();
            let [sent, failed, unsent, results] =
                [sent.len(), failed, unsent.len(), results].map(grouped);
            [provider.label.clone(), nature(provider), dates, sent, failed, unsent, results]
        };
        let rows = self.export_metadata.providers.iter().map(row).collect();
        let head = ["Source", "What it is", "Dates", "Searches", "Failed", "Not sent", "Results"];
        self.table(head, rows);
        let unread = self.export_metadata.providers.iter().flat_map(|it| &it.unread);
        let unread = unread.map(|it| format!("Not read: {} ({}).", it.path, it.reason));
        self.list(self.state.notices.iter().cloned().chain(unread));
    }

    fn other_methods(&mut self) {
        self.heading("Citation searching and other methods (items 5 and 7)");
        let list = |test: &dyn Fn(&Search) -> bool| {
            let made = self.state.searches.values().filter(|it| it.outcome.is_some() && test(it));
            let made = made.map(|it| format!("{} ({})", it.query.proposal.label(), it.query.id));
            Some(made.collect::<Vec<_>>().join("; ")).filter(|it| !it.is_empty())
        };
        let cites = |it: &Search| it.query.proposal.follow.as_ref().map(|follow| follow.citing);
        let is_page = |it: &Search| it.query.provider == NAMED_PAGES;
        let is_for = |it: &Search, purpose| it.query.proposal.purpose == purpose;
        let methods = [
            ("Reference lists followed", list(&|it| cites(it) == Some(false))),
            ("Citing works looked up", list(&|it| cites(it) == Some(true))),
            ("Pages named", list(&is_page)),
            ("Searches added by steering", list(&|it| is_for(it, Purpose::Person) && !is_page(it))),
            (
                "Papers known beforehand",
                Some(self.state.policy.review.known.join("; ")).filter(|it| !it.is_empty()),
            ),
        ];
        self.list(
            methods
                .map(|(method, made)| format!("{method}: {}.", made.as_deref().unwrap_or("none"))),
        );
    }

    fn limits(&mut self) {
        self.heading("Limits and filters (items 9 and 10)");
        self.say("Only the best-ranked results of a search were taken, up to the limit given with it below. Any filter by date or type is part of the search as sent. These settings were in force at the end:");
        let policy = &self.state.policy;
        let settings = serde_json::json!({
            "budget": policy.budget, "search": policy.search, "web": policy.web, "read": policy.read,
        });
        let groups = settings.as_object().into_iter().flatten().map(|(group, keys)| {
            let keys = keys.as_object().into_iter().flatten();
            let keys: Vec<_> = keys.map(|(key, value)| format!("{key} = {value}")).collect();
            Line::new().strong(group).text(": ").codes(keys.iter().map(String::as_str))
        });
        self.blocks.push(Block::Bullets(groups.collect()));
    }

    fn flow(&mut self) {
        self.heading("Flow of records (item 15)");
        let review = wording(self.state).flow.map(|flow| flow(self.state));
        let rows = match &review {
            Some(review) => flow::review_rows(self.state, review),
            None => flow::rows(self.state, self.export_metadata),
        };
        let rows = rows.into_iter().map(|(label, n)| [label, grouped(n)]);
        self.table(["Flow", "Count"], rows.collect());
        if let Some(review) = review {
            self.blocks.extend((!review.provisional).then(|| Block::Flow(Diagram::of(&review))));
            return;
        }
        self.say("Identified = duplicates + not screened + screened. Screened = excluded + included. Sought = retrieved + not retrieved. Screening had one stage: any full text was sought before its record was judged, and a record without one was judged on the text at hand.");
        let misses =
            self.state.fetches.values().filter_map(|it| Some((&it.url, it.miss.as_ref()?)));
        self.list(misses.map(|(url, miss)| {
            format!("Not retrieved ({}): {url} ({}).", name_of(miss.kind), miss.reason)
        }));
    }

    fn deduplication(&mut self) {
        self.heading("Deduplication (item 16)");
        let state = self.state;
        self.say("Inquest merged the records of one work by their identifiers, addresses, titles and texts, within a collection as it was indexed and across sources as results arrived. The ledger holds the reason for each merge of records that a search returned.");
        let folded = state.sources.values().flat_map(|it| &it.meta.duplicates).map(|it| &it.reason);
        // A result is also merged into the page fetched for it, which is no second record.
        let is_fetch = |id| state.fetches.get(id).is_some_and(|it| it.page.is_some());
        let merged = state.merges.values().filter(|it| !is_fetch(&it.source)).map(|it| &it.reason);
        let reasons = tally(folded.chain(merged));
        self.list(reasons.map(|(reason, times)| format!("{}: {reason}.", count(times, "record"))));
    }

    fn judging(&mut self) {
        self.heading("Who judged");
        let state = self.state;
        if state.workflow() == Workflow::Review && !state.is_first_look() {
            self.say(methods(state, &Flow::of(state)));
        }
        let judges =
            tally(state.judgments.iter().map(|it| &it.verdict.judge)).map(|(judge, times)| {
                let who = match judge.as_str() {
                    "human" => "a person".into(),
                    "labels" => "a file of labels".into(),
                    program => format!("a program ({program})"),
                };
                format!("{} by {who}.", count(times, "judgment"))
            });
        let correction = |by| {
            let excluded = state.excluded.keys().filter(|id| excluder(state, id) == by).count();
            let (judgments, sources) =
                (count(overruled(state, by), "judgment"), count(excluded, "source"));
            format!("{} overruled {judgments} and excluded {sources}.", subject(by))
        };
        let askers = [Requester::Person]
            .into_iter()
            .chain(by_assistant(state).map(|_| Requester::Assistant));
        let review = &state.policy.review;
        let include = review.include.iter().map(|it| format!("Include: {it}"));
        let exclude = review.exclude.iter().map(|it| format!("Exclude: {it}"));
        self.list(judges.chain(askers.map(correction)).chain(include).chain(exclude));
    }

    fn updates(&mut self) {
        self.heading("Updates (item 12)");
        let state = self.state;
        let earlier = state.start.updates.iter().map(|it| {
            let date = state.changes.as_ref().map(|it| format!(" of {}", it.earlier_date));
            format!("This search updates run {}{}.", it.run, date.unwrap_or_default())
        });
        let resumed = self.export_metadata.resumptions.iter().map(|(at, changes)| {
            let changes = if changes.is_empty() { "nothing".into() } else { changes.join("; ") };
            format!("Resumed on {}. Changed: {}.", minute(at), changes.trim_end_matches('.'))
        });
        let items: Vec<_> =
            earlier.chain(resumed).chain(state.reviews.iter().map(reviewed)).collect();
        if items.is_empty() {
            self.say("The run updates no earlier one, and was not resumed.");
        }
        self.list(items);
    }
}

fn tally<'a>(items: impl Iterator<Item = &'a String>) -> impl Iterator<Item = (&'a String, usize)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter()
}

fn nature(provider: &ProviderInfo) -> String {
    let kind = |kind: &Kind| match kind {
        Kind::Own => "the user's own material",
        Kind::Literature => "a bibliographic database",
        Kind::Reference => "a reference work",
        Kind::Web => "a web search engine",
        Kind::News => "a news search",
        Kind::Filings => "company filings",
        Kind::Registry => "a trial registry",
    };
    match (provider.works, &provider.kinds[..]) {
        _ if provider.name == NAMED_PAGES => "web pages named by their addresses".into(),
        (Some(works), _) => format!("a collection of {}", count(works, "work")),
        (None, []) => kind(&Kind::Own).into(),
        (None, kinds) => kinds.iter().map(kind).collect::<Vec<_>>().join(" and "),
    }
}
