package walk

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"walkthrough/harness/internal/leftover"
	"walkthrough/harness/internal/program"
	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	"walkthrough/internal/secret"
)

// stock is what earlier runs have left on the target. Steps side by side take turns at it.
type stock struct {
	sync.Mutex
	*leftover.Stock
	counts     bool // some step checks a fixed figure
	neighbours sync.Once
}

// takeStock reads the last results, before they are put away.
func (w *walker) takeStock() {
	w.stock.Stock = leftover.NewStock(nil)
	if !w.resets() {
		w.stock.Stock = leftover.NewStock(w.leftBy(w.dir))
		steps := make([]*plan.Step, len(w.Steps))
		for i, step := range w.Steps {
			steps[i] = step.Step
		}
		w.stock.Presume(steps, w.Target.BaseURL)
	}
	w.stock.counts = slices.ContainsFunc(w.Steps, func(step *program.Step) bool {
		return slices.ContainsFunc(step.Lines(), leftover.Counts)
	})
}

// leftBy lists the writes that a folder's results know of on this target, oldest first. Unreadable results know of none.
func (w *walker) leftBy(dir string) []result.Write {
	run, err := result.Read(filepath.Join(dir, result.FileName))
	if err != nil || run.BaseURL != w.baseURL() {
		return nil
	}
	var last []result.Write
	for _, step := range run.Steps {
		last = append(last, step.Data...)
	}
	// The record of a step that was not run again is among both.
	older := slices.DeleteFunc(run.Leftovers, func(old result.Write) bool {
		return slices.ContainsFunc(last, func(write result.Write) bool { return write.Step == old.Step && write.Run.Equal(old.Run) })
	})
	return slices.DeleteFunc(append(older, last...), func(write result.Write) bool { return write.Run.Equal(w.start.Started) })
}

// meetNeighbours adds what the walkthroughs in the folders beside this one have left on the same target.
func (w *walker) meetNeighbours() {
	own, _ := filepath.Abs(w.dir)
	entries, _ := os.ReadDir(filepath.Dir(own)) // a parent that cannot be listed has no neighbours
	for _, entry := range entries {
		if dir := filepath.Join(filepath.Dir(own), entry.Name()); entry.IsDir() && dir != own {
			w.stock.Add(entry.Name(), w.leftBy(dir))
		}
	}
}

func (w *walker) leftovers() []result.Write {
	w.stock.Lock()
	defer w.stock.Unlock()
	return w.stock.Left()
}

// lookAhead notes which of a step's leftovers stand before it writes again.
func (w *walker) lookAhead(ctx context.Context, step *program.Step) {
	w.stock.Lock()
	defer w.stock.Unlock()
	w.stock.Before(step.Step, w.stock.counts, w.reader(ctx, step))
}

// reader gets an address on the target's own host, with the headers of the step's requests, in a session that may not write.
func (w *walker) reader(ctx context.Context, step *program.Step) leftover.Get {
	return func(as, address string) (int, string) {
		if !strings.HasPrefix(address, "/") {
			return 0, ""
		}
		origin := w.Target.BaseURL.Scheme + "://" + w.Target.BaseURL.Host
		request := &action.Request{Method: "GET", Path: action.Literal(origin + address)}
		for _, line := range step.Action {
			if line.Do.Request != nil && strings.HasPrefix(line.Do.Request.Path.Plain(), "/") {
				request.Headers = line.Do.Request.Headers
			}
		}
		lines := actingAs(slices.Concat(step.Setup, step.Action))
		if _, known := w.Target.Account(as); known && as != "" {
			lines = []plan.Line{{Do: action.Line{Verb: action.SignIn, Value: action.Literal(as)}}}
		}
		permit := w.reading(step.ID)
		permit.Forbidden = slices.Concat(permit.Forbidden, w.Writes(step).Routes) // a GET among them acts
		session := w.target.Begin(permit, w.values(step, among(nil)))
		defer session.Close()
		for _, line := range append(lines,
			plan.Line{Do: action.Line{Verb: action.Send, Request: request}},
			plan.Line{Do: action.Line{Verb: action.Remember, Subject: action.Subject{Kind: action.Status}, As: "status"}},
			plan.Line{Do: action.Line{Verb: action.Remember, Subject: action.Subject{Kind: action.Body}, As: "body"}},
		) {
			session.Do(ctx, line.Do)
		}
		status, _ := strconv.Atoi(session.Captured()["status"]) // 0 without an answer
		return status, session.Captured()["body"]
	}
}

// tried describes an attempt to the account of test data.
func (w *walker) tried(step *program.Step, a *attempt, record *result.Step) leftover.Try {
	t := leftover.Try{Step: step.Step, Evidence: record.Evidence, Base: w.Target.BaseURL, Unique: w.start.Unique, HeldBefore: a.heldBefore}
	values := w.values(step, among(a.captured))
	for i, line := range a.lines {
		if line.Outcome != result.NotReached {
			do, _ := a.planned[i].Do.Resolve(values) // a password has no value here, and is left out
			relative := slices.ContainsFunc(a.planned[i].Do.Want.Text.Refs(), func(name string) bool { return name != action.Unique })
			t.Lines = append(t.Lines, leftover.Line{Line: line, Do: do, Relative: relative})
		}
	}
	for _, earlier := range w.Steps[:step.Index] {
		if r := w.ledger.record(earlier); r != nil && len(r.InTheWay) > 0 && len(r.Data) == 0 {
			t.Halted = append(t.Halted, earlier.ID)
		}
	}
	if n := len(a.sightings); n > 0 {
		t.Page = &a.sightings[n-1].page
	}
	return t
}

// account lists what a try wrote, and takes from it a verdict that is only the work of an earlier run's leftover.
func (w *walker) account(ctx context.Context, step *program.Step, a *attempt, record *result.Step) {
	t := w.tried(step, a, record)
	record.Data = t.Writes()
	for i := range record.Data {
		record.Data[i].Run = w.start.Started
	}
	if a.interrupted || a.environmentFault() != "" {
		return
	}
	w.stock.Lock()
	defer w.stock.Unlock()
	var obstacle leftover.Obstacle
	if failures, obstacles := misses(step, a); len(failures)+len(obstacles) > 0 {
		w.stock.neighbours.Do(w.meetNeighbours)
		obstacle = w.stock.Explain(t, w.written(true), w.reader(ctx, step))
	} else if len(record.Data) > 0 {
		obstacle = w.stock.Echo(t, w.written(true), w.reader(ctx, step))
	}
	if len(obstacle.Writes) == 0 {
		return
	}
	obstacle.Note(step.Lines())
	record.InTheWay = slices.Clone(obstacle.Writes)
	secret.MaskAll(&record.InTheWay, w.Surfaces.Vault.Mask)
	switch {
	case record.Verdict == result.Fail:
		record.Verdict, record.Reason = result.Blocked, obstacle.String()+". With it, "+record.Reason
	case record.Awaits == result.Judgment && onlyNear(step, a):
		record.Verdict, record.Awaits = result.Blocked, ""
		_, obstacles := misses(step, a)
		record.Reason = obstacle.String() + ". With it, " + obstacles[0]
	case record.Verdict == result.Pass, record.Awaits == result.Judgment:
		record.Verdict, record.Awaits = result.Observed, ""
		record.Reason = obstacle.String() + ". With it, the checks hold whatever the When does, so nothing was proved"
	default: // no overruling would get the leftover out of the way
		record.Reason = obstacle.String() + ". With it, " + strings.Replace(record.Reason, w.overruleAdvice(record), "", 1)
		if record.Awaits == result.Overruling {
			record.Awaits = ""
		}
	}
}

// written lists the writes of the steps that have a result: those of this run alone, or the kept ones too.
func (w *walker) written(thisRun bool) (writes []result.Write) {
	for _, step := range w.Steps {
		if record := w.ledger.record(step); record != nil {
			writes = append(writes, record.Data...)
		}
	}
	return slices.DeleteFunc(writes, func(write result.Write) bool { return thisRun && !write.Run.Equal(w.start.Started) })
}

// undoable picks the step's Undo lines that may be done, and the writes that they take back. A person's
// lines always may. Drafted ones need proof that the run created their record; doubts say where that lacks.
func (w *walker) undoable(step *program.Step, record *result.Step, values action.Lookup) (lines []plan.Line, takes []int,
	doubts []string) {
	for rest := step.Undo; len(rest) > 0; {
		n := 1 // a request stands alone, and the lines on a page go together
		for n < len(rest) && rest[n].IsRemoval() && rest[n].Do.Request == nil && rest[0].IsRemoval() && rest[0].Do.Request == nil {
			n++
		}
		group := rest[:n]
		if rest = rest[n:]; !group[0].IsRemoval() {
			lines = append(lines, group...)
			continue
		}
		resolved := make([]action.Line, n)
		for i, line := range group {
			resolved[i], _ = line.Do.Resolve(values) // without its value, a line names no record
		}
		switch removal := leftover.MayRemove(resolved, record.Data, w.written(false), record.Outputs[action.Unique]); {
		case strings.HasPrefix(record.Reason, inDoubt) && removal.Of < 0:
			doubts = append(doubts, "the run was interrupted before it knew what the step had created")
		case removal.Doubt != "":
			doubts = append(doubts, removal.Doubt)
		case removal.Of >= 0:
			lines, takes = append(lines, group...), append(takes, removal.Of)
		}
	}
	return lines, takes, doubts
}
