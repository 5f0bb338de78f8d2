-- The ledger: two tables that only grow, and views that read them as plain SQL.

CREATE TABLE events (
  run  TEXT    NOT NULL,
  seq  INTEGER NOT NULL CHECK (seq >= 1),  -- counted within the run
  at   TEXT    NOT NULL,                   -- UTC; the events of one transaction share it
  kind TEXT    NOT NULL,
  body TEXT    NOT NULL,                   -- JSON
  -- SHA-256 over the previous hash (empty for the first) and the five columns above as
  -- text, each preceded by its length in bytes as eight big-endian bytes.
  hash TEXT    NOT NULL,
  PRIMARY KEY (run, seq)
);

CREATE TABLE texts (
  sha256 TEXT NOT NULL PRIMARY KEY,
  text   TEXT NOT NULL
);

CREATE TRIGGER events_no_update BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only: a correction is a new event'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only: a correction is a new event'); END;
CREATE TRIGGER texts_no_update BEFORE UPDATE ON texts
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only: a stored text cannot change'); END;
CREATE TRIGGER texts_no_delete BEFORE DELETE ON texts
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only: a stored text cannot change'); END;

-- INSERT OR REPLACE removes a row without firing a delete trigger.
CREATE TRIGGER events_no_replace BEFORE INSERT ON events
WHEN EXISTS (SELECT 1 FROM events WHERE run = NEW.run AND seq = NEW.seq)
  OR EXISTS (SELECT 1 FROM events WHERE rowid = NEW.rowid)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only: a correction is a new event'); END;
CREATE TRIGGER texts_no_replace BEFORE INSERT ON texts
WHEN EXISTS (SELECT 1 FROM texts WHERE sha256 = NEW.sha256)
  OR EXISTS (SELECT 1 FROM texts WHERE rowid = NEW.rowid)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only: a stored text cannot change'); END;

-- No quote, no claim. NOT EXISTS also refuses a missing text or a missing field, and going
-- through a source event keeps a report or a model's reply from being quoted.
CREATE TRIGGER claims_are_quotes BEFORE INSERT ON events
WHEN NEW.kind = 'claim' AND NOT EXISTS (
  SELECT 1
  FROM events AS source
  JOIN texts ON texts.sha256 = json_extract(source.body, '$.text')
  WHERE source.kind = 'source'
    AND source.run = NEW.run
    AND json_extract(source.body, '$.id') = json_extract(NEW.body, '$.source')
    AND texts.sha256 = json_extract(NEW.body, '$.text')
    AND json_type(NEW.body, '$.start') = 'integer'
    AND json_type(NEW.body, '$.end') = 'integer'
    AND json_extract(NEW.body, '$.start') >= 0
    AND json_extract(NEW.body, '$.end') > json_extract(NEW.body, '$.start')
    AND json_extract(NEW.body, '$.end') <= length(CAST(texts.text AS BLOB))
    AND substr(CAST(texts.text AS BLOB),
               json_extract(NEW.body, '$.start') + 1,
               json_extract(NEW.body, '$.end') - json_extract(NEW.body, '$.start'))
        = CAST(json_extract(NEW.body, '$.quote') AS BLOB))
BEGIN SELECT RAISE(ABORT, 'a claim must quote a stored source text of its run'); END;

-- The views' ids and join keys.
CREATE INDEX milestones ON events (run, kind, seq) WHERE kind = 'run' OR kind = 'decision' OR kind = 'report';
CREATE INDEX subquestion_ids ON events (run, json_extract(body, '$.id')) WHERE kind = 'subquestion';
CREATE INDEX query_ids ON events (run, json_extract(body, '$.id')) WHERE kind = 'query';
CREATE INDEX query_subquestions ON events (run, json_extract(body, '$.subquestion')) WHERE kind = 'query';
CREATE INDEX outcome_queries ON events (run, json_extract(body, '$.query')) WHERE kind = 'outcome';
CREATE INDEX source_ids ON events (run, json_extract(body, '$.id')) WHERE kind = 'source';
CREATE INDEX merge_sources ON events (run, json_extract(body, '$.source')) WHERE kind = 'merge';
CREATE INDEX origin_sources ON events (run, json_extract(body, '$.source')) WHERE kind = 'origin';
CREATE INDEX judgment_sources ON events (run, json_extract(body, '$.source')) WHERE kind = 'judgment';
CREATE INDEX judgment_subquestions ON events (run, json_extract(body, '$.subquestion')) WHERE kind = 'judgment';
CREATE INDEX overruling_sources ON events (run, json_extract(body, '$.source')) WHERE kind = 'overruling';
CREATE INDEX claim_ids ON events (run, json_extract(body, '$.id')) WHERE kind = 'claim';
CREATE INDEX claim_sources ON events (run, json_extract(body, '$.source')) WHERE kind = 'claim';
CREATE INDEX claim_subquestions ON events (run, json_extract(body, '$.subquestion')) WHERE kind = 'claim';

CREATE VIEW decisions AS
SELECT run, seq, at,
  json_extract(body, '$.round') AS round,
  coalesce(json_extract(body, '$.stop'), 'continue') AS decision,
  json_extract(body, '$.read') AS read,
  json_extract(body, '$.relevant') AS relevant,
  json_extract(body, '$.recall.estimate') AS recall,
  json_extract(body, '$.recall.low') AS recall_low,
  json_extract(body, '$.standing') AS standing,
  json_extract(body, '$.checks') AS checks
FROM events WHERE kind = 'decision';

CREATE VIEW runs AS
SELECT run, at AS started,
  json_extract(body, '$.question') AS question,
  json_extract(body, '$.today') AS today,
  json_extract(body, '$.version') AS version,
  json_extract(body, '$.policy.name') AS policy,
  json_extract(body, '$.setup.mind') AS mind,
  (SELECT decision FROM decisions WHERE decisions.run = e.run ORDER BY seq DESC LIMIT 1) AS decision
FROM events AS e WHERE kind = 'run';

-- `status` is as of the run's latest decision, and NULL for a dropped subquestion.
CREATE VIEW subquestions AS
SELECT run, seq,
  json_extract(body, '$.id') AS id,
  json_extract(body, '$.text') AS text,
  json_extract(body, '$.role') AS role,
  json_extract(body, '$.part_of') AS part_of,
  json_extract(body, '$.depends_on') AS depends_on,
  json_extract(body, '$.raised_by.source') AS raised_by,
  (SELECT json_extract(standing, '$.' || json_extract(e.body, '$.id'))
   FROM decisions WHERE decisions.run = e.run ORDER BY seq DESC LIMIT 1) AS status
FROM events AS e WHERE kind = 'subquestion';

CREATE VIEW results AS
SELECT run, seq,
  json_extract(body, '$.query') AS query,
  hit.key + 1 AS rank,
  json_extract(hit.value, '$.source') AS source,
  json_extract(hit.value, '$.score') AS score
FROM events, json_each(events.body, '$.hits') AS hit WHERE kind = 'outcome';

CREATE VIEW fetches AS
SELECT run, seq,
  json_extract(body, '$.source') AS source,
  json_extract(body, '$.url') AS url,
  coalesce(json_extract(body, '$.miss.kind'), 'fetched') AS outcome,
  json_extract(body, '$.miss.reason') AS reason,
  json_extract(body, '$.page.source') AS page
FROM events WHERE kind = 'fetch';

CREATE VIEW gaps AS
SELECT run, id AS subquestion, text,
  (SELECT json_group_array(q.text) FROM queries AS q
   WHERE q.run = s.run AND q.subquestion = s.id AND q.round IS NOT NULL) AS tried
FROM subquestions AS s WHERE status = 'gap' AND role <> 'heading';

CREATE VIEW messages AS
SELECT run, seq, at,
  json_extract(body, '$.round') AS round,
  json_extract(body, '$.type') AS type,
  json_extract(body, '$.from') AS sender,
  json_extract(body, '$.to') AS recipient,
  body
FROM events WHERE kind = 'message';

-- Exchanges with a language model. The small local models' scores are in the judgments.
CREATE VIEW model_calls AS
SELECT run, seq, at,
  json_extract(body, '$.id') AS id,
  json_extract(body, '$.round') AS round,
  json_extract(body, '$.task') AS task,
  json_extract(body, '$.member') AS member,
  json_extract(body, '$.model') AS model,
  json_extract(body, '$.input_tokens') AS input_tokens,
  json_extract(body, '$.output_tokens') AS output_tokens,
  json_extract(body, '$.usd') AS usd,
  json_extract(body, '$.fault.kind') AS fault,
  json_extract(body, '$.fault.message') AS failure,
  (SELECT text FROM texts WHERE sha256 = json_extract(body, '$.prompt')) AS prompt,
  (SELECT text FROM texts WHERE sha256 = json_extract(body, '$.reply')) AS reply
FROM events WHERE kind = 'model_call';

CREATE VIEW prompts AS
SELECT run, seq,
  json_extract(layer.value, '$.name') AS name,
  json_extract(layer.value, '$.version') AS version,
  json_extract(layer.value, '$.text') AS text
FROM events, json_each(events.body, '$.layers') AS layer WHERE kind = 'prompts';

-- Quotes that did not become claims, and a model's sentences that the gate refused.
CREATE VIEW rejections AS
SELECT run, seq,
  CASE kind WHEN 'struck' THEN 'sentence' ELSE 'quote' END AS what,
  coalesce(json_extract(body, '$.text'), json_extract(body, '$.quote')) AS text,
  json_extract(body, '$.reason') AS reason,
  coalesce(json_extract(body, '$.repaired'), 0) AS repaired
FROM events WHERE kind = 'rejection' OR kind = 'struck';

CREATE VIEW reports AS
SELECT run, seq, at, json_extract(body, '$.seal') AS seal, texts.text AS markdown
FROM events JOIN texts ON texts.sha256 = json_extract(body, '$.text') WHERE kind = 'report';

-- Added in format 2. A ledger of format 1 gains all below this line when it is first written to.

-- That of format 1 may not know of held searches.
DROP VIEW IF EXISTS queries;
CREATE VIEW queries AS
SELECT q.run, q.seq,
  json_extract(q.body, '$.id') AS id,
  json_extract(q.body, '$.subquestion') AS subquestion,
  json_extract(q.body, '$.provider') AS provider,
  json_extract(q.body, '$.text') AS text,
  json_extract(q.body, '$.purpose') AS purpose,
  json_extract(q.body, '$.why') AS why,
  json_extract(o.body, '$.round') AS round,
  json_extract(o.body, '$.sent') AS sent,
  CASE
    WHEN json_extract(q.body, '$.repeats') IS NOT NULL THEN 'skipped'
    WHEN json_extract(q.body, '$.held') THEN 'held'
    WHEN o.body IS NULL AND EXISTS (
      SELECT 1 FROM events AS h WHERE h.kind = 'query' AND h.run = q.run
        AND json_extract(h.body, '$.held') AND json_extract(h.body, '$.retries') = json_extract(q.body, '$.id')
    ) THEN 'skipped'
    WHEN o.body IS NULL THEN 'waiting'
    WHEN json_extract(o.body, '$.failure') IS NOT NULL THEN 'failed'
    WHEN json_array_length(o.body, '$.hits') = 0 THEN 'empty'
    ELSE 'found'
  END AS outcome,
  json_array_length(o.body, '$.hits') AS results,
  json_extract(o.body, '$.failure.message') AS failure
FROM events AS q
LEFT JOIN events AS o
  ON o.kind = 'outcome' AND o.run = q.run AND json_extract(o.body, '$.query') = json_extract(q.body, '$.id')
WHERE q.kind = 'query';

-- No claim, no answer.
CREATE TRIGGER answers_cite_claims BEFORE INSERT ON events
WHEN NEW.kind = 'answer' AND (
  json_extract(NEW.body, '$.best') IS NOT NULL
    AND coalesce(json_array_length(NEW.body, '$.best.claims'), 0) = 0
  OR EXISTS (
    SELECT 1 FROM json_tree(NEW.body) AS cited
    WHERE (cited.path = '$.closest' OR cited.path GLOB '$.best*.claims')
      AND NOT EXISTS (
        SELECT 1 FROM events AS claim
        WHERE claim.kind = 'claim' AND claim.run = NEW.run
          AND json_extract(claim.body, '$.id') = +cited.value)))
BEGIN SELECT RAISE(ABORT, 'an answer must cite claims of its run'); END;

CREATE INDEX answer_subquestions ON events (run, json_extract(body, '$.subquestion'), seq) WHERE kind = 'answer';

-- A subquestion's best guess, each time that it changed. `given` marks the one that is its
-- answer now: the latest, if it is sure enough and nobody has withdrawn a claim behind it.
CREATE VIEW answers AS
WITH RECURSIVE
  steering AS (
    SELECT run,
      json_extract(body, '$.request.action') AS action,
      coalesce(json_extract(body, '$.request.source'), json_extract(body, '$.request.subquestion')) AS id
    FROM events WHERE kind = 'applied'),
  dropped AS (
    SELECT run, id FROM steering WHERE action = 'drop'
    UNION
    SELECT s.run, s.id FROM subquestions AS s JOIN dropped ON dropped.run = s.run AND dropped.id = s.part_of)
SELECT run, seq,
  json_extract(body, '$.round') AS round,
  json_extract(body, '$.subquestion') AS subquestion,
  json_extract(body, '$.best.kind') AS kind,
  json_extract(body, '$.best.text') AS text,
  json_extract(body, '$.best.value') AS value,
  json_extract(body, '$.best.unit') AS unit,
  json_extract(body, '$.best.confidence') AS confidence,
  json_extract(body, '$.best.claims') AS claims,
  json_extract(body, '$.missing') AS missing,
  json_extract(body, '$.closest') AS closest,
  CASE
    WHEN EXISTS (
      SELECT 1 FROM events AS later WHERE later.kind = 'answer' AND later.run = e.run AND later.seq > e.seq
        AND json_extract(later.body, '$.subquestion') = json_extract(e.body, '$.subquestion')
    ) THEN 0
    WHEN (run, json_extract(body, '$.subquestion')) IN (SELECT run, id FROM dropped) THEN 0
    WHEN EXISTS (
      SELECT 1 FROM json_each(e.body, '$.best.claims') AS cited
      JOIN claims AS c ON c.run = e.run AND c.id = +cited.value
      WHERE c.withdrawn
        OR (c.run, c.source) IN (SELECT run, id FROM steering WHERE action = 'exclude')
        OR (c.run, c.subquestion) IN (SELECT run, id FROM dropped)
    ) THEN 0
    ELSE coalesce(json_extract(body, '$.best.confidence') >= (
      SELECT json_extract(p.body, '$.policy.answer.confidence') FROM events AS p
      WHERE p.run = e.run AND p.kind IN ('run', 'resume') ORDER BY p.seq DESC LIMIT 1), 0)
  END AS given
FROM events AS e WHERE e.kind = 'answer';

CREATE INDEX vote_sources ON events (run, json_extract(body, '$.source')) WHERE kind = 'vote';

CREATE INDEX run_policies ON events (run, seq) WHERE kind IN ('run', 'resume');
CREATE INDEX deduplications ON events (run, seq) WHERE kind = 'deduplication';

-- A person's word on whether two records are one work. `stands` marks the latest on each pair.
CREATE VIEW duplicates AS
SELECT run, seq,
  json_extract(body, '$.at') AS at,
  json_extract(body, '$.kept') AS kept,
  json_extract(body, '$.other') AS other,
  json_extract(body, '$.same') AS same,
  NOT EXISTS (
    SELECT 1 FROM events AS later WHERE later.kind = 'deduplication' AND later.run = e.run
      AND json_extract(later.body, '$.at') > json_extract(e.body, '$.at')
      AND json_extract(later.body, '$.kept') IN (json_extract(e.body, '$.kept'), json_extract(e.body, '$.other'))
      AND json_extract(later.body, '$.other') IN (json_extract(e.body, '$.kept'), json_extract(e.body, '$.other'))
  ) AS stands
FROM events AS e WHERE kind = 'deduplication';

DROP VIEW IF EXISTS sources;
CREATE VIEW sources AS
SELECT run, seq,
  json_extract(body, '$.id') AS id,
  json_extract(body, '$.provider') AS provider,
  json_extract(body, '$.meta.key') AS key,
  json_extract(body, '$.meta.title') AS title,
  json_extract(body, '$.meta.published') AS published,
  json_extract(body, '$.meta.url') AS url,
  json_extract(body, '$.meta.doi') AS doi,
  json_extract(body, '$.text') AS sha256,
  coalesce(
    (SELECT kept FROM duplicates AS d WHERE d.run = e.run AND d.other = json_extract(e.body, '$.id')
       AND same AND stands ORDER BY d.at DESC LIMIT 1),
    (SELECT json_extract(m.body, '$.to') FROM events AS m WHERE m.kind = 'merge' AND m.run = e.run
       AND json_extract(m.body, '$.source') = json_extract(e.body, '$.id')
       AND NOT EXISTS (SELECT 1 FROM duplicates AS d WHERE d.run = m.run AND d.seq > m.seq
         AND d.other = json_extract(m.body, '$.source') AND NOT same))) AS merged_into,
  (SELECT json_extract(o.body, '$.to') FROM events AS o WHERE o.kind = 'origin' AND o.run = e.run
     AND json_extract(o.body, '$.source') = json_extract(e.body, '$.id')) AS same_origin_as
FROM events AS e WHERE kind = 'source'
  -- A work is recorded again when a merge is undone.
  AND NOT EXISTS (SELECT 1 FROM events AS later WHERE later.kind = 'source' AND later.run = e.run
     AND json_extract(later.body, '$.id') = json_extract(e.body, '$.id') AND later.seq > e.seq);

-- A screener's answer. `verdict` is NULL where one was taken back. `stands` marks each person's
-- latest, and the latest adjudication until an answer that it ruled on is given anew.
CREATE VIEW votes AS
SELECT run, seq,
  json_extract(body, '$.at') AS at,
  json_extract(body, '$.source') AS source,
  json_extract(body, '$.stage') AS stage,
  coalesce(json_extract(body, '$.screener'), '') AS screener,
  json_extract(body, '$.verdict') AS verdict,
  coalesce(json_extract(body, '$.reason'), '') AS reason,
  coalesce(json_extract(body, '$.note'), '') AS note,
  coalesce(json_extract(body, '$.adjudicates'), 0) AS adjudicates,
  json_extract(body, '$.verdict') IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM events AS later WHERE later.kind = 'vote' AND later.run = e.run
      AND json_extract(later.body, '$.source') = json_extract(e.body, '$.source')
      AND json_extract(later.body, '$.stage') = json_extract(e.body, '$.stage')
      AND json_extract(later.body, '$.at') > json_extract(e.body, '$.at')
      AND CASE
        WHEN json_extract(later.body, '$.adjudicates') THEN json_extract(e.body, '$.adjudicates')
        WHEN json_extract(e.body, '$.adjudicates') THEN json_extract(later.body, '$.screener') IS NULL OR EXISTS (
          SELECT 1 FROM events AS ruled WHERE ruled.kind = 'vote' AND ruled.run = e.run
            AND json_extract(ruled.body, '$.source') = json_extract(e.body, '$.source')
            AND json_extract(ruled.body, '$.stage') = json_extract(e.body, '$.stage')
            AND json_extract(ruled.body, '$.at') < json_extract(e.body, '$.at')
            AND json_extract(ruled.body, '$.adjudicates') IS NULL
            AND json_extract(ruled.body, '$.screener') = json_extract(later.body, '$.screener'))
        ELSE json_extract(later.body, '$.screener') IS json_extract(e.body, '$.screener')
      END
  ) AS stands
FROM events AS e WHERE kind = 'vote';

-- `overruled` is a person's latest verdict on that source and subquestion, if any. Each screener's
-- standing answer on an abstract is a judgment too.
DROP VIEW IF EXISTS judgments;
CREATE VIEW judgments AS
SELECT run, seq,
  json_extract(body, '$.round') AS round,
  json_extract(body, '$.subquestion') AS subquestion,
  json_extract(body, '$.source') AS source,
  json_extract(body, '$.query') AS query,
  json_extract(body, '$.relevant') AS relevant,
  json_extract(body, '$.score') AS score,
  json_extract(body, '$.reason') AS reason,
  json_extract(body, '$.judge') AS judge,
  (SELECT json_extract(o.body, '$.relevant') FROM events AS o WHERE o.kind = 'overruling' AND o.run = e.run
     AND json_extract(o.body, '$.source') = json_extract(e.body, '$.source')
     AND json_extract(o.body, '$.subquestion') = json_extract(e.body, '$.subquestion')
   ORDER BY o.seq DESC LIMIT 1) AS overruled
FROM events AS e WHERE kind = 'judgment'
UNION ALL
SELECT run, seq, NULL, 'q1', source, NULL, verdict <> 'exclude', 1.0 * (verdict <> 'exclude'),
  coalesce(nullif(reason, ''), 'no reason given'), 'human',
  (SELECT json_extract(o.body, '$.relevant') FROM events AS o WHERE o.kind = 'overruling' AND o.run = v.run
     AND json_extract(o.body, '$.source') = v.source AND o.seq > v.seq ORDER BY o.seq DESC LIMIT 1)
FROM votes AS v WHERE stage = 'abstract' AND stands;

-- In a review, a claim is `withdrawn` unless its record is settled as passing the first stage.
DROP VIEW IF EXISTS claims;
CREATE VIEW claims AS
SELECT run, seq,
  json_extract(body, '$.id') AS id,
  json_extract(body, '$.round') AS round,
  json_extract(body, '$.subquestion') AS subquestion,
  json_extract(body, '$.source') AS source,
  json_extract(body, '$.query') AS query,
  json_extract(body, '$.stance') AS stance,
  json_extract(body, '$.score') AS score,
  json_extract(body, '$.quote') AS quote,
  json_extract(body, '$.text') AS sha256,
  json_extract(body, '$.start') AS start,
  json_extract(body, '$.end') AS "end",
  coalesce(
    (SELECT 1 FROM duplicates AS d
     WHERE d.run = e.run AND d.other = json_extract(e.body, '$.source') AND same AND stands),
    -- The latest ruling.
    (SELECT is_out FROM (
       SELECT o.at, o.seq, NOT json_extract(o.body, '$.relevant') AS is_out FROM events AS o
       WHERE o.kind = 'overruling' AND o.run = e.run
         AND json_extract(o.body, '$.source') = json_extract(e.body, '$.source')
         AND json_extract(o.body, '$.subquestion') = json_extract(e.body, '$.subquestion')
         AND NOT EXISTS (SELECT 1 FROM votes AS v WHERE v.run = e.run AND v.stage = 'abstract'
           AND v.source = json_extract(e.body, '$.source') AND v.at > o.at)
       UNION ALL
       SELECT v.at, v.seq, verdict = 'exclude' FROM votes AS v WHERE v.run = e.run AND stage = 'abstract'
         AND source = json_extract(e.body, '$.source') AND adjudicates AND stands
       ORDER BY 1 DESC, 2 DESC LIMIT 1)),
    -- The screeners' answers, with those for the records that were merged into it.
    (SELECT CASE
       WHEN count(*) = 0 THEN 0
       -- Only all of them together undo a label, or a known paper.
       WHEN EXISTS (SELECT 1 FROM events AS j WHERE j.kind = 'judgment' AND j.run = e.run
         AND json_extract(j.body, '$.source') = json_extract(e.body, '$.source')
         AND (json_extract(j.body, '$.judge') <> 'human' OR json_extract(j.body, '$.reason') = 'known to belong'))
       THEN count(DISTINCT CASE WHEN stands AND verdict = 'exclude' THEN screener END) >= max(needed)
       ELSE count(DISTINCT CASE WHEN stands AND verdict <> 'exclude' THEN screener END) < max(needed)
         AND NOT max(stands AND adjudicates AND verdict <> 'exclude')
     END
     FROM votes AS v, (
       SELECT max(1, coalesce(json_array_length(p.body, '$.policy.review.screeners'), 0)) AS needed
       FROM events AS p WHERE p.run = e.run AND p.kind IN ('run', 'resume') ORDER BY p.seq DESC LIMIT 1)
     WHERE v.run = e.run AND stage = 'abstract' AND source IN (
       SELECT json_extract(e.body, '$.source')
       UNION ALL
       SELECT other FROM duplicates AS d
       WHERE d.run = e.run AND kept = json_extract(e.body, '$.source') AND same AND d.stands)
       AND NOT EXISTS (
         SELECT 1 FROM duplicates AS d JOIN votes AS own ON own.run = d.run AND own.source = d.kept
         WHERE d.run = e.run AND d.other = v.source AND d.same AND d.stands
           AND own.stage = 'abstract' AND own.screener = v.screener AND own.at > d.at))
  ) AS withdrawn
FROM events AS e WHERE kind = 'claim';
