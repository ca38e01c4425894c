package ground

import (
	"cmp"
	"iter"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/words"
)

// This file finds the request behind a control that a user is not given.

// withheld learns that request from an account or a record that has the control, from its form, or from the contract.
func (d *draft) withheld(denied denial) (refusal, bool) {
	r := refusal{account: denied.account, form: denied.tab}
	r.rationale = "The page does not offer " + quoted(denied.target.Name.Plain()) + ", so only a direct request shows whether the backend refuses it too."
	madeByRun := denied.tab.StoodIn() && (d.it == nil || d.it.row == "")
	if denied.tab.View().Blind || madeByRun || denied.tab.IsBlank() || denied.target.Name == "" || denied.wasOffered() {
		return r, false
	}
	for _, source := range []struct {
		name  string
		learn func(denial) *action.Request
	}{
		{"a dry probe of the control before an earlier step takes it away", d.beforeEarlierSteps},
		{"a dry probe of the control as another account", d.asOtherAccount},
		{"the form that holds the control", fromForm},
		{"a dry probe of the control in another row", fromOtherRow},
		{"a dry probe of the control on another record's page", d.fromOtherPage},
		{"the contract's operation of that name", d.fromContract},
	} {
		if r.request = source.learn(denied); r.request != nil {
			r.source = source.name
			return r, true
		}
		if len(denied.offered(denied.tab.Page())) > 0 {
			break // the page offers it after all, which the browser step will report
		}
	}
	return r, false
}

// row is the place of the row that the denial is about; 0 is the whole page, and -1 a row that is not there.
func (n denial) row(page *outline.Page) int {
	if in := n.target.In; in != nil && in.Role == action.Row {
		return cmp.Or(rowAt(page, in), -1)
	}
	return 0
}

func (n denial) names(c outline.Control) bool {
	return mention{label: n.target.Name.Plain(), exact: true, role: action.Control}.score(c) > 0
}

// offered lists the denied controls that a page lets its user use.
func (n denial) offered(page *outline.Page) []outline.Control {
	row := n.row(page)
	return slices.DeleteFunc(slices.Clone(page.Controls), func(c outline.Control) bool {
		return !n.names(c) || !scout.Usable(c) || c.Disabled || row != 0 && (c.List != 1 || c.Row != row)
	})
}

// wasOffered reports whether the step's own moves put the control away, as a switch to an edit mode does. That is no refusal.
func (n denial) wasOffered() bool {
	return slices.ContainsFunc(n.tab.Parent().Since(nil), func(t *scout.Tab) bool {
		return t.Page().Path == n.tab.Page().Path && len(n.offered(t.Page())) > 0
	})
}

// sentBy is the request that the first of some controls would send.
func sentBy(tab *scout.Tab, controls []outline.Control) *action.Request {
	if len(controls) == 0 || scout.Navigates(controls[0]) {
		return nil
	}
	if held := confirmed(tab.After(scout.Click(controls[0]))); len(held) > 0 {
		return rewrite(held[0], nil)
	}
	return nil
}

func (d *draft) beforeEarlierSteps(n denial) *action.Request {
	if len(d.needs) == 0 {
		return nil
	}
	return sentBy(n.tab, n.offered(n.tab.Page()))
}

func (d *draft) asOtherAccount(n denial) *action.Request {
	for _, account := range d.cast.accounts {
		if other := n.tab.As(account.User); account.User != n.account {
			if request := sentBy(other, n.offered(other.Page())); request != nil {
				return request
			}
		}
	}
	return nil
}

func fromForm(n denial) *action.Request {
	page := n.tab.Page()
	row := n.row(page)
	for _, c := range page.Controls {
		putAway := c.Hidden && (c.Area == outline.InDialog || c.Area == outline.InMenu)
		if !n.names(c) || c.Form == 0 || !c.Submit || putAway || row != 0 && c.Row != row {
			continue
		}
		if form := page.Forms[c.Form-1]; strings.EqualFold(form.Method, "POST") {
			request := rewrite(result.Stopped{Method: "POST", URL: form.Action}, nil)
			if request != nil {
				request.Form = new(rewriter).form(form.Values)
			}
			return request
		}
	}
	return nil
}

// fromOtherRow probes a row that has the control, and puts the denied row's id in place of that row's.
func fromOtherRow(n denial) *action.Request {
	page := n.tab.Page()
	row := n.row(page)
	others := slices.DeleteFunc(denial{target: named(action.Control, n.target.Name)}.offered(page), func(c outline.Control) bool { return c.List != 1 })
	if row <= 0 || len(others) == 0 {
		return nil
	}
	return redirect(sentBy(n.tab, others), idsIn(page, others[0].Row), idsIn(page, row))
}

// idsIn lists what may stand for a row's record in a request, by where the row has it: the parts of its links, and its cells.
func idsIn(page *outline.Page, row int) (ids []string) {
	for i, cell := range mainList(page).Rows[row-1] {
		if i < 2 {
			ids = append(ids, strings.TrimPrefix(cell, "#"))
		}
	}
	for _, c := range page.Controls {
		if c.List == 1 && c.Row == row && scout.Navigates(c) {
			return append(strings.Split(c.Href, "/"), ids...)
		}
	}
	return ids
}

// mostSiblings bounds the pages of other records that are tried.
const mostSiblings = 4

// siblings yields the pages of other records of the list that a page's record is in.
func (d *draft) siblings(page *outline.Page, account string) iter.Seq[*scout.Tab] {
	own := strings.Split(page.Path, "/")
	at := slices.IndexFunc(own, recordKey.MatchString)
	return func(yield func(*scout.Tab) bool) {
		if at < 1 {
			return
		}
		tried := map[string]bool{page.Path: true}
		for _, list := range []*scout.Tab{d.scout.Blank(account).Open(action.Literal("/" + strings.Join(own[1:at], "/"))), d.scout.Start(account)} {
			for _, c := range list.Page().Controls {
				parts := strings.Split(c.Href, "/")
				sibling := len(parts) == len(own) && slices.Equal(parts[:at], own[:at]) && slices.Equal(parts[at+1:], own[at+1:]) && recordKey.MatchString(parts[at])
				if !sibling || tried[c.Href] || len(tried) > mostSiblings || scout.Acts(c) {
					continue
				}
				if tried[c.Href] = true; !yield(list.Open(action.Literal(c.Href))) {
					return
				}
			}
		}
	}
}

// fromOtherPage probes the page of another record of the same list.
func (d *draft) fromOtherPage(n denial) *action.Request {
	if n.target.In != nil {
		return nil
	}
	for tab := range d.siblings(n.tab.Page(), n.account) {
		from, to := strings.Split(tab.Page().Path, "/"), strings.Split(n.tab.Page().Path, "/")
		if request := redirect(sentBy(tab, n.offered(tab.Page())), from, to); request != nil {
			return request
		}
	}
	return nil
}

// recordKey is a part of a path that may be a record's id, unlike "v1".
var recordKey = regexp.MustCompile(`^(?:[^v].*)?\d`)

// redirect aims a request at another record. From and to hold the two records' ids, in like places.
// It gives nil unless just one id is in the request, since else it might hit the wrong record.
func redirect(request *action.Request, from, to []string) *action.Request {
	if request == nil || len(from) != len(to) {
		return nil
	}
	var aimed *action.Request
	for i, id := range from {
		if id == to[i] || id == "" {
			continue
		}
		if other := withID(*request, id, to[i]); other.String() != request.String() {
			if aimed != nil && aimed.String() != other.String() {
				return nil
			}
			aimed = other
		}
	}
	return aimed
}

// withID replaces an id in the request's address or, failing that, in the members that are named as ids.
func withID(r action.Request, from, to string) *action.Request {
	inPath := regexp.MustCompile(`([/=])` + regexp.QuoteMeta(from) + `($|[/?&])`)
	if path := r.Path.Plain(); inPath.MatchString(path) {
		r.Path = action.Literal(inPath.ReplaceAllString(path, "${1}"+url.PathEscape(strings.ReplaceAll(to, "$", "$$"))+"${2}"))
		return &r
	}
	r.Form = slices.Clone(r.Form)
	for i, field := range r.Form {
		if field.Value.Plain() == from && strings.HasSuffix(strings.ToLower(field.Name.Plain()), "id") {
			r.Form[i].Value = action.Literal(to)
		}
	}
	if plainID.MatchString(to) {
		r.JSON = action.JSON(regexp.MustCompile(`((?i:id)": "?)`+regexp.QuoteMeta(from)+`(["},])`).ReplaceAllString(string(r.JSON), "${1}"+to+"${2}"))
	}
	return &r
}

var plainID = regexp.MustCompile(`^[\w-]+$`)

// fromContract finds the one operation without a body that does, to the page's record, what the control's label says.
func (d *draft) fromContract(n denial) *action.Request {
	page := n.tab.Page()
	own := strings.Split(page.Path, "/")
	if row := n.row(page); row > 0 {
		own = idsIn(page, row)
	}
	at := slices.IndexFunc(own, recordKey.MatchString)
	if d.Contract == nil || at < 2 || own[0] != "" {
		return nil
	}
	label := words.Stems(n.target.Name.Plain())
	label = slices.DeleteFunc(label, func(stem string) bool { return stem == words.Stem(own[at-1]) })
	var found []*action.Request
	for _, op := range d.Contract.Operations {
		before, rest, _ := strings.Cut(op.Route.Path, "{")
		_, after, _ := strings.Cut(rest, "}")
		does := covers(words.Stems(after), label) && len(words.Stems(after)) == len(label) || after == "" && op.Route.Method == "DELETE" && len(label) == 1 && deleting[label[0]]
		if does && strings.HasSuffix(before, "/"+own[at-1]+"/") && !route.Reads(op.Route.Method) && !strings.Contains(after, "{") && (op.Body == nil || len(op.Body.Required) == 0) {
			found = append(found, &action.Request{Method: op.Route.Method, Path: action.Literal(before + own[at] + after)})
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}
