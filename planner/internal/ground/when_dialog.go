package ground

import (
	"path"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

const asking = "[browser ['s]|native] (dialog|modal|prompt|confirmation [dialog|prompt|page|box|modal]|confirm [dialog|box|prompt]|popup|warning|alert|question|page)"

// whenDialog holds the shapes that answer a question of the page or the browser.
func whenDialog() []shape {
	return []shape{
		plain("[<who>] (confirm|accept|agree|approve|say yes) [it|this|that|deletion|removal|action|cancellation] [when (asked|prompted)] [[on|in|at|to] [<text>] "+asking+" [<text>]]", confirmDialog),
		plain("[<who>] (cancel|dismiss|decline|back out [of]|say no [to]|reject|close) [[on|in|at] [<text>] "+asking+"]", cancelDialog),
		polar("[<who>] confirm [it|dialog]", func(d *draft, m sentence.Match) bool { return d.is.Negated && cancelDialog(d, m) }),
		plain("[<who>] confirm (with|by $click) <any>", func(d *draft, m sentence.Match) bool {
			named, ok := d.readMention(m["any"])
			return ok && named.exact && clickOn(d, m)
		}),
		plain("[<who>] ($type <val> $into prompt|answer prompt with <val>) [and (confirm|accept) [it]]", answerPrompt),
	}
}

// awaits checks a text before the step goes on, if the sentence quotes one.
func (d *draft) awaits(m sentence.Match) bool {
	return !m.Has("text") || d.add(action.Line{Verb: action.Check, Subject: onPage(named(action.Words, literal(m["text"][0]))), Test: action.IsShown, Within: d.is.Within})
}

func confirmDialog(d *draft, m sentence.Match) bool {
	if d.tab().IsBlank() {
		return false
	}
	if p := d.pending; p != nil && !p.confirm && !p.unseen {
		return d.settle()
	}
	d.awaits(m)
	return d.confirm()
}

func cancelDialog(d *draft, m sentence.Match) bool {
	if d.tab().IsBlank() {
		return false
	}
	d.awaits(m)
	d.pending, d.removes = nil, false
	if !d.blind() && d.page().Dialog == nil && d.is.Tokens.Has(popups) && d.toNewTab() {
		return d.do(action.Line{Verb: action.CloseTab})
	}
	if !d.blind() && d.page().Dialog == nil {
		c, ok := d.pick(mention{label: "cancel", source: d.is.Tokens}, action.Control)
		return ok && d.move(scout.Click(c))
	}
	d.move(scout.Move{Do: action.Line{Verb: action.CancelDialog}, Probe: true})
	if d.part == when {
		d.pause = len(d.entries)
	}
	return true
}

func answerPrompt(d *draft, m sentence.Match) bool {
	return d.move(scout.Move{Do: action.Line{Verb: action.ConfirmDialog, Value: literal(m["val"][0])}, Probe: true})
}

var (
	fileNouns = words.StemSet("attachment file document")
	fetching  = words.StemSet("download export attachment")
)

// download grounds `downloads "report.csv"`, `downloads its attachment` and `downloads the CSV export`.
func download(d *draft, m sentence.Match) bool {
	n, ok := sentence.ReadNoun(m["any"])
	if !ok {
		return false
	}
	if n.Owner != nil {
		if owner, ok := d.refer(*n.Owner); !ok || !d.preparing(func() bool { return d.open(owner) }) {
			return false
		}
	}
	stems := words.Stems(n.Name.Text + " " + n.Words.Without(fileNouns).Text())
	tab, found := d.tab().Seek(0, func(c outline.Control) int {
		said := append(nameStems(c), hintStems(c)...)
		isFile := c.Download || slices.ContainsFunc(sentence.Tokenize(c.Name, nil), isFileName)
		switch {
		case c.Input != nil || c.OpensMenu || len(stems) > 0 && !covers(append(said, words.Stems(c.Href)...), stems):
			return 0
		case isFile:
			return 2 + fitness(nameStems(c), stems)
		case len(stems) > 0 && (n.Named || anyIn(fetching, said)):
			return 1 + fitness(nameStems(c), stems)
		}
		return 0
	})
	target := named(action.Control, literal(n.Name))
	switch {
	case len(found) == 1:
		d.goTo(tab)
		target = &found[0].Target
		if tokens := sentence.Tokenize(found[0].Name, nil); len(tokens) > 1 && slices.ContainsFunc(tokens, isFileName) {
			target = &action.Target{Role: found[0].Role, Name: literal(tokens[slices.IndexFunc(tokens, isFileName)]), Partial: true}
		}
		d.surveyed("“" + n.Source.String() + "” is " + target.String())
	case len(found) > 1:
		return d.ambiguous("“"+n.Source.String()+"”", found)
	case !n.Named:
		return d.miss("%s offers no file like “%s”", d.whereabouts(), n.Source)
	}
	return d.move(scout.Move{Do: action.Line{Verb: action.Download, Target: target}, Unseen: true})
}

func isFileName(t sentence.Token) bool {
	extension := path.Ext(t.Text)
	return t.IsValue() && len(extension) > 2 && len(extension) < 6 && extension[1] > '9' && !slices.Contains([]rune(t.Text), '@')
}

// backedOut reports whether the When opened a dialog and ended by saying no to it. The Then can only claim that things stay as they were.
func (d *draft) backedOut() bool {
	acts := slices.DeleteFunc(slices.Clone(d.entries), func(e entry) bool { return e.part != when || e.tab == nil || e.Do.Verb == action.Open })
	if len(acts) < 2 {
		return false
	}
	last := acts[len(acts)-1]
	if last.Do.Verb == action.Click {
		return anyIn(declining, words.Stems(last.Do.Target.Name.Plain())) && last.tab.Parent().Page().Dialog != nil && len(last.tab.View().Writes) == 0
	}
	return last.Do.Verb == action.CancelDialog || last.Do.Verb == action.Press && last.Do.Value == "Escape"
}
