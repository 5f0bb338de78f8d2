//! One person screens in the terminal, while the review is driven beside it.

use super::judge;
use super::screen::Screen;
use super::terminal::tell;
use inquest_common::card::Answer;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Quiet;
use inquest_common::text::count;
use inquest_core::record::{SourceId, Stage};
use inquest_core::state::{Phase, State};
use inquest_engine::threads::block_on;
use inquest_engine::{Run, ScreeningSession, VoteRequest, conclusion, hints};
use inquest_ledger::Ledger;
use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::task::JoinHandle;

const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Drives a run. If people screen it, the one at this terminal does so meanwhile.
pub async fn drive(
    run: &mut Run,
    ledger: &Path,
    screener: Option<&str>,
    screen: &Screen,
) -> Result<()> {
    if !run.state().is_screened_by_people() {
        return run.drive().await;
    }
    screen.hide();
    let mut session = ScreeningSession::open(Ledger::open(ledger)?, &run.state().run)?;
    // With no name, a team's review only draws its first records.
    let screener = session.screener(screener.unwrap_or_default()).ok();
    let (cannot_pause, failure) = tokio::sync::oneshot::channel();
    let ledger = ledger.to_path_buf();
    let screening = tokio::task::spawn_blocking(move || {
        let sat = match &screener {
            Some(name) => screen_records(&mut session, Stage::Abstract, name, &ledger),
            None => await_driver(&mut session)
                .map(|()| tell(&what_is_left(session.state(), Stage::Abstract, &ledger))),
        };
        match session.pause("the person judging left") {
            Ok(()) => sat,
            Err(error) => sat.and(Err(error)).inspect_err(|it| drop(cannot_pause.send(it.clone()))),
        }
    });
    tokio::select! {
        // With no pause in the ledger, the driver would wait for answers for ever.
        Ok(error) = failure => Err(error),
        driven = drive_beside(run, screening) => driven,
    }
}

async fn drive_beside(run: &mut Run, screening: JoinHandle<Result<()>>) -> Result<()> {
    run.drive().await?;
    // It may have been stopped from elsewhere. A card that is shown still gets its answer.
    let screening = async {
        screening.await.unwrap_or_else(|it| Err(Error::new(it.to_string(), "Please report this.")))
    };
    tokio::pin!(screening);
    loop {
        match tokio::time::timeout(100 * POLL_INTERVAL, &mut screening).await {
            Ok(sat) => return sat.and(run.drive().await),
            Err(_) => run.drive().await?,
        }
    }
}

/// Shows cards until the person leaves, or none is left for them.
pub fn screen_records(
    session: &mut ScreeningSession,
    stage: Stage,
    screener: &str,
    ledger: &Path,
) -> Result<()> {
    let is_script = !std::io::stdin().is_terminal();
    // The records to show again, last first, after going back.
    let mut again: Vec<SourceId> = Vec::new();
    let mut answered = Instant::now();
    loop {
        let card = match again.last() {
            Some(record) => Some(session.card_for(stage, screener, record)?),
            None => match session.next_card(stage, screener)? {
                None if stage == Stage::Abstract => {
                    await_driver(session)?;
                    session.next_card(stage, screener)?
                }
                card => card,
            },
        };
        let Some(card) = card else {
            if stage == Stage::FullText || session.state().phase != Phase::Done {
                tell(&what_is_left(session.state(), stage, ledger));
            }
            return Ok(());
        };
        tracing::info!(seconds = answered.elapsed().as_secs_f64(), "next card");
        let record = SourceId(card.record.clone());
        if stage == Stage::FullText {
            let hint = match session.state().full_text(&record) {
                Some(text) => format!(
                    "\nThe next record's full text is {}. `inquest show {} --run {}` prints it.",
                    text.meta.file.as_deref().unwrap_or_default(),
                    text.id,
                    session.state().short_id()
                ),
                None => "\nNo full text is attached to the next record. Answer only if you have read it.".into(),
            };
            tell(&hints::on_ledger(&hint, ledger));
        }
        let answer = judge::ask(&card, Some(stage));
        answered = Instant::now();
        match answer {
            Answer::Leave => return Ok(()),
            Answer::Undo => again.extend(card.previous.map(SourceId)),
            Answer::Verdict { verdict, reason } => {
                // However fast a script answers, it gets the records in the same order.
                if is_script && stage == Stage::Abstract {
                    await_driver(session)?;
                }
                let (verdict, reason) = (Some(verdict), reason.unwrap_or_default());
                let (screener, seen) = (screener.into(), card.earlier);
                let ballot = VoteRequest {
                    record,
                    stage,
                    screener,
                    verdict,
                    reason,
                    adjudicates: false,
                    seen,
                };
                match session.vote(&ballot) {
                    Err(error) if !is_script => {
                        tell(&format!("Not saved: {}. {}", error.cause, error.next))
                    }
                    voted => voted?,
                }
                again.pop();
            }
        }
    }
}

/// Waits while the review's driver ranks the records, or writes its report.
fn await_driver(session: &mut ScreeningSession) -> Result<()> {
    loop {
        session.catch_up()?;
        if !session.has_work_for_driver() || !session.is_driven() {
            return Ok(());
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

/// Whom a stage waits for, and what they should do.
pub fn what_is_left(state: &State, stage: Stage, ledger: &Path) -> String {
    let flag = if stage == Stage::FullText { " --stage full-text" } else { "" };
    let mut lines = Vec::new();
    for name in state.screeners() {
        let waiting = state.cards_for(stage, name).len();
        let (who, named) = match name {
            "" => ("you", String::new()),
            _ => (name, format!(" --as {}", shlex::try_quote(name).unwrap_or_default())),
        };
        let waiting = (waiting > 0).then(|| count(waiting, "record"));
        lines.extend(waiting.map(|it| {
            format!("Waiting for {who}: {it}. Next: inquest review screen{flag}{named}")
        }));
    }
    let missing = if stage == Stage::FullText { state.missing_full_texts().len() } else { 0 };
    if missing > 0 {
        lines.push(format!(
            "With no full text: {}. Next: inquest review missing",
            count(missing, "record")
        ));
    }
    let conflicts = state.conflicts(stage).len();
    if conflicts > 0 {
        lines.push(format!(
            "To settle: {}. Next: inquest review conflicts{flag}",
            count(conflicts, "conflict")
        ));
    }
    let hint = match (lines.is_empty(), stage) {
        (false, _) => lines.join("\n"),
        (_, Stage::FullText) => "No full text waits for an answer.".into(),
        _ if state.phase == Phase::Done => {
            format!(
                "The screening of titles and abstracts has stopped. `inquest report {}` prints the report.",
                state.short_id()
            )
        }
        _ => "There are more records to draw. Next: inquest review screen".into(),
    };
    hints::on_review(&hint, &state.run, ledger)
}

/// After a change of answers, decides the stop again if nobody else will, and says what is left.
pub fn conclude(ledger: &Path, run: &str) -> Result<String> {
    if let Some(mut run) = conclusion(Ledger::open(ledger)?, run, Arc::new(Quiet))? {
        block_on(run.drive())?;
    }
    let mut session = ScreeningSession::open(Ledger::open(ledger)?, run)?;
    await_driver(&mut session)?;
    Ok(what_is_left(session.state(), Stage::Abstract, ledger))
}
