//! A scripted language model on loopback. Left alone it is dull and honest: it copies.

use super::server::{Answer, Request, Server};
use serde_json::{Value, json};

/// What a model is asked, taken apart.
pub struct Prompt {
    pub task: String,
    pub model: String,
    pub system: String,
    pub user: String,
    pub max_tokens: usize,
}

pub struct Model {
    pub server: Server,
    setting: String,
}

impl Model {
    /// `script` gives the reply to a prompt, or `None` for the honest one.
    pub fn start(script: impl Fn(&Prompt) -> Option<Answer> + Send + Sync + 'static) -> Self {
        let server = Server::start(move |request| {
            if request.method != "POST" {
                return Answer::json(404, &json!({}));
            }
            let prompt = Prompt::of(request);
            script(&prompt).unwrap_or_else(|| prompt.reply(&prompt.honest()))
        });
        Self { setting: format!("llm.base_url={}/v1", server.url), server }
    }

    pub fn honest() -> Self {
        Self::start(|_| None)
    }

    pub fn args(&self) -> [&str; 4] {
        ["--model", "openai/scripted", "--set", &self.setting]
    }

    pub fn prompts(&self) -> Vec<Prompt> {
        self.server.requests().iter().filter(|it| it.method == "POST").map(Prompt::of).collect()
    }

    pub fn asked(&self, task: &str) -> Vec<Prompt> {
        self.prompts().into_iter().filter(|prompt| prompt.task == task).collect()
    }
}

pub fn sentence(kind: &str, text: &str, claims: &[&Value]) -> Value {
    json!({ "kind": kind, "text": text, "claims": claims })
}

pub fn paragraph(sentences: &[Value]) -> Value {
    json!({ "sentences": sentences })
}

impl Prompt {
    fn of(request: &Request) -> Self {
        let body: Value = serde_json::from_str(&request.body).unwrap();
        let text =
            |pointer| body.pointer(pointer).and_then(Value::as_str).unwrap_or("").to_string();
        Self {
            task: text("/response_format/json_schema/name"),
            model: text("/model"),
            system: text("/messages/0/content"),
            user: text("/messages/1/content"),
            max_tokens: body["max_completion_tokens"].as_u64().unwrap() as usize,
        }
    }

    /// As a tokenizer counts that is less thrifty than most.
    pub fn tokens(&self) -> usize {
        (self.system.len() + self.user.len()) / 3
    }

    /// The items under a heading.
    pub fn part(&self, title: &str) -> Vec<Value> {
        let lines = self.user.lines().skip_while(|line| line.strip_prefix("## ") != Some(title));
        let items = lines.skip(1).take_while(|line| !line.is_empty());
        items.filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// The id of the quote that holds these words.
    pub fn claim(&self, words: &str) -> Option<Value> {
        let quotes = self.part("Quotes");
        Some(quotes.iter().find(|it| it["quote"].as_str().unwrap().contains(words))?["id"].clone())
    }

    pub fn reply(&self, value: &Value) -> Answer {
        self.says(&value.to_string(), "stop")
    }

    pub fn says(&self, content: &str, finish: &str) -> Answer {
        let usage = json!({
            "prompt_tokens": self.tokens(),
            "completion_tokens": (content.len() / 3).min(self.max_tokens),
        });
        let choice = json!({ "message": { "content": content }, "finish_reason": finish });
        Answer::json(200, &json!({ "choices": [choice], "usage": usage }))
    }

    /// Its first quotes, word for word.
    pub fn copied(&self, most: usize) -> Vec<Value> {
        let copy = |it: &Value| sentence("fact", it["quote"].as_str().unwrap(), &[&it["id"]]);
        self.part("Quotes").iter().take(most).map(copy).collect()
    }

    /// The same, of a section's own quotes.
    pub fn copied_for(&self, section: &Value, most: usize) -> Vec<Value> {
        let is_own = |it: &Value| section["claims"].as_array().unwrap().contains(&it["claims"][0]);
        self.copied(usize::MAX).into_iter().filter(is_own).take(most).collect()
    }

    /// A reply with these sentences in each of the sections that were asked for.
    pub fn sections(&self, write: impl Fn(&Value) -> Vec<Value>) -> Value {
        let mut all = Vec::new();
        for section in self.part("Sections") {
            for mut sentence in write(&section) {
                sentence["section"] = section["id"].clone();
                all.push(sentence);
            }
        }
        paragraph(&all)
    }

    pub fn honest(&self) -> Value {
        match self.task.as_str() {
            "plan" => json!({ "searches": [], "subquestions": [] }),
            "studies" => json!({ "studies": [], "left_out": [] }),
            "cells" => json!({ "cells": [], "effects": [] }),
            "perspectives" => json!({ "perspectives": [] }),
            "read" => {
                let asked = &self.part("Subquestion")[0];
                json!({ "verdicts": Vec::from_iter(self.part("Passages").iter().map(|it| verdict(asked, it))) })
            }
            "investigate" => self.investigated(),
            "rescope" => json!({ "rulings": [] }),
            "outline" => {
                let claims = Vec::from_iter(self.part("Quotes").iter().map(|it| it["id"].clone()));
                json!({ "sections": [{ "heading": "The findings", "aim": "", "claims": claims }] })
            }
            "answer" => paragraph(&self.copied(2)),
            "write" => self.sections(|section| match section["id"] == "answer" {
                true => self.copied(2),
                false => self.copied_for(section, 12),
            }),
            "check" => json!({ "problems": [] }),
            "repair" => json!({ "repairs": [] }),
            other => panic!("no such task: {other}"),
        }
    }

    /// The id of the passage that holds these words.
    pub fn passage(&self, words: &str) -> Option<String> {
        let found =
            self.part("Passages").into_iter().find(|it| it["text"].to_string().contains(words));
        Some(found?["id"].as_str()?.into())
    }

    /// The honest turn, with these actions and answers.
    pub fn acts(&self, actions: &[Value], answers: &[Value]) -> Answer {
        let mut reply = self.investigated();
        (reply["actions"], reply["answers"]) = (json!(actions), json!(answers));
        self.reply(&reply)
    }

    /// Judges each passage for the subquestions that found it.
    fn investigated(&self) -> Value {
        let (mut findings, mut irrelevant) = (Vec::new(), Vec::new());
        for passage in self.part("Passages") {
            let (before, finders) = (findings.len(), passage["found_for"].as_array());
            for asked in self.part("Subquestions") {
                let said = verdict(&asked, &passage);
                let quotes = said["quotes"].as_array().unwrap().iter();
                findings.extend(quotes.filter(|_| finders.is_none_or(|it| it.contains(&asked["id"]))).map(|it| {
                    json!({ "passage": passage["id"], "subquestion": asked["id"], "quote": it["text"], "stance": it["stance"] })
                }));
            }
            if findings.len() == before {
                irrelevant.push(passage["id"].clone());
            }
        }
        json!({ "findings": findings, "irrelevant": irrelevant, "actions": [], "answers": [] })
    }
}

pub fn action(action: &str, target: &str, text: &str) -> Value {
    json!({ "action": action, "target": target, "text": text })
}

/// Quotes the last two sentences that share most of the subquestion's longer words.
fn verdict(asked: &Value, passage: &Value) -> Value {
    let asked = asked["question"].as_str().unwrap().to_lowercase();
    let words = Vec::from_iter(asked.split(|c: char| !c.is_alphabetic()).filter(|it| it.len() > 4));
    let text = passage["text"].as_str().unwrap();
    let shared = |text: &str| words.iter().filter(|it| text.to_lowercase().contains(**it)).count();
    let relevant = shared(text) * 4 >= words.len() * 3;
    let sentences =
        Vec::from_iter(text.split_inclusive(". ").filter(|it| relevant && shared(it) > 0));
    let quote = |text: &&str| {
        let is_against = text.contains(" not ") || text.contains("unchanged");
        json!({ "text": text.trim(), "stance": if is_against { "contradiction" } else { "support" } })
    };
    let quotes = Vec::from_iter(sentences.iter().rev().take(2).map(quote));
    json!({ "id": passage["id"], "relevant": relevant, "reason": "by its words", "quotes": quotes })
}
