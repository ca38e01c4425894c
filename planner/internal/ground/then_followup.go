package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenFollowUp holds the shapes that send a further request to see what came of the When.
func thenFollowUp() []shape {
	const (
		request   = manner + "[request to|call to] (<req>|<method> [request|call] [to|of|on|for] <path>)" + requestNoun
		unchanged = "((be|stay|remain) (unchanged|same [as before]))"
		moves     = "(((go|be) up|increase|rise|grow|(go|be) down|decrease|drop|fall|shrink) by <n>|" + unchanged + ")"
		counter   = "[total] (number|count) of <word> [(in|at|from) " + request + "] "
	)
	return []shape{
		plain(request+"("+unchanged+"|(return|give) same (body|response|result) as before)", answerIsUnchanged),
		plain("<field> (in|of|from|at) "+request+moves, fieldMoves),
		plain(counter+moves+" | "+request+"(list|return|have|show|contain) <n> (more|fewer|less) <word> [than before]", listMoves),
		polar(counter+"change", func(d *draft, m sentence.Match) bool { return d.is.Negated && listMoves(d, m) }),
		plain("no [new] <word> be (created|added|saved|stored|deleted|removed)", listMoves),
		polar("(second|last) (response|request|call|answer|attempt) <any>", afterRequest(func(d *draft, m sentence.Match) bool {
			isLast := d.requestsOfWhen() == 2 || d.is.Tokens.Has(words.NewSet("last"))
			return d.request.part == when && isLast && d.fit(shapes().answers, m["any"])
		})),
		polar(request+"<any2>", followUp),
		polar("<field> (in|of|from|at) "+request+"<any2>", followUp),
		polar("<noun> (appear|be [listed|included|returned|present]) (in|by) "+request, func(d *draft, m sentence.Match) bool {
			return d.sendMatched(m) && d.request.Method == "GET" && d.canWait(true) && d.holds(nil, m["noun"])
		}),
	}
}

// sendMatched appends the request that a match holds.
func (d *draft) sendMatched(m sentence.Match) bool {
	if m.Has("req") {
		return sendRequest(d, m)
	}
	return sendByMethod(d, m)
}

// followUp grounds "`GET /orders/7` returns 404": a request, what more is said of it, and then its answer.
func followUp(d *draft, m sentence.Match) bool {
	said, is := m["any2"], d.is
	borrowed := d.request != nil && !strings.Contains(d.words, m.Text("req")+m.Text("path")) && !strings.Contains(d.words, string(d.request.Path))
	for n := range said {
		answer := slices.Concat(m["field"], said[n:])
		if m["any"] = said[:n]; n > 0 && (borrowed || m.Has("field")) || said[n].Kind != sentence.Word {
			continue
		}
		if d.attempt(func() bool {
			if !borrowed && !d.isTheWhen(m) && !d.sendMatched(m) {
				return false
			}
			d.is, d.is.Tokens = is, answer
			before := len(d.entries)
			return d.fit(shapes().answers, answer) && len(d.entries) > before
		}) {
			return true
		}
	}
	return false
}

// isTheWhen reports whether a Then only names the write that the When has just sent, which is then not sent twice.
func (d *draft) isTheWhen(m sentence.Match) bool {
	c := d.request
	if c == nil || c.part != when || d.part != then || m.Has("manner") || m.Has("any") || len(d.checksOfAnswer()) > 0 || words.Holds(d.words, "again") {
		return false
	}
	named := m.Text("req")
	return strings.HasPrefix(named, c.Method+" ") && strings.Contains(joined(d.behavior.When), named) && words.Same(parameter.ReplaceAllString(named, ""), c.Method+" "+parameter.ReplaceAllString(c.Path.Plain(), ""))
}

// compare reads a subject of the last request's answer, which must be a GET, and checks it against the same read before the When.
func (d *draft) compare(subject action.Subject, what string, by int) bool {
	c, name := d.request, d.capture(what+" before")
	if d.part != then || c.Method != "GET" {
		return false
	}
	for _, ref := range c.Path.Refs() {
		if slices.ContainsFunc(d.entries, func(e entry) bool { return e.Do.As == ref && e.part != given }) {
			return false
		}
	}
	request := c.Request
	d.is.Still, d.is.Negated = by == 0, false
	return d.canWait(true) && d.beforeWhen(func(early *draft) bool {
		return early.become(c.account) && early.add(action.Line{Verb: action.Send, Request: &request}, remember(subject, name))
	}) && d.assert(subject, action.Is, action.Operand{Text: action.Ref(name), Bare: true, Plus: by})
}

func answerIsUnchanged(d *draft, m sentence.Match) bool {
	if !d.sendMatched(m) {
		return false
	}
	if d.answerShape() != nil && timestamp.MatchString(d.scout.Get(d.account, d.request.Path).Body) {
		return d.miss("the answer tells the time, so it is never the same; name the field that must not change")
	}
	return d.compare(about(action.Body), "answer", 0)
}

var downward = words.StemSet("down decrease drop fall shrink fewer less")

// movement is by how much the clause says a number changes.
func (d *draft) movement(m sentence.Match) int {
	switch {
	case !m.Has("n"):
		return 0
	case d.is.Tokens.Has(downward):
		return -count(m, "n")
	}
	return count(m, "n")
}

func fieldMoves(d *draft, m sentence.Match) bool {
	by := d.movement(m)
	if !d.sendMatched(m) {
		return false
	}
	at, ok := d.jsonField(m["field"])
	return ok && d.compare(jsonAt(at.path), m.Text("field"), by)
}

func listMoves(d *draft, m sentence.Match) bool {
	by := d.movement(m)
	if m.Has("req") || m.Has("path") {
		if !d.sendMatched(m) {
			return false
		}
	} else if d.lastSurface() != "api" || d.usesBrowser() || !d.chooseSender(&parts{}, false) || !d.readCollection(m["word"][0]) {
		return false
	}
	size, ok := d.sizeOf(m["word"])
	return ok && d.compare(size, m.Text("word"), by)
}
