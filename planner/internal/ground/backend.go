package ground

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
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
	if target != nil && d.part == then {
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
	readback, hasReadback := d.readback(r)
	name := api.capture("before")
	if hasReadback {
		api.add(get(readback), remember(about(action.Body), name))
	}
	api.part = when
	api.add(action.Line{Verb: action.Send, Request: r.request})
	api.part, api.is.Still = then, true
	if r.text != "" {
		api.assert(about(action.Response), action.IsRefusedWith, text(r.text))
	} else {
		api.assert(about(action.Response), action.IsRefused, nothing)
	}
	if hasReadback {
		api.add(get(readback))
		api.assert(about(action.Body), action.Is, action.Operand{Text: action.Ref(name), Bare: true})
	}
	api.surveyed("the request that a dry probe of " + r.form.Page().Path + " held back")
	step := api.step()
	step.Name, step.Rationale = step.Name+", at the API", r.rationale
	return step, true
}

// readback finds a read that shows whether the request changed anything: one that gives the same answer twice.
func (d *draft) readback(r refusal) (action.Text, bool) {
	path, _, _ := strings.Cut(r.request.Path.Plain(), "?")
	for _, candidate := range []string{path, path[:max(strings.LastIndex(strings.TrimRight(path, "/"), "/"), 0)]} {
		if candidate == "" || words.LooksLikeAction(candidate) {
			continue
		}
		answer := d.scout.Get(r.account, action.Literal(candidate))
		if answer.Status == "200" && json.Valid([]byte(answer.Body)) && !timestamp.MatchString(answer.Body) && answer == d.scout.Get(r.account, action.Literal(candidate+"?")) {
			return action.Literal(candidate), true
		}
	}
	return "", false
}

var timestamp = regexp.MustCompile(`(?i)"(?:now|time|timestamp|generated_?at|server_?time)"`)

// validated finds the request behind a form that the page itself refuses to send.
func (d *draft) validated() (refusal, bool) {
	var last entry
	for _, e := range d.entries {
		if e.part == when && e.tab != nil {
			last = e
		}
	}
	if last.tab == nil || last.tab.View().Blind || len(last.tab.View().Writes) > 0 || last.tab.StoodIn() {
		return refusal{}, false
	}
	r := refusal{account: last.account, form: last.tab}
	send := last.tab.Last()
	page := last.tab.Page()
	if send.Do.Verb == action.Click || send.Do.Verb == action.Press {
		r.form, r.text = last.tab.Parent(), d.quotedError(last.tab)
		if r.text == "" && len(page.Errors) <= len(r.form.Page().Errors) {
			return r, false
		}
	} else {
		buttons := scout.Best(page, func(c outline.Control) int { return submits(c, &pending{form: formOf(last.tab)}) })
		r.text = d.quotedError(last.tab)
		if len(buttons) != 1 || r.text == "" && !buttons[0].Disabled {
			return r, false
		}
		send = scout.Click(buttons[0])
	}
	r.request = d.template(r.form, send)
	r.rationale = "The page refuses this value before it sends anything, so only a direct request shows whether the backend refuses it too."
	return r, r.request != nil
}

func formOf(tab *scout.Tab) int {
	return (&draft{tabs: map[string]*scout.Tab{"": tab}}).formInUse()
}

// quotedError is the text of the Then that the last move brought up.
func (d *draft) quotedError(tab *scout.Tab) action.Text {
	page := tab.Page()
	shown := page.Text + "\n" + strings.Join(page.Errors, "\n")
	if page.Dialog != nil {
		shown += "\n" + page.Dialog.Text
	}
	for _, e := range d.entries {
		if t := e.Do.Subject.Target; e.part == then && e.Do.Test == action.IsShown && t != nil && t.Role == action.Words {
			if strings.Contains(shown, t.Name.Plain()) && !strings.Contains(tab.Parent().Page().Text, t.Name.Plain()) {
				return t.Name
			}
		}
	}
	return ""
}

// swap is a field that the probe gave a valid value in place of the refused one.
type swap struct {
	field          outline.Control
	valid, refused string
}

// template learns the request by sending the form with valid values, and puts the refused ones back.
// It changes as few fields as it can: one at a time, and then all.
func (d *draft) template(form *scout.Tab, send scout.Move) *action.Request {
	var candidates []swap
	for _, c := range fields(form.Page()) {
		if takesText(c) && (c.Form == formOf(form) || formOf(form) == 0) {
			valid := strings.ReplaceAll(sample(c).Plain(), "{unique}", "probe"+fmt.Sprint(len(candidates)))
			candidates = append(candidates, swap{c, valid, typedValue(form, c)})
		}
	}
	tries := [][]swap{}
	for i := range candidates[:min(len(candidates), 6)] {
		tries = append(tries, candidates[i:i+1])
	}
	for _, swaps := range append(tries, candidates) {
		tab := form
		for _, s := range swaps {
			tab = tab.After(scout.Move{Do: fill(&s.field.Target, action.Literal(s.valid))})
		}
		if held := tab.After(send).View().Writes; len(held) > 0 && len(swaps) > 0 {
			return rewrite(held[0], swaps)
		}
	}
	return nil
}

func typedValue(form *scout.Tab, c outline.Control) string {
	for _, tab := range slices.Backward(form.Since(nil)) {
		if line := tab.Last().Do; line.Verb == action.Fill && line.Target.String() == c.Target.String() {
			return line.Value.Plain()
		}
	}
	return c.Input.Value
}

var csrfName = regexp.MustCompile(`(?i)csrf|xsrf|authenticity_token|^_token$|verificationtoken`)

// rewrite turns a held request into a line's, with the refused values in place of the valid ones.
func rewrite(held result.Stopped, swaps []swap) *action.Request {
	address, err := url.Parse(held.URL)
	if err != nil || !route.IsMethod(held.Method) {
		return nil
	}
	request := &action.Request{Method: held.Method, Path: action.Literal(address.RequestURI())}
	done := 0
	refused := func(name, value string) (string, bool) {
		matches := slices.DeleteFunc(slices.Clone(swaps), func(s swap) bool { return s.valid != value })
		if len(matches) == 0 || len(value) < 4 && !covers(append(nameStems(matches[0].field), hintStems(matches[0].field)...), words.Stems(name)) && strings.Count(held.Body, value) > 1 {
			return value, false
		}
		done++
		return matches[0].refused, true
	}
	switch {
	case strings.Contains(held.ContentType, "json"):
		request.JSON = action.JSON(rewriteJSON("", decode([]byte(held.Body)), refused))
	case strings.Contains(held.ContentType, "urlencoded"):
		for pair := range strings.SplitSeq(held.Body, "&") {
			values, _ := url.ParseQuery(pair) // a browser encoded it
			for name := range values {
				value, _ := refused(name, values.Get(name))
				field := action.Pair{Name: action.Literal(name), Value: action.Literal(value)}
				if csrfName.MatchString(name) {
					field.Value = action.Ref(action.CSRF)
				}
				request.Form = append(request.Form, field)
			}
		}
	case held.Body != "":
		return nil
	}
	if done < len(swaps) {
		return nil
	}
	return request
}

func rewriteJSON(name string, n node, refused func(name, value string) (string, bool)) string {
	var s string
	switch {
	case n.members != nil:
		var members []jsonField
		for _, key := range n.keys() {
			members = append(members, jsonField{key, rewriteJSON(key, decode(n.members[key]), refused)})
		}
		return object(members)
	case n.items != nil:
		items := make([]string, len(n.items))
		for i, item := range n.items {
			items[i] = rewriteJSON(name, decode(item), refused)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case csrfName.MatchString(name):
		return `"{csrf}"`
	case len(n.raw) > 0 && n.raw[0] == '"' && json.Unmarshal(n.raw, &s) == nil:
		value, _ := refused(name, s)
		return jsonString(value)
	}
	value, _ := refused(name, string(n.raw))
	if !json.Valid([]byte(value)) {
		return jsonString(value)
	}
	return value
}

// withheld finds the request behind a control that a user is not given: from
// the form that holds it, or by a dry probe as an account that has it.
func (d *draft) withheld(denied denial) (refusal, bool) {
	r := refusal{account: denied.account, form: denied.tab}
	r.rationale = "The page does not offer " + quoted(denied.target.Name.Plain()) + ", so only a direct request shows whether the backend refuses it too."
	if denied.tab.View().Blind || denied.tab.StoodIn() {
		return r, false
	}
	label := mention{label: denied.target.Name.Plain(), exact: true, role: action.Control}
	for _, account := range d.cast.accounts {
		if account.User == denied.account {
			continue
		}
		other := denied.tab.As(account.User)
		found := scout.Best(other.Page(), label.score)
		if len(found) == 0 || found[0].Disabled || scout.Navigates(found[0]) {
			continue
		}
		tab := other.After(scout.Click(found[0]))
		if tab.Page().Dialog != nil {
			tab = tab.After(scout.Move{Do: action.Line{Verb: action.ConfirmDialog}, Probe: true})
		}
		if held := tab.View().Writes; len(held) > 0 {
			r.request = rewrite(held[0], nil)
			return r, r.request != nil
		}
	}
	page := denied.tab.Page()
	for _, c := range page.Controls {
		if label.score(c) > 0 && c.Form > 0 && c.Submit && !route.Reads(strings.ToUpper(page.Forms[c.Form-1].Method)) {
			form, values := page.Forms[c.Form-1], url.Values{}
			for _, pair := range form.Values {
				values.Add(pair[0], pair[1])
			}
			r.request = rewrite(result.Stopped{Method: "POST", URL: form.Action, ContentType: "urlencoded", Body: values.Encode()}, nil)
			return r, r.request != nil
		}
	}
	return r, false
}
