//! End-to-end tests of the real binary and real SQLite. They need no network, key or model.
//! Every document, place, firm and figure in them is invented.

#[path = "../common/mod.rs"]
mod common;
mod contract;
mod corpora;
mod drafts;
mod engines;
mod forge;
mod harness;

mod answers;
mod app;
mod app_reading;
mod app_screening;
mod arithmetic;
mod bad_input;
mod cache;
mod cells;
mod commands;
mod companies;
#[cfg(unix)]
mod delete;
mod demo;
mod doctor;
mod documents;
mod downloads;
mod duplicates;
mod eval;
mod evidence_table;
mod export;
mod extraction;
mod fact_check;
mod facts;
#[cfg(target_os = "linux")]
mod faults;
mod files;
mod format_1;
mod freshness;
mod gate;
mod grid;
mod help;
mod hostile;
mod in_document;
mod input_limits;
#[cfg(unix)]
mod interrupt;
mod investigation;
mod languages;
mod library;
#[cfg(target_os = "linux")]
mod library_pdf;
mod like_figures;
mod literature;
#[cfg(unix)]
mod manual;
mod market_brief;
mod market_filings;
mod mcp;
mod mcp_limits;
mod measures;
mod merging;
mod migration;
mod model_faults;
mod model_lies;
mod model_limits;
mod model_reading;
mod model_servers;
mod network;
mod office;
mod open_questions;
mod origins;
mod overwriting;
mod own_output;
mod own_sources;
mod papers;
mod parts;
mod pauses;
#[cfg(unix)]
mod permissions;
mod policies;
mod policy_trust;
mod queries;
mod preprints;
mod questions;
mod records;
mod replay;
mod reports;
mod resume;
mod retraction_checks;
mod retractions;
mod review;
mod scans;
mod search;
mod sec_facts;
mod sections;
mod shared_identifiers;
mod sheets_and_archives;
mod steering;
mod stopping;
mod study_records;
mod tables;
mod team;
mod trials;
mod triggers;
mod update;
mod verdicts;
mod verify;
mod views;
mod web;
mod web_services;
mod weighed_misreadings;
mod weighed_rows;
mod weighing;
mod word;
mod wording;
mod writing;
