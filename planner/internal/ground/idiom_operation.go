package ground

import (
	"encoding/json"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

var (
	reading   = words.StemSet("list get fetch read request retrieve view")
	apiWords  = words.StemSet("api rest http")
	pathNoise = words.StemSet("api v1 v2 v3 id")
)

// callOperation grounds `sends a message through the API to "x"` by the contract's operation for the verb and the noun.
func callOperation(d *draft, f sentence.Frame) bool {
	via := slices.IndexFunc(f.Phrases, func(p sentence.Phrase) bool {
		return len(p.Source) > 0 && len(p.Source.Without(sentence.Articles).Without(apiWords)) == 0
	})
	if via >= 0 {
		f.Phrases = slices.Delete(slices.Clone(f.Phrases), via, via+1)
	} else if !d.aboutAPI() && (d.lastSurface() != "api" || d.usesBrowser()) {
		return false
	}
	return d.operate(f)
}

// operate sends the request that the contract has for a verb and its object.
func (d *draft) operate(f sentence.Frame) bool {
	var r *record
	kind := words.Stems(kindOf(f.Object))
	if f.Object.Pronoun != "" || f.Object.From != "" || f.Object.Definite && d.resolve(f.Object) != nil || f.Object.Named && !f.Verb.In(makers) {
		if r, _ = d.refer(f.Object); r == nil {
			return false
		}
		kind = r.kindStems()
	}
	op, ok := d.operationFor(f.Verb, kind, r != nil)
	if !ok {
		return d.Contract != nil && d.miss("the contract has no one operation that would “%s” %s", f.Verb.Text, f.Object.Source)
	}
	d.it = r
	path, ok := d.path(sentence.Token{Text: op.Route.Path})
	if !ok {
		return false
	}
	c := d.newCall(op.Route.Method, path)
	if f.Object.Named && r == nil && !d.setField(c, mainName(op.Body), f.Object.Name) {
		return false
	}
	for _, p := range f.Phrases {
		if !d.putInCall(c, p) {
			return false
		}
	}
	if c.Method == "PUT" && op.Body != nil && slices.ContainsFunc(op.Body.Required, func(name string) bool { return !c.sets(name) }) {
		return d.miss("the contract's %s replaces the whole record; write the body out as JSON", op.Route)
	}
	if d.send(c, c.Method != "PATCH"); r == nil {
		d.posts(c, kindOf(f.Object))
	}
	return d.surveyed("the contract's " + op.Route.String())
}

// whenOperation holds the shapes for the contract's operations that are no plain verb and object.
func whenOperation() []shape {
	viaContract := func(d *draft, verb sentence.Token, object sentence.Noun, phrases ...sentence.Phrase) bool {
		return d.Contract != nil && d.aboutAPI() && d.operate(sentence.Frame{Verb: verb, Object: object, Phrases: phrases})
	}
	return []shape{
		plain("[<who>] <word> all <noun>", func(d *draft, m sentence.Match) bool {
			return m["word"][0].In(reading) && viaContract(d, m["word"][0], noun(m, "noun"))
		}),
		plain("[<who>] (change|set|update) <noun> [of <noun1>] to <val>", func(d *draft, m sentence.Match) bool {
			field, owner := noun(m, "noun"), noun(m, "noun1")
			if field.Owner != nil {
				owner, field.Owner = *field.Owner, nil
			}
			field.Name, field.Named = m["val"][0], true
			return (!owner.Empty() || owner.Pronoun != "") && viaContract(d, sentence.Tokenize("update", nil)[0], owner, sentence.Phrase{Prep: "with", Noun: field})
		}),
	}
}

// mainName is the property by which a record is known, or "" if the schema has none.
func mainName(record *contract.Schema) string {
	for _, label := range []string{"name", "title", "subject", "username"} {
		if name, ok := property(record, label); ok {
			return name
		}
	}
	if len(record.Names()) == 0 || len(record.Required) != 1 {
		return ""
	}
	return record.Required[0]
}

func statusMentioned(then string) bool {
	tokens := sentence.Tokenize(then, nil)
	return tokens.Has(words.StemSet("response api request")) && slices.ContainsFunc(tokens, isStatus)
}

func (d *draft) operations() []contract.Operation {
	if d.Contract == nil {
		return nil
	}
	return d.Contract.Operations
}

func (d *draft) operationFor(verb sentence.Token, kind []string, onRecord bool) (contract.Operation, bool) {
	var found []contract.Operation
	top := 1
	for _, op := range d.operations() {
		score := operationScore(op, verb, kind, onRecord)
		if score > top {
			found, top = nil, score
		}
		if score == top {
			found = append(found, op)
		}
	}
	if len(found) != 1 {
		return contract.Operation{}, false
	}
	return found[0], true
}

func operationScore(op contract.Operation, verb sentence.Token, kind []string, onRecord bool) int {
	parameters := len(parameter.FindAllString(op.Route.Path, -1))
	if parameters > 1 || onRecord != (parameters == 1) {
		return 0
	}
	segments := without(pathNoise, words.Stems(parameter.ReplaceAllString(op.Route.Path, "")))
	wanted := append([]string{verb.Stem}, kind...)
	score := max(fitness(words.Stems(op.Summary), wanted), fitness(words.Stems(op.ID), wanted), fitness(segments, wanted))
	if score < 7 {
		score = 0
	}
	byMethod := map[string]words.Set{"GET": reading, "POST": creating, "PUT": editing, "PATCH": editing, "DELETE": deleting}
	if verb.In(byMethod[op.Route.Method]) && fitness(segments, kind) >= 8 {
		score += 8
	}
	return score
}

// listing is a read that lists the records of a kind, as the live target answers it.
type listing struct {
	path  action.Text
	items string // the JSONPath of the array
	body  node
	rows  []node
}

// listings reads the contract's lists that need no parameter: those of a kind, or with no kind the plural ones.
func (d *draft) listings(kind []string) []listing {
	var all []listing
	for _, op := range d.operations() {
		segments := without(pathNoise, words.Stems(op.Route.Path))
		needsMore := strings.Contains(op.Route.Path, "{") || slices.ContainsFunc(op.Params, func(p contract.Param) bool { return p.Required })
		if op.Route.Method != "GET" || needsMore || len(segments) != 1 || kindOfPath(op.Route.Path) == "" || len(kind) > 0 && !covers(segments, kind) || len(all) == 6 {
			continue
		}
		l := listing{path: action.Literal(op.Route.Path), items: "$"}
		l.body = decode([]byte(d.scout.Get(d.cast.test, l.path).Body))
		items := l.body.items
		for _, key := range l.body.keys() {
			if inner := decode(l.body.members[key]).items; inner != nil && (items == nil || covers(words.Stems(key), segments)) {
				items, l.items = inner, member("$", key)
			}
		}
		for _, item := range items {
			l.rows = append(l.rows, decode(item))
		}
		if items != nil {
			all = append(all, l)
		}
	}
	return all
}

// find gives the item that holds a name, and the key under which it does.
func (l listing) find(name string) (node, string) {
	for _, row := range l.rows {
		for _, key := range row.keys() {
			var value string
			if json.Unmarshal(row.members[key], &value) == nil && value == name {
				return row, key
			}
		}
	}
	return node{}, ""
}

// contractLists reports whether a page's list shows what the API lists as that kind.
func (d *draft) contractLists(kind string, list outline.List) bool {
	if kind == "" || len(list.Rows) == 0 {
		return false
	}
	return slices.ContainsFunc(d.listings(words.Stems(kind)), func(l listing) bool {
		return slices.ContainsFunc(list.Rows[0], func(cell string) bool { _, key := l.find(cell); return key != "" && cell != "" })
	})
}

// asTester runs f as the Test account, which looks on behalf of one that may not.
func (d *draft) asTester(f func() bool) bool {
	acting, at, listed := d.account, d.at, d.listing
	d.become(d.cast.test)
	ok := f()
	d.become(acting)
	d.at, d.listing = at, listed
	return ok
}

// flagged requires that the API shows a record in a state, by a true-or-false field that the state names.
func (d *draft) flagged(r *record, state string) bool {
	for _, l := range d.listings(r.kindStems()) {
		row, nameKey := l.find(r.name.Plain())
		for _, key := range row.keys() {
			positive := strings.EqualFold(key, state) || strings.EqualFold(key, "is"+state) || strings.EqualFold(key, "is_"+state)
			negative := strings.EqualFold("un"+key, state) || strings.EqualFold("in"+key, state)
			if flag := string(row.members[key]); !positive && !negative || flag != "true" && flag != "false" {
				continue
			}
			path := member(l.items+"[?"+member("@", nameKey)+"=="+pathString(r.name.Plain())+"]", key)
			want := action.Operand{Text: "false", Bare: true}
			if positive {
				want.Text = "true"
			}
			return d.asTester(func() bool { return d.add(get(l.path)) && d.check(jsonAt(path), action.Is, want) }) && d.surveyed("GET "+l.path.Plain())
		}
	}
	return false
}
