//! Decides what a measure is of: the company, the market and the words that narrow it.

use super::context::Context;
use super::goods;
use super::measures::{MARKET_SIZE, Mention};
use super::phrases::{self, bare, is_possessive, tail};
use super::segment;
use super::sentence::Sentence;
use super::subject::Subject;
use inquest_common::pattern;
use inquest_core::record::{Document, Metric, Quantity, Span};
use inquest_document::firms::firm;
use inquest_document::words::listed;

impl Subject {
    /// Fills in what a figure is of. `from` is where its clause starts.
    pub fn describe(&self, sentence: &Sentence, from: usize, figure: &mut Quantity) -> Option<()> {
        let Mention { mut metric, mut measure, .. } = self.mention;
        let (context, text) = (sentence.context, &sentence.plain);
        let is_own = context.issuer.is_some();
        let is_size = metric == Metric::MarketSize;
        let inside = |name: &&Span| {
            [self.front, self.back].iter().any(|it| it.start <= name.start && name.start < it.end)
        };
        let named = sentence.names.iter().find(inside).filter(|_| !is_own && !is_size);
        let owner = sentence.names.iter().rfind(|it| {
            it.end <= self.span.start && {
                let gap = sentence.between(it.end, self.span.start).trim();
                gap.is_empty() && is_possessive(it.of(text)) || is_possessive(gap)
            }
        });
        let named = owner.or(named);
        let mut words = text.clone();
        named.into_iter().for_each(|it| phrases::blank(&mut words, *it));
        let [front, back] = [self.front, self.back].map(|it| bare(it.of(&words)));
        let in_market = pattern!(r" ?\b(?:market|industry|sector)$");
        let mut market =
            in_market.is_match(&back).then(|| in_market.replace(&back, "").into_owned());
        // A share of patients or of revenue is no share of a market.
        if metric == Metric::Share
            && !back.is_empty()
            && !in_market.is_match(&back)
            && !sentence.lower.contains("market")
        {
            return None;
        }
        let back = if market.is_some() { "" } else { &back };
        let mut narrow =
            Vec::from_iter(front.split(' ').chain(back.split(' ')).filter(|it| {
                !it.is_empty() && !listed("segment division diluted gaap quarterly", it)
            }))
            .join(" ");
        if let Some(unit) = narrow.strip_suffix("business") {
            narrow = unit.trim().into();
        }
        let says_own = pattern!(r"\b(?:its|our|we|company|firm|group)\b")
            .is_match(sentence.between(from, self.span.end));
        let mut company = match is_own {
            true => owner.map(|it| firm(it.of(text))).or(context.issuer.clone()),
            false => {
                named.map(|it| firm(it.of(text))).or_else(|| actor(sentence, from, self.span.start))
            }
        };
        let is_wide = pattern!(r"\b(?:global|worldwide|world|globally|industry)\b")
            .is_match(&sentence.lower)
            || !sentence.places.is_empty()
            || !back.is_empty();
        let is_speaker =
            sentence.credit.as_ref().is_some_and(|it| Some(&it.firm) == company.as_ref());
        let of_trade = !narrow.is_empty()
            && !says_own
            && named.is_none()
            && !is_own
            && (is_wide && (company.is_none() || is_speaker)
                || company.is_none() && metric != Metric::Revenue && !is_accounting(metric));
        if of_trade {
            company = None;
        } else if company.is_none()
            && (market.is_none() || says_own || metric == Metric::Share)
            && !is_size
        {
            company = implied_company(sentence);
        }
        let is_takings = matches!(measure, "revenue" | "spending");
        if is_takings
            && company.is_none()
            && (market.is_some()
                || of_trade
                || !narrow.is_empty() && self.mention.span.of(&sentence.lower) == "sales"
                || narrow.contains(' ') && measure == "revenue" && !says_own)
        {
            (metric, measure) = (Metric::MarketSize, MARKET_SIZE);
        }
        if matches!(metric, Metric::MarketSize | Metric::Share)
            || company.is_none() && !is_accounting(metric)
        {
            market = market.filter(|it| !it.is_empty()).or(Some(std::mem::take(&mut narrow)));
            narrow.clear();
        }
        market = market.filter(|it| !it.is_empty());
        if is_size && market.is_none() {
            // "Tide gauges were a $3 billion market".
            let named =
                pattern!(r"^ *([a-z][a-z -]+?) +(?:is|are|was|were)(?: now)? an? [^ ]*[0-9]")
                    .captures(&sentence.plain_lower);
            market = named
                .map(|it| bare(&it[1]))
                .filter(|it| !it.is_empty() && !listed("it this that they", it));
        }
        if matches!(metric, Metric::MarketSize | Metric::Share) && market.is_none() {
            let is_whole = is_size && measure == MARKET_SIZE && !is_own;
            let topic = || Some((implied_goods(sentence).filter(|_| is_whole)?, None));
            let named = named_market(sentence);
            let (name, place) = named.or_else(|| implied_market(context)).or_else(topic).unzip();
            (market, figure.place) = (name, place.flatten());
        }
        if metric == Metric::MarketSize {
            company = None;
        } else if context.is_report() && metric != Metric::Share {
            // Its sentences word a segment's result, or a loss on one deal, as they do the company's.
            return None;
        } else if let Some(issuer) =
            context.issuer.as_ref().filter(|it| company.as_ref() == Some(it))
        {
            narrow = segment::of(sentence, self, issuer, &narrow)?;
        }
        let parts = [narrow.trim(), measure, self.note.as_deref().unwrap_or_default()];
        figure.measure = parts.join(" ").trim().replace("adjusted", "non-gaap");
        (figure.metric, figure.company, figure.market) = (metric, company, market);
        Some(())
    }
}

fn is_accounting(metric: Metric) -> bool {
    use Metric::*;
    matches!(metric, Revenue | Profit | Margin | Spending | CashFlow)
}

/// The name that a clause is about: the nearest that no preposition governs.
pub fn actor(sentence: &Sentence, from: usize, to: usize) -> Option<String> {
    let governed = pattern!(
        r"\b(?:in|of|from|with|to|than|on|against|behind|by|at|unlike|like|after|its|the|ceo|executive|officer) $"
    );
    let is_free = |name: &&Span| {
        let before = tail(sentence.between(0, name.start), 20);
        name.start < to
            && (!governed.is_match(before)
                || before.ends_with("ed by ") && name.start >= from && from > 0
                || sentence.between(0, name.start).trim() == "at")
    };
    sentence.names.iter().rfind(is_free).map(|it| firm(it.of(&sentence.plain)))
}

/// The company of a sentence that names none.
fn implied_company(sentence: &Sentence) -> Option<String> {
    let context = sentence.context;
    let Document { meta, text, .. } = context.document;
    if pattern!(r"\b(?:we|our)\b").is_match(&sentence.lower) {
        return context.author();
    }
    let speaker = sentence.credit.as_ref().filter(|it| it.is_speaker).map(|it| it.firm.clone());
    let first = |text: &str| {
        let earlier = Sentence::new(text, &super::amounts::find(text), context);
        // A lone capitalised word is a name only if it acts as one.
        let acts = pattern!(
            r"^(?:,| +(?:[a-z]+ed|is|has|had|was|said|makes|sells|held|grew|sold|builds|leads|revenue|reports|posts|results)\b)"
        );
        let name = earlier.names.iter().find(|it| {
            let name = it.of(text);
            name.contains(' ') || is_possessive(name) || acts.is_match(earlier.after(it.end))
        })?;
        actor(&earlier, 0, name.end).filter(|it| *it == firm(name.of(text)))
    };
    let titled = || first(&meta.title).filter(|it| text.contains(it) || meta.title.contains(" re"));
    speaker.or_else(|| context.earlier().find_map(|it| first(it.of(text)))).or_else(titled)
}

/// The first market that a sentence names, and its place.
fn named_market(sentence: &Sentence) -> Option<(String, Option<String>)> {
    let markets = sentence.mentions.iter().filter(|it| it.measure == MARKET_SIZE);
    let name = markets.map(|it| Subject::new(sentence, *it)).find_map(|it| {
        [it.front, it.back]
            .into_iter()
            .map(|it| bare(it.of(&sentence.plain)))
            .find(|it| !it.is_empty())
    })?;
    Some((name, sentence.places.first().map(|it| it.0.into())))
}

fn implied_market(context: &Context) -> Option<(String, Option<String>)> {
    let Document { meta, text, .. } = context.document;
    let mut texts = context.earlier().map(|it| it.of(text)).chain([meta.title.as_str()]);
    texts.find_map(|text| named_market(&Sentence::new(text, &[], context)))
}

/// What "the market" is of, where no sentence says "the kiln market".
fn implied_goods(sentence: &Sentence) -> Option<String> {
    let context = sentence.context;
    let Document { meta, text, .. } = context.document;
    let mut texts = context.earlier().map(|it| it.of(text)).chain([meta.title.as_str()]);
    let topic =
        |text: &str| goods::topic(&Sentence::new(text, &super::amounts::find(text), context));
    goods::topic(sentence).or_else(|| texts.find_map(topic))
}
