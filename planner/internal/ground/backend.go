package ground

import (
	"encoding/json"
	"html"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/words"
)

// This file makes the second, API step: where the page could hide a gap in the
// backend, it sends what the page refuses to send. The dry probe supplies the request.

// denial is a control that the Then says a user is not given.
type denial struct {
	target  *action.Target
	tab     *scout.Tab
	account string
}

func (d *draft) deny(target *action.Target) {
	if target != nil && d.part == then && target.Role != action.Field && target.Role != action.Checkbox {
		d.denied = append(slices.Clip(d.denied), denial{target, d.tab(), d.account})
	}
}

// refusal is a request that the backend should refuse.
type refusal struct {
	request   *action.Request
	account   string
	text      action.Text // the page's own error, if the Then quotes one
	rationale string
	form      *scout.Tab
	source    string // where the request was learnt
}

func (d *draft) backendStep() (plan.Step, bool) {
	if !d.scout.Sees() || !d.usesBrowser() {
		return plan.Step{}, false
	}
	r, ok := d.validated()
	for _, denied := range d.denied {
		if !ok {
			r, ok = d.withheld(denied)
		}
	}
	if !ok {
		return plan.Step{}, false
	}
	api := d.newDraft(d.behavior)
	api.words = joined(d.behavior.Then)
	api.become(r.account)
	look, subject, canLook := d.readback(r)
	name := api.capture("before request")
	if canLook {
		api.look(look)
		api.add(remember(subject, name))
	}
	api.part = when
	api.add(action.Line{Verb: action.Send, Request: r.request})
	api.part, api.is.Still = then, true
	if d.tellsRefusal(r) {
		api.assert(about(action.Response), action.IsRefusedOrSays, text(r.text))
	} else {
		api.assert(about(action.Response), action.IsRefused, nothing)
	}
	if canLook {
		api.look(look)
		api.assert(subject, action.Is, action.Operand{Text: action.Ref(name), Bare: true})
	}
	api.surveyed(r.source)
	step := api.step()
	step.Name, step.Rationale = step.Name+", at the API", r.rationale
	return step, true
}

// look appends a read, by request or by loading a page anew.
func (d *draft) look(line action.Line) {
	if line.Verb == action.Open {
		d.revisit(d.tab().Open(line.Value))
	} else {
		d.add(line)
	}
}

var timestamp = regexp.MustCompile(`(?i)"(?:now|time|timestamp|generated_?at|server_?time)"`)

// readback finds a look that shows whether the request changed anything: a read
// that gives the same JSON twice, or else the rows of the list that the request is about.
func (d *draft) readback(r refusal) (action.Line, action.Subject, bool) {
	var pages []string
	for _, path := range enclosingPaths(r.request.Path.Plain()) {
		answer := d.scout.Get(r.account, action.Literal(path))
		switch {
		case answer.Status != "200":
		case !json.Valid([]byte(answer.Body)):
			pages = append(pages, path)
		case !timestamp.MatchString(answer.Body) && answer == d.scout.Get(r.account, action.Literal(path+"?")):
			return get(action.Literal(path)), about(action.Body), true
		}
	}
	for _, path := range pages {
		if list := d.scout.Blank(r.account).Open(action.Literal(path)); hasRows(list.Page()) {
			return list.Last().Do, rowCount(), true
		}
	}
	return action.Line{}, action.Subject{}, false
}

// enclosingPaths lists a request's path and the two above it, apart from those that it might not be safe to read.
func enclosingPaths(address string) []string {
	const most = 3
	var paths []string
	path, _, _ := strings.Cut(address, "?")
	for range most {
		if path != "" && !words.LooksLikeAction(path) {
			paths = append(paths, path)
		}
		path = path[:max(strings.LastIndex(strings.TrimRight(path, "/"), "/"), 0)]
	}
	return paths
}

var scripts = regexp.MustCompile(`(?is)<script.*?</script>`)

// tellsRefusal reports whether an answer that holds the page's error text has refused. It has not if the page always holds that text, out of sight.
func (d *draft) tellsRefusal(r refusal) bool {
	if r.text == "" {
		return false
	}
	source := d.scout.Get(r.account, action.Literal(r.form.Page().Path)).Body
	return !strings.Contains(html.UnescapeString(scripts.ReplaceAllString(source, "")), r.text.Plain())
}
