//! Every sentence, firm and market here is invented.

use super::{asked, read};
use inquest_core::record::{Document, Meta, Metric, Quantity};
use inquest_document::sentences;

/// One line for a figure, with only the fields that are set.
fn brief(it: &Quantity) -> String {
    let number = |value: f64| match value.abs() {
        size if size >= 1e9 => format!("{}b", value / 1e9),
        size if size >= 1e6 => format!("{}m", value / 1e6),
        _ => value.to_string(),
    };
    let high = if it.low == it.high { String::new() } else { format!("..{}", number(it.high)) };
    let fields = [
        (!it.text.is_empty()).then(|| format!("{}{high} {}", number(it.low), it.unit)),
        (it.metric != Metric::Other).then(|| it.measure.clone()),
        it.change.map(|change| format!("{change:?}")),
        it.company.clone(),
        it.market.clone(),
        it.place.clone(),
        it.since.map(|since| format!("since {since}")),
        it.period.map(|period| period.to_string()),
        it.forecast.then(|| "forecast".into()),
        it.credit.as_ref().map(|firm| format!("by {firm}")),
        it.company_reported.then(|| "own".into()),
    ];
    Vec::from_iter(fields.into_iter().flatten()).join(", ")
}

/// The figures in the last sentence of a text.
fn last(title: &str, text: &str) -> Vec<Quantity> {
    let (published, url) =
        (Some("2026-03-01".into()), Some("https://www.quillon.example/a".into()));
    let meta = Meta { title: title.into(), published, url, ..Meta::default() };
    let document = Document { meta, text: text.into(), ..Document::default() };
    read(&document, *sentences::all(text).last().unwrap())
}

/// Each line is `text => figure | figure`, where `¶` parts paragraphs.
fn check(cases: &str, read: impl Fn(&str) -> Vec<Quantity>) {
    let wrong = cases.trim().lines().filter_map(|line| {
        let (text, wanted) = line.trim().split_once(" =>").unwrap();
        let got = Vec::from_iter(read(&text.replace('¶', "\n\n")).iter().map(brief)).join(" | ");
        (got != wanted.trim()).then(|| format!("{text}\n  wanted{wanted}\n     got {got}\n"))
    });
    let wrong = String::from_iter(wrong);
    assert!(wrong.is_empty(), "\n{wrong}");
}

fn news(cases: &str) {
    check(cases, |text| last("Notes", text));
}

#[test]
fn amounts() {
    news(
        "It took US$4.2bn, USD 4,200 million and 4.2 billion dollars. => 4.2b USD | 4.2b USD | 4.2b USD
        They offered €4,2 billion or EUR 1.250,50. => 4.2b EUR | 1250.5 EUR
        Bids were £350k, ¥12 trillion, RMB 3bn and ₹4,500 crore. => 350000 GBP | 12000b JPY | 3b CNY | 45b INR
        Bids were C$5m, A$6m and 7 million Canadian dollars. => 5m CAD | 6m AUD | 7m CAD
        Bids were $3–4 billion and $800 million to $1.2 billion. => 3b..4b USD | 800m..1.2b USD
        It lies between 10 and 12 percent. => 10..12 %
        The gap is 3 percentage points, or 300 basis points. => 3 percentage points | 3 percentage points
        Bids ranged from $2 million to $3 million. => 2m..3m USD
        In 2025, page 12 of the 4th report named Lumen 365 users and Portal 11. =>",
    );
}

#[test]
fn slack_follows_the_digits() {
    let slack = |amount: &str| last("", &format!("It was {amount}."))[0].slack;
    assert_eq!(["$4.2 billion", "USD 4,200 million", "$6 billion"].map(slack), [5e7, 5e7, 5e8]);
    assert_eq!(["$800 million", "$1 billion", "31%"].map(slack), [2e7, 1e8, 0.5]);
    assert!(slack("about 31 percent") > 0.5 && slack("roughly $6 billion") > 5e8);
}

#[test]
fn market_sizes() {
    news(
        "The kiln sensor market reached $4.2 billion in 2025, our panel shows. => 4.2b USD, market size, kiln sensor, 2025
        By our count, 2025 revenue in the kiln sensor market came to USD 4,200 million. => 4.2b USD, market size, kiln sensor, 2025
        We size the kiln sensor market at US$4.2bn for 2025. => 4.2b USD, market size, kiln sensor, 2025
        Our survey values the e-cargo trike market at $7.5 billion in 2025. => 7.5b USD, market size, e-cargo trike, 2025
        Sales in the tide gauge market totalled £5.0 billion in 2025. => 5b GBP, market size, tide gauge, 2025
        The global market for tide gauges was worth about $2 billion last year. => 2b USD, market size, tide gauges, 2025
        The U.S. tide gauge market size was estimated at $1.1 billion in 2024. => 1.1b USD, market size, tide gauge, United States, 2024
        In Europe, the tide gauge industry generated €900 million in 2025. => 900m EUR, market size, tide gauge, Europe, 2025
        Worldwide sales of tide gauges hit $3 billion in 2025. => 3b USD, market size, tide gauges, 2025
        Demand for tide gauges amounted to $3 billion in 2025. => 3b USD, market size, tide gauges, 2025
        Demand for our tide gauges came to $3 billion. => 3b USD
        Demand for tide gauges grew 5% in 2025. => 5 %
        Tide gauges were a $3 billion market in 2025. => 3b USD, market size, tide gauges, 2025
        The tide gauge market is forecast to reach $9.0 billion by 2030. => 9b USD, market size, tide gauge, 2030, forecast
        The tide gauge market was worth $2bn in 2025. It will reach $5bn by 2030. => 5b USD, market size, tide gauge, 2030, forecast
        The tide gauge market is young.¶The market was worth $2bn in 2025. => 2b USD, market size, tide gauge, 2025
        The total addressable market for tide gauges is $12 billion. => 12b USD, total addressable market, tide gauges
        The tide gauge market is young. The serviceable obtainable market (SOM) is $40 million. => 40m USD, serviceable obtainable market, tide gauge",
    );
}

#[test]
fn changes() {
    news(
        "The kelp market grew 12% to $4 billion in 2025. => 12 %, market size, Growth, kelp, 2025 | 4b USD, market size, kelp, 2025
        The kelp market grew from $2bn in 2020 to $3bn in 2025, a CAGR of 8.4%. => 2b USD, market size, kelp, 2020 | 3b USD, market size, kelp, 2025 | 8.4 %, market size, Cagr, kelp, since 2020, 2025
        The kelp market is expected to grow at a CAGR of 9% from 2025 to 2030. => 9 %, market size, Cagr, kelp, since 2025, 2030, forecast
        The kelp market was valued at $2bn in 2025 and is projected to reach $4bn by 2030, growing at a 15% CAGR. => 2b USD, market size, kelp, 2025 | 4b USD, market size, kelp, 2030, forecast | 15 %, market size, Cagr, kelp, since 2025, 2030, forecast
        The kelp market will grow 7% a year through 2031. => 7 %, market size, Cagr, kelp, 2031, forecast
        The kelp market shrank by 4% in 2025. => -4 %, market size, Growth, kelp, 2025
        Varnick's revenue rose from $2bn to $3bn. => 2b USD, revenue, Varnick | 3b USD, revenue, Varnick
        Varnick's revenue was $9 billion in Q3 2025, up from $8 billion a year ago. => 9b USD, revenue, Varnick, 2025 Q3 | 8b USD, revenue, Varnick, 2024 Q3
        Varnick's Q3 2025 revenue fell 3% sequentially. => -3 %, revenue, Sequential, Varnick, 2025 Q3
        Varnick saw a 5% drop in sales in 2025. => -5 %, revenue, Growth, Varnick, 2025
        Varnick's gross margin fell 2 points to 41% in 2025. => -2 percentage points, gross margin, Growth, Varnick, 2025 | 41 %, gross margin, Varnick, 2025",
    );
}

#[test]
fn companies() {
    news(
        "Varnick Marine revenue was $910 million in 2025. => 910m USD, revenue, Varnick Marine, 2025
        For 2025, Varnick Marine Ltd booked turnover of £910 million. => 910m GBP, revenue, Varnick Marine, 2025
        Varnick Marine closed 2025 with $910 million in revenue. => 910m USD, revenue, Varnick Marine, 2025
        Revenue at Varnick Marine came to $910m in fiscal 2025. => 910m USD, revenue, Varnick Marine, FY2025
        Varnick's cloud revenue was $2 billion in 2025. => 2b USD, cloud revenue, Varnick, 2025
        Varnick had a net loss of $12 million in 2025. => -12m USD, net profit, Varnick, 2025
        Varnick's capex will be $3 billion this year. => 3b USD, capital expenditure, Varnick, 2026, forecast
        Varnick Marine makes buoys.¶The company had sales of $50 million in 2025. => 50m USD, revenue, Varnick Marine, 2025
        Varnick held 31.2% of the buoy market in 2025. => 31.2 %, market share, Varnick, buoy, 2025
        Our survey gives Varnick a buoy market share of about 31 percent in 2025. => 31 %, market share, Varnick, buoy, 2025
        In 2025 Varnick had a 31 per cent share of the buoy market, by our data. => 31 %, market share, Varnick, buoy, 2025
        Varnick's share of the buoy market rose to 31% in 2025. => 31 %, market share, Varnick, buoy, 2025
        Varnick led the buoy market with a 31% share in 2025, ahead of Oskell with 22%. => 31 %, market share, Varnick, buoy, 2025 | 22 %, market share, Oskell, buoy, 2025
        Oskell raised $40 million in 2025 at a valuation of $1.2 billion. => 40m USD, funding, Oskell, 2025 | 1.2b USD, valuation, Oskell, 2025
        Oskell was valued at $1.2 billion in 2025. => 1.2b USD, valuation, Oskell, 2025
        Oskell's top line was $88 million in the first half of 2025. => 88m USD, revenue in h1 2025, Oskell
        Oskell employs 4,200 people. => 4200 employees, headcount, Oskell
        Oskell had 2.5 million subscribers in 2025. => 2.5m subscribers, subscribers, Oskell, 2025
        Oskell — Market share: 22%; Revenue 2025: $80 million. => 22 % | 80m USD",
    );
}

#[test]
fn trends() {
    news(
        "Job postings for buoy technicians rose 35% in 2025. => 35 %, job postings, Growth, buoy technicians, 2025
        Venture funding for kelp farming reached $600 million in 2025. => 600m USD, funding, kelp farming, 2025
        Adoption of tide gauges reached 41% in 2025. => 41 %, adoption, tide gauges, 2025",
    );
}

#[test]
fn credits() {
    news(
        "The kelp market hit $1.8 billion in 2025, according to Pellam Research. => 1.8b USD, market size, kelp, 2025, by Pellam Research
        Pellam Research puts the kelp market at $1.8 billion for 2025. => 1.8b USD, market size, kelp, 2025, by Pellam Research
        In 2025 the kelp market was worth $1.8 billion, said analysts at Pellam Research. => 1.8b USD, market size, kelp, 2025, by Pellam Research
        A new report from Pellam Research is out. The kelp market was worth $1.8 billion in 2025. => 1.8b USD, market size, kelp, 2025, by Pellam Research
        Pellam estimates that Varnick held 31% of the buoy market in 2025. => 31 %, market share, Varnick, buoy, 2025, by Pellam
        Varnick said its revenue was $9 million in 2025. => 9m USD, revenue, Varnick, 2025, by Varnick
        Quillon revenue was $9 million in 2025. => 9m USD, revenue, Quillon, 2025, own
        Quillon makes buoys. Our revenue was $9 million in 2025. => 9m USD, revenue, Quillon, 2025, own",
    );
}

#[test]
fn a_company_s_own_call() {
    check(
        "Capital expenditures including finance leases were $5 billion, lower than expected, and cash paid for P, P, and E was $4 billion. => 5b USD, capital expenditure including finance leases, Varnick, FY2025 Q4, own | 4b USD, cash paid for property and equipment, Varnick, FY2025 Q4, own
        In line with expectations, revenue declined 9% and 7% in constant currency. => -9 %, revenue, Growth, Varnick, FY2025 Q4, own | -7 %, revenue in constant currency, Growth, Varnick, FY2025 Q4, own
        For the full year, free cash flow was $20 billion. => 20b USD, free cash flow, Varnick, FY2025, own
        We expect Harbor revenue of $2.1 to $2.3 billion. => 2.1b..2.3b USD, harbor revenue, Varnick, FY2026 Q1, forecast, own
        For FY26, we expect capex of $9 billion. => 9b USD, capital expenditure, Varnick, FY2026, forecast, own
        Now to Deep Water. Revenue was $3 billion. => 3b USD, deep water revenue, Varnick, FY2025 Q4, own
        Operating expenses rose 13% with 9 points from the merger. => 13 %, operating expenses, Growth, Varnick, FY2025 Q4, own | 9 percentage points
        The impact on revenue was $30 million. => 30m USD
        We expect revenue to fall in the low 20 percent range. => 20 %
        Revenue from Ports and Business Tools was $2 billion. => 2b USD, ports and business tools revenue, Varnick, FY2025 Q4, own
        We will take the first question.¶Our capex was $9 billion. => 9b USD, capital expenditure, Varnick, own
        Now to the results from the Deep Water segment. Revenue was $3 billion. => 3b USD, deep water revenue, Varnick, FY2025 Q4, own
        Now to Ports and Tools. Revenue grew.¶Next, the Deep Water segment, which is new. Revenue was $3 billion. => 3b USD, deep water revenue, Varnick, FY2025 Q4, own
        Thursday July 24th, 2025¶Our capex was $9 billion. => 9b USD, capital expenditure, Varnick, FY2025 Q4, own
        Our consumer business did well. Revenue grew 10%. => 10 %
        Excluding Harbor, sales were flat. Operating income grew 8%. => 8 %
        More ports chose Harbor than ever. And revenue grew 45%. => 45 %
        Harbor revenue grew 50%. Gross margin was 55%. => 55 %
        Harbor revenue grew 50%.¶Gross margin was 55%. => 55 %, gross margin, Varnick, FY2025 Q4, own
        EPS was $2.10 and grew 9% and 8% in constant currency, when adjusted for a tax charge. => 2.1 USD, earnings per share, Varnick, FY2025 Q4, own | 9 % | 8 %
        Fiscal 2025 ended well, with Harbor quarterly revenue of $2 billion. => 2b USD, harbor revenue, Varnick, FY2025 Q4, own
        Can revenue reach $9 billion? => 9b USD
        Harbor ARR was $2 billion. => 2b USD
        All-up, Harbor surpassed $5 billion in revenue. => 5b USD
        Annual revenue was $20 billion. => 20b USD, revenue, Varnick, FY2025, own
        Annual revenue was $20 billion. And Harbor revenue was $9 billion. => 9b USD, harbor revenue, Varnick, FY2025, own
        Net income was $9 million or $1.10 per diluted share. => 9m USD, net profit, Varnick, FY2025 Q4, own | 1.1 USD, earnings per share, Varnick, FY2025 Q4, own
        As a percentage of sales, SG&A fell to 23%. => 23 %
        Consolidated: Revenue ($ in millions) — 2025: $4,298; 2024: $4,761. => 4298 USD | 4761 USD",
        |text| last("Varnick FY25 Fourth Quarter Earnings Conference Call", text),
    );
}

#[test]
fn science_has_no_business_figures() {
    for text in [
        "Mortality fell by 12% in 4,200 patients.",
        "The share of smokers was 31% in 2019.",
        "Weight loss was 5% after 12 weeks.",
        "Drug users were 20% of the cohort.",
        "We enrolled 300 employees.",
        "Uptake of glucose increased 40%.",
    ] {
        let figures = last("A trial", text);
        assert!(
            !figures.is_empty() && figures.iter().all(|it| it.metric == Metric::Other),
            "{figures:?}"
        );
    }
}

#[test]
fn questions() {
    check(
        "How large was the kiln sensor market in 2025? => market size, kiln sensor, 2025
        What is the size of the European market for tide gauges? => market size, tide gauges, Europe
        How fast is the kelp market growing? => market size, Growth, kelp
        How big will the kelp market be by 2030? => market size, kelp, 2030, forecast
        What was Varnick Marine revenue in 2025? => revenue, Varnick Marine, 2025
        How much revenue did Varnick make in Q3 FY24? => revenue, Varnick, FY2024 Q3
        What share of the buoy market did Varnick hold in 2025? => market share, Varnick, buoy, 2025
        How has Varnick's capital expenditure changed since fiscal 2020, and why? => capital expenditure, Varnick, since FY2020
        Why? (Varnick capital expenditure since FY2020) => capital expenditure, Varnick, since FY2020
        Who buys in the kelp market? =>
        Does exercise cause weight loss? =>
        Does insulin raise glucose uptake? =>",
        |text| vec![asked(text)],
    );
}
