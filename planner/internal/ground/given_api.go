package ground

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/contract"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// apiLore is what is learned of the API across a spec.
type apiLore struct {
	collections map[string][]string         // the paths that the spec or the contract has, by the stem of what they hold
	shapes      map[string]*contract.Schema // by the live answer that they describe
	place       map[string]int              // of each behavior in the spec
	lastMention map[string]int              // the place of the last behavior that has a stem
}

var writtenRequest = regexp.MustCompile(`\b(?:GET|POST|PUT|PATCH|DELETE)\b[^/]{0,16}(/[\w/.-]*)`)

func newAPILore(specText string, operations []contract.Operation) *apiLore {
	a := &apiLore{collections: map[string][]string{}, shapes: map[string]*contract.Schema{}}
	seen := map[string]bool{}
	add := func(path string) {
		if at := strings.IndexAny(path, "{"); at >= 0 {
			path = path[:at]
		}
		path = strings.TrimRight(path, "/.")
		if parent := path[:max(strings.LastIndex(path, "/"), 0)]; kindOfPath(path) == "" {
			path = parent
		}
		if kind := words.Stems(kindOfPath(path)); len(kind) == 1 && !seen[path] && !numberedSegment.MatchString(path) {
			seen[path], a.collections[kind[0]] = true, append(a.collections[kind[0]], path)
		}
	}
	for _, op := range operations {
		add(op.Route.Path)
	}
	for _, found := range writtenRequest.FindAllStringSubmatch(specText, -1) {
		add(found[1])
	}
	return a
}

var numberedSegment = regexp.MustCompile(`/\d+/`)

// aboutAPI reports whether the behavior is met through the API alone.
func (d *draft) aboutAPI() bool {
	said := joined(d.behavior.When)
	return !d.usesBrowser() && (d.Intake.NoBrowser || writtenRequest.MatchString(said) || words.Holds(said, "API") || statusMentioned(joined(d.behavior.Then)))
}

// givenAPI holds the shapes that prepare a request, and those that say which records the API has.
func givenAPI() []shape {
	const record = "(there be <any>|<any> exist|<any>)"
	viaAPI := func(ground func(*draft, sentence.Match) bool) func(*draft, sentence.Match) bool {
		return func(d *draft, m sentence.Match) bool { return d.aboutAPI() && ground(d, m) }
	}
	return []shape{
		plain("[<who>] set [request] (header <token>|<token> header) to <val> | [request] (header <token>|<token> header) be [set to] <val>", viaAPI(func(d *draft, m sentence.Match) bool {
			return headerName.MatchString(m.Text("token")) && d.staged.header(m.Text("token"), m.Text("val"))
		})),
		plain("[<who> have] [following] [json|request] (body|payload) [be|of] [:] <text>", viaAPI(func(d *draft, m sentence.Match) bool {
			return !strings.Contains(joined(d.behavior.When), "GET") && d.staged.spell(m.Text("text"))
		})),
		plain("(api|service|server) [be] (running|up|available)", actAs),
		plain("there be ("+howMany+"|no) <word> | ("+howMany+"|no) <word> exist", viaAPI(soManyInAPI)),
		polar(record, viaAPI(recordInAPI)),
	}
}

// readCollection appends a GET of the one collection that holds a kind of record.
func (d *draft) readCollection(kind sentence.Token) bool {
	paths := d.api.collections[kind.Stem]
	return len(paths) == 1 && d.send(d.newCall("GET", action.Literal(paths[0])), false) && d.surveyed("GET "+paths[0])
}

var pagingKeys = words.StemSet("next page cursor limit offset more")

// sizeOf finds how many records the last answer says there are: its total, or else the length of its list.
func (d *draft) sizeOf(noun sentence.Tokens) (action.Subject, bool) {
	d.request.refused = false
	whole := d.whole()
	if total := whole.find(func(key string, at locus) bool {
		return (at.is("number") || at.is("integer")) && (words.Same(key, "total") || words.Same(key, "total count"))
	}); len(total) == 1 {
		return jsonAt(total[0].path), true
	}
	if len(whole.find(func(key string, _ locus) bool { return anyIn(pagingKeys, words.Stems(key)) })) > 0 {
		return action.Subject{}, d.miss("the list of %s has pages, and no total was found", noun)
	}
	list, ok := d.listIn(whole, noun, noun[0].In(itemWords) || d.answersWith(noun[0], false))
	return countOf(list.path), ok
}

func soManyInAPI(d *draft, m sentence.Match) bool {
	n := 0
	if m.Has("n") {
		n = count(m, "n")
	}
	return d.asTester(func() bool {
		if !d.readCollection(m["word"][0]) {
			return false
		}
		size, ok := d.sizeOf(m["word"])
		return ok && d.assert(size, d.comparison(), number(n))
	})
}

var aRecord = grammar.Compile("[no] [existing] <word> [<val>|(named|called|titled) <val1>|with <any>]")

// recordInAPI grounds `a book titled "Emma" exists` and "order 99 does not exist". A record that is only asked for is made if the contract says how, or else found.
func recordInAPI(d *draft, m sentence.Match) bool {
	said := aRecord.Match(m["any"])
	if said == nil || d.cast.knows(said["word"][0]) && len(said) == 1 || !d.denies() {
		return false
	}
	kind, indefinite := said["word"][0], m["any"][0].Is("a", "an")
	name := said.Text("val") + said.Text("val1")
	if made := d.made[name]; made != nil || len(said) == 1 && !indefinite {
		return false // an earlier behavior's
	}
	if indefinite && !d.is.Negated && !d.isThereToFind(kind, name, len(said) == 1) && d.attempt(func() bool { return d.createByContract(m["any"].Without(words.NewSet("existing"))) }) {
		return true
	}
	return d.asTester(func() bool { return d.readCollection(kind) && d.findInList(said) })
}

// isThereToFind reports whether the target has the named record, or any one for a When that only reads, so that none need be made.
func (d *draft) isThereToFind(kind sentence.Token, name string, anyWillDo bool) bool {
	paths := d.api.collections[kind.Stem]
	if len(paths) != 1 {
		return false
	}
	path := action.Literal(paths[0])
	shape := d.liveShape(d.cast.test, path, false)
	if shape == nil || name == "" {
		return shape != nil && anyWillDo && !hasEmptyList(shape) && words.Holds(joined(d.behavior.When), "GET")
	}
	return strings.Contains(d.scout.Get(d.cast.test, path).Body, quoted(name))
}

// createByContract makes a record through the contract's operation for that.
func (d *draft) createByContract(described sentence.Tokens) bool {
	f, ok := sentence.ReadFrame(slices.Concat(sentence.Tokenize("create", nil), described))
	return ok && !described.Has(words.NewSet("id")) && d.asTester(func() bool {
		return d.operate(f) && d.assert(about(action.Status), action.Is, success)
	})
}

// findInList checks that the last answer lists a record, and makes that "it".
func (d *draft) findInList(said sentence.Match) bool {
	c := d.request
	c.refused = false
	list, ok := d.listIn(d.whole(), said["word"], true)
	if !ok {
		return false
	}
	r := &record{kind: said.Text("word"), posted: c}
	conditions := said["any"]
	if value := slices.Concat(said["val"], said["val1"]); len(value) > 0 {
		key := "id"
		if value[0].Kind != sentence.Number {
			key, r.name = mainName(list.item("*").schema), literal(value[0])
		}
		conditions = slices.Concat(sentence.Tokenize(key, nil), value)
	}
	if len(conditions) == 0 {
		c.root = list.item("0").path
		return d.assert(countOf(list.path), action.AtLeast, number(1)) && d.mention(r) != nil
	}
	if !d.hasItem(list, conditions, false) {
		return false
	}
	c.root = string(d.entries[len(d.entries)-1].Do.Subject.Name)
	return d.is.Negated || d.mention(r) != nil
}
