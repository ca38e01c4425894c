package walk

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"walkthrough/harness/internal/engine/guide"
	"walkthrough/harness/internal/program"
	"walkthrough/internal/diag"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
)

// Judgment is a person's verdict on what a step left to them.
type Judgment struct {
	Step string
	Held bool
	Note string
	By   string // empty is the user who is signed in to this machine
}

// Judge settles the clauses that a step of the last run left to a person, and publishes the results again.
func Judge(dir string, j Judgment, publish func(*result.Run) error) (*result.Run, error) {
	file := filepath.Join(dir, result.FileName)
	if _, err := result.Read(file); err != nil { // before the lock, which would make the folder
		return nil, err
	}
	release, err := program.Lock(dir)
	if err != nil {
		return nil, err
	}
	defer release()
	run, err := result.Read(file)
	if err != nil {
		return nil, err
	}
	pos := diag.Pos{File: file}
	if _, err := os.Stat(filepath.Join(dir, program.StateDir, journalFile)); err == nil {
		return nil, diag.At(pos, "the run is not finished, and going on with it would overwrite a judgment").
			Then("finish it first, with %s", program.Command("run", dir, "--resume"))
	}
	ids := make([]string, len(run.Steps))
	for i := range run.Steps {
		ids[i] = run.Steps[i].ID
	}
	id, err := program.Known(j.Step, pos, "a step with a result", ids)
	if err != nil {
		return nil, err
	}
	record := &run.Steps[slices.Index(ids, id)]
	if err := judgeable(dir, record, pos); err != nil {
		return nil, err
	}
	j.By = cmp.Or(strings.TrimSpace(j.By), guide.Person())
	j.settle(record)
	for i := range run.Steps {
		if later := &run.Steps[i]; later.Verdict == result.Skipped {
			later.Reason = afterJudgment(later.Reason, record)
		}
	}
	run.Tally()
	return run, publish(run)
}

// afterJudgment brings up to date the reason of a step that waited for the one judged.
func afterJudgment(reason string, judged *result.Step) string {
	reasons := strings.Split(reason, "; ")
	for i, one := range reasons {
		way, waited := strings.CutPrefix(one, awaitsJudgment(judged.ID))
		switch _, run, _ := strings.Cut(way, thenRun); {
		case !waited:
		case judged.Verdict == result.Fail:
			reasons[i] = didNotPass(judged.ID, result.Fail)
		case undone(judged):
			reasons[i] = fmt.Sprintf("depends on %s, which passed only after the run: %s", judged.ID, way)
		default:
			reasons[i] = fmt.Sprintf("depends on %s, which passed only after the run: go on with %s", judged.ID, run)
		}
	}
	return strings.Join(reasons, "; ")
}

func judgeable(dir string, record *result.Step, pos diag.Pos) error {
	again := program.Command("run", dir, "--step", record.ID)
	switch {
	case record.Verdict == result.Observed && record.Awaits == result.Judgment:
		return nil
	case record.ConfirmedBy != "":
		return diag.At(pos, "%s has its verdict from %s already: %s", record.ID, record.ConfirmedBy, record.Verdict).
			Then("to judge it anew, do it again with %s", again)
	case record.Verdict == result.Pass:
		return diag.At(pos, "%s passed by its checks, and left nothing to a person", record.ID).
			Then("name a step whose reason asks for a person")
	case record.Verdict == result.Observed:
		return diag.At(pos, "%s is observed for a reason that no judgment settles: %s", record.ID, record.Reason).
			Then("remove that cause, and do it again with %s", again)
	}
	return diag.At(pos, "%s has the verdict %s, which no judgment changes: %s", record.ID, record.Verdict, record.Reason).
		Then("remove that cause, and do it again with %s", again)
}

// settle records each clause that was left to the person as a check of theirs, and gives each near match their outcome.
func (j Judgment) settle(record *result.Step) {
	record.Verdict, record.Reason, record.Awaits, record.ConfirmedBy, record.Note = result.Pass, "", "", j.By, j.Note
	outcome, said := result.Done, "confirmed by "+j.By
	if !j.Held {
		outcome, said = result.Mismatch, strings.TrimSuffix(j.By+" judged that it does not hold: "+j.Note, ": ")
	}
	var lines []result.Line
	var clauses []string
	for i := range record.Lines {
		if line := &record.Lines[i]; line.Check && line.Phase != result.Undo && (line.Near || line.Lookalike != "") {
			line.Outcome, line.Observed = outcome, said+" ("+line.Observed+")"
			clauses = append(clauses, "`"+line.Text+"`")
		}
	}
	for _, r := range record.Readings {
		if r.Grade == plan.ByPerson {
			clause := cmp.Or(r.Clause, record.Then, "the Then")
			lines = append(lines, result.Line{Phase: result.Expected, Text: clause, Check: true, Outcome: outcome, Observed: said})
			clauses = append(clauses, "“"+clause+"”")
		}
	}
	if !j.Held {
		record.Verdict, record.Reason = result.Fail, strings.Join(clauses, ", ")+": "+said
		withCause(record)
	}
	undo := slices.IndexFunc(record.Lines, func(line result.Line) bool { return line.Phase == result.Undo })
	if undo < 0 {
		undo = len(record.Lines)
	}
	record.Lines = slices.Insert(record.Lines, undo, lines...)
}
