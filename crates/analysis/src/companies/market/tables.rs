//! Sorts a brief's claims into its tables.

use super::competitors;
use super::cues::{CUES, Cell, Grid};
use super::evidence::{Evidence, quoted};
use super::firms::{owner, position, title};
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;

const MAX_GROUPS: usize = 8;
const QUOTES_A_CELL: usize = 3;
const GROUP_WORDS: usize = 5;
/// Words that narrow no group of buyers.
const PADDING: &str = "the most many some surveyed polled mostly now also still";
const ALL_BUYERS: &str = "Buyers in general";

/// The tables that have evidence, and what they lack. Where annual reports fill the brief, a table
/// that only the news could fill is not missed.
pub fn tables(state: &State, has_reports: bool) -> (Vec<Table>, Digest) {
    let Some(scope) = state.market_scope() else { return Default::default() };
    let evidence = Evidence::new(state, scope);
    let table = |grid: Grid, title: &str, head: &str, rows| {
        let columns = match grid {
            Grid::Competitors | Grid::Buyers => grid.cells().map(|it| it.name.as_str()).collect(),
            _ => vec!["Evidence"],
        };
        let table = Table::new(title, [head].into_iter().chain(columns), rows);
        Table { subquestion: state.part_on(grid.theme()), ..table }
    };
    let plain = |grid, title: &str, head| table(grid, title, head, evidence.rows(grid));
    let swot = scope.company.as_ref().map_or("SWOT".into(), |name| format!("SWOT: {name}"));
    let all = [
        plain(Grid::Sizing, "TAM, SAM and SOM", "Level"),
        table(Grid::Competitors, "Competitors", "Company", competitors::rows(&evidence)),
        table(Grid::Buyers, "Buyers", "Buyer", evidence.buyers()),
        plain(Grid::Jobs, "Jobs to be done", "Job"),
        plain(Grid::Trends, "Trends", "Trend"),
        Table { layout: Layout::Quotes, ..plain(Grid::Risks, "Reported risks", "Kind") },
        plain(Grid::Forces, "Porter's five forces", "Force"),
        plain(Grid::Swot, &swot, "Side"),
    ];
    let (mut tables, mut digest, mut empty) = (Vec::new(), Digest::default(), Vec::new());
    let sizes =
        state.fact_check.figures.iter().filter(|it| it.quantity.metric == Metric::MarketSize);
    if has_reports && sizes.count() == 0 {
        digest.missing.push("The size of the market: no figure for it was found. The companies' revenue is not a measure of it.".into());
    }
    for mut table in all {
        // What nobody searched for is not a gap in the evidence.
        let Some(part) = table.subquestion.and_then(|id| state.graph.get(id)) else { continue };
        let has_firms = table.columns[0] == "Company" && !table.rows.is_empty();
        let (rows, columns) = table.prune();
        if !table.rows.is_empty() || has_firms {
            let columns = columns.into_iter().filter(|_| !table.rows.is_empty());
            digest.add_blank(Blank::new(&table.title, rows.into_iter().chain(columns).collect()));
        } else if !has_reports && !state.family_findings(part).is_empty() {
            empty.push(table.title.clone());
        }
        tables.extend((!table.rows.is_empty()).then_some(table));
    }
    digest.add_blank(Blank::new("", empty));
    (tables, digest)
}

impl Evidence<'_> {
    /// Whether a claim is said of the right party for a cell.
    fn belongs(&self, claim: &Claim, cell: &Cell) -> bool {
        let cue = cell.cue.find(&claim.quote).map_or(0, |it| it.start());
        let firm = owner(&claim.quote, cue, title(self.state, claim), &self.firms);
        let company = self.scope.company.as_deref();
        let names_company = company.is_some_and(|it| position(&claim.quote, it).is_some());
        match cell.table {
            _ if cell.own => firm.is_some() && firm == company,
            Grid::Swot => {
                firm.is_none() || firm == company || names_company && cell.name == "Threats"
            }
            Grid::Sizing => firm.is_none() || firm == company,
            Grid::Buyers | Grid::Jobs => firm.is_none(),
            _ => true,
        }
    }

    /// A row for each cell of a table of one column.
    fn rows(&self, grid: Grid) -> Vec<Row> {
        let first = |claim: &Claim| {
            grid.cells().find(|it| it.fits(&claim.quote) && self.belongs(claim, it))
        };
        let row = |cell: &Cell| {
            let mut own = self.claims.clone();
            own.retain(|claim| first(claim).is_some_and(|it| it.name == cell.name));
            // Of equally fresh quotes, what is said of the market goes before one firm's news.
            own.sort_by_key(|claim| {
                let names_firm = self.firms.iter().any(|it| position(&claim.quote, it).is_some());
                (self.state.stale.contains_key(&claim.source), names_firm)
            });
            let items = quoted(own.into_iter(), QUOTES_A_CELL);
            (!cell.optional || !items.is_empty())
                .then(|| Row { name: cell.name.clone(), cells: vec![items] })
        };
        let mut rows = Vec::from_iter(grid.cells().filter_map(row));
        // The cues are listed with the narrowest first, which is not how a framework is read.
        let order =
            ["TAM", "SAM", "Functional", "Rivalry", "Strengths", "Weaknesses", "Opportunities"];
        rows.sort_by_key(|row| {
            order.iter().position(|it| row.name.starts_with(it)).unwrap_or(order.len())
        });
        rows
    }

    fn buyers(&self) -> Vec<Row> {
        let fits =
            |claim: &Claim, cell: &Cell| cell.fits(&claim.quote) && self.belongs(claim, cell);
        let mut groups: Vec<(String, Vec<&Claim>)> = Vec::new();
        for &claim in
            self.claims.iter().filter(|claim| Grid::Buyers.cells().any(|it| fits(claim, it)))
        {
            let name = buyer(&claim.quote).unwrap_or(ALL_BUYERS.into());
            match groups.iter_mut().find(|it| words::terms(&it.0) == words::terms(&name)) {
                Some(group) => group.1.push(claim),
                None => groups.push((name, vec![claim])),
            }
        }
        groups.sort_by_key(|it| it.0 == ALL_BUYERS);
        let row = |(name, claims): (String, Vec<&Claim>)| {
            let cell =
                |cell| quoted(claims.iter().copied().filter(|it| fits(it, cell)), QUOTES_A_CELL);
            Row { name, cells: Grid::Buyers.cells().map(cell).collect() }
        };
        groups.into_iter().take(MAX_GROUPS).map(row).collect()
    }
}

/// The group of buyers that a sentence has for its subject.
fn buyer(sentence: &str) -> Option<String> {
    let subject = |verb: regex::Match| {
        let clause = sentence[..verb.start()].rsplit([',', ':']).next()?;
        let all = Vec::from_iter(clause.split_whitespace());
        let words = all.rsplit(|it| words::listed("of that among", it)).next()?;
        let words = Vec::from_iter(words.iter().copied().filter(|it| !words::listed(PADDING, it)));
        let is_general = matches!(words[..], [only] if words::listed("buyers customers respondents users", only));
        let is_group = words.last()?.ends_with('s') && words.len() <= GROUP_WORDS && !is_general;
        (is_group && !words.iter().any(|it| *it != "and" && words::is_stop_word(it)))
            .then(|| words.join(" "))
    };
    CUES.buyer_verb.find_iter(sentence).find_map(subject).map(|name| words::capital(&name))
}
