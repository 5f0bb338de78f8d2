//! Gives every specialist at least one subquestion.

use super::split::subject;
use crate::Draft;
use inquest_core::policy::Policy;
use inquest_core::record::{Form, Member, Role, Topic};
use inquest_document::words;

/// A specialist with no subquestion gets its brief as one, asked about the question's subject.
pub fn assign_specialists(drafts: &mut Vec<Draft>, question: &str, policy: &Policy) {
    let assigned =
        if policy.report.brief { super::brief::assign_themes(drafts, policy) } else { Vec::new() };
    for specialist in &policy.team.specialists {
        let member = Member { name: specialist.name.clone(), brief: specialist.brief.clone() };
        if assigned.contains(&member)
            || drafts.iter().any(|draft| draft.topic.member.as_ref() == Some(&member))
        {
            continue;
        }
        let about = subject(question);
        let known = words::term_set(&about);
        let own = subject(&member.brief);
        let cues = words::keywords(&own).into_iter().filter(|it| !known.contains(&words::term(it)));
        let topic = Topic {
            ask: format!("{} ({about})", member.brief),
            cues: cues.map(String::from).collect(),
            ..Topic::new(
                &format!("{}: {}", member.name, member.brief),
                Role::Perspective,
                Form::Open,
            )
        };
        drafts.push(Draft::new(Topic { member: Some(member), ..topic }, Some(0)));
    }
}
