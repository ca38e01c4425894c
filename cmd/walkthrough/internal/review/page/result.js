
const OUTCOME_TONES = { done: "pass", mismatch: "fail", missing: "fail", "not reached": "skipped" };

// recordOf is the last run's record of a step, if it still speaks for the step.
function recordOf(step) {
  const record = records.get(step.id);
  return record && (!record.fingerprint || record.fingerprint === step.fingerprint) ? record : undefined;
}

const awaitsJudgment = (record) => record?.verdict === "observed" && record.awaits === "judgment";

function outcome(step) {
  const record = recordOf(step);
  if (!record) return records.has(step.id) && h("p.quiet", null, "The step has changed since the last run.");
  const evidence = record.evidence ?? {};
  const said = [["Authorization", record.authorization], ["Judged by", record.confirmed_by], ["Note", record.note],
    ["Deviations", record.deviations?.join("\n")]].filter(([, value]) => value).map(([name, value]) => ({ name, value }));
  const pictured = (shot) => figure(address("/" + shot.file.split("/").slice(-2).map(encodeURIComponent).join("/")), shot,
    `The page in ${step.id}`, shot.before ? `Before “${shot.before}”: ${shot.url}` : shot.url);
  const folded = (title, text) => h("details.call", null, h("summary", null, h("code", null, title)), h("pre", null, text));
  return h("div.outcome.stack." + record.verdict, null,
    h("div.head", null, h("h3", null, "The last run"), h("span.badge", null, record.verdict)),
    record.reason && h("p.reason", null, record.reason),
    h("ul.actions", null, record.lines?.map((line) => h("li." + (OUTCOME_TONES[line.outcome] ?? "blocked"), null,
      h("span.mark", { role: "img", "aria-label": line.outcome }), h("code", null, line.text), h("span.clause", null, line.observed)))),
    terms("terms", said),
    evidence.screenshots?.map(pictured),
    evidence.exchanges?.map((call) => folded(`${call.method} ${call.url} → ${call.status ?? call.error}`, call.response_body)),
    evidence.commands?.map((run) => folded(`${run.args.join(" ")} → exit ${run.exit_code}`, [run.stdout, run.stderr])),
    awaitsJudgment(record) && judging(record));
}

function judging(record) {
  const key = `${record.id} note`;
  const note = field(key, "What you saw (optional)");
  const judge = (held) => async () => {
    const { error } = await start("judge", { finished: state.results.finished, step: record.id, held, note: note.value });
    if (!error) drafts.delete(key);
  };
  const clauses = (record.readings ?? []).filter((reading) => reading.grade === "by a person")
    .map((reading) => reading.clause || record.then)
    .concat((record.lines ?? []).filter((line) => line.near || line.lookalike).map((line) => line.clause || line.text));
  return h("div.notice.observed.stack", null, h("h4", null, "Yours to judge"), bullets(clauses),
    h("div.row", null, note,
      button(`${record.id} pass`, "It holds", judge(true)), button(`${record.id} fail`, "It does not hold", judge(false))));
}
