package ground

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// This file finds what a spec's words name in an answer: a field, an object or a list.

var (
	wholeWords   = words.StemSet("response reply answer body json payload it its their returned result resulting http")
	memberWords  = words.StemSet("field property key attribute value path array list flag member")
	itemWords    = words.StemSet("item entry element result record object resource row one")
	listWords    = words.StemSet("list array collection results page")
	madeWords    = words.StemSet("returned created new updated fetched listed")
	usualFields  = words.NewSet("id status state error total count name title message token version email code")
	prose        = words.NewSet("error message email") // as English, these need name no field
	itemIndex    = map[string]int{"first": 0, "second": 1, "third": 2, "last": -1}
	dottedPath   = regexp.MustCompile(`^(?:[\pL_][\pL\pN_]*|\[-?\d+\])(?:\.[\pL_][\pL\pN_]*|\[(?:-?\d+|\*)\])*$`)
	numberedStep = regexp.MustCompile(`\.(\d+)\b`)
)

func (d *draft) whole() locus { return locus{"$", d.answerShape()} }

// isWhole reports whether the words name the answer itself.
func isWhole(tokens sentence.Tokens) bool {
	return !slices.ContainsFunc(tokens, func(t sentence.Token) bool { return !t.In(wholeWords) && !t.In(sentence.Articles) && !t.Is("'s") })
}

// splitOwner parts "the owner's name" and "the name of the owner" into the owner and the name.
func splitOwner(tokens sentence.Tokens) (owner, name sentence.Tokens) {
	if at := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Is("of", "in", "on") }); at > 0 {
		if at < 3 && len(tokens[:at].Without(sentence.Articles).Without(memberWords)) == 0 {
			return splitOwner(slices.Concat(tokens[:at], tokens[at+1:])) // "the value of `total`"
		}
		return tokens[at+1:], tokens[:at]
	}
	for at, t := range slices.Backward(tokens) {
		if t.Is("'s") {
			return tokens[:at], tokens[at+1:]
		}
	}
	return nil, tokens
}

// jsonField finds the field that the words name.
func (d *draft) jsonField(tokens sentence.Tokens) (locus, bool) {
	if last := len(tokens) - 1; last >= 0 && strings.HasPrefix(tokens[last].Text, "$") && !amount.MatchString(tokens[last].Text) {
		lead := tokens[:last].Without(memberWords).Without(words.NewSet("at of"))
		return locus{path: string(literal(tokens[last]))}, isWhole(lead) && isJSONPath(tokens[last].Text)
	}
	owner, name := splitOwner(tokens)
	for len(name) > 1 && (name[0].In(wholeWords) || name[0].In(sentence.Articles)) {
		name = name[1:]
	}
	if !namesMember(name) {
		return locus{}, false
	}
	if len(name) == 2 && name[0].Kind == sentence.Word && name[1].Kind == sentence.Code && !name[0].In(memberWords) && len(owner) == 0 {
		owner, name = name[:1], name[1:] // "the order `status`"
	}
	holder, ok := d.holder(owner)
	if !ok {
		return locus{}, false
	}
	return d.memberOf(holder, name)
}

func isJSONPath(text string) bool {
	_, err := action.Parse("json " + string(action.Literal(text)) + " exists")
	return err == nil && !strings.Contains(text, " is ") && (text == "$" || strings.ContainsAny(text[1:2], ".["))
}

// namesMember reports whether the words could name a field, before the target is asked.
func namesMember(name sentence.Tokens) bool {
	name = name.Without(sentence.Articles)
	return len(name) > 0 && len(name) <= 4 && !slices.ContainsFunc(name, func(t sentence.Token) bool {
		return t.Kind == sentence.Mark || t.Kind == sentence.Number || t.Kind == sentence.Word && (sentence.IsGrammar(t) || t.Stem == "be")
	})
}

// memberOf finds a field of an object. A word of English may be no field at all, unless the answer, the request or the sentence says that it is one.
func (d *draft) memberOf(holder locus, tokens sentence.Tokens) (locus, bool) {
	tokens = tokens.Without(sentence.Articles)
	name := tokens.Without(memberWords)
	if len(name) == 0 && len(tokens) == 1 {
		name = tokens
	}
	spelled := len(name) == 1 && (name[0].IsValue() || len(name) < len(tokens) && !tokens.Has(listWords))
	if !namesMember(name) || !spelled && (slices.ContainsFunc(name, sentence.Token.IsValue) || d.usesBrowser()) {
		return locus{}, false
	}
	if holder.is("array") {
		return locus{}, d.miss("the answer is a list; say which of its items has “%s”", name)
	}
	label := name.Text()
	if path := numberedStep.ReplaceAllString(label, "[$1]"); spelled && strings.ContainsAny(path, ".[") {
		return holder.along(path), dottedPath.MatchString(path)
	}
	found := holder.find(func(key string, _ locus) bool {
		return key == label || name[0].Kind == sentence.Word && words.Same(key, label)
	})
	if len(found) == 1 {
		return found[0], true
	}
	if len(found) > 1 || len(holder.find(func(_ string, at locus) bool { return at.is("array") && at.item("*").member(label).schema != nil })) > 0 {
		return locus{}, d.miss("the answer has “%s” in several places; give its path", name)
	}
	if sent, _ := d.sentBefore(label); sent != "" && !spelled {
		return holder.member(sent), true
	}
	if name[0].Kind == sentence.Quote && len(name) == len(tokens) && !fieldName.MatchString(label) {
		return locus{}, false // a text, more likely
	}
	unknown := len(holder.schema.Names()) == 0
	return holder.member(label), spelled && !strings.ContainsAny(label, " /@:={") && label != "" || unknown && usualFields[label] && !d.is.Negated && !prose[label]
}

// along follows a dotted path, from the object that has its first step.
func (l locus) along(path string) locus {
	first, _, _ := strings.Cut(strings.ReplaceAll(path, "[", ".["), ".")
	if found := l.find(func(key string, _ locus) bool { return key == first }); len(found) == 1 {
		return locus{path: found[0].path + path[len(first):]}
	}
	if first == "" {
		return locus{path: l.path + path}
	}
	return locus{path: l.path + "." + path}
}

// sentBefore finds a member of the last body that had it: the step's own, or that of the request that made the record.
func (d *draft) sentBefore(label string) (name, value string) {
	for _, e := range slices.Backward(d.entries) {
		if e.Do.Verb == action.Send {
			if name, raw := (&call{Request: *e.Do.Request}).sentMember(label); name != "" {
				return name, string(raw)
			}
		}
	}
	if d.it == nil {
		return "", ""
	}
	name, raw := d.it.posted.sentMember(label)
	return name, string(raw)
}

var nthItem = grammar.Compile("<word> [returned|listed] <word1> [(in|of) <any>]")

// holder finds the object that the words name: the answer, the record that it is, one of its members, or an item of a list.
func (d *draft) holder(tokens sentence.Tokens) (locus, bool) {
	if isWhole(tokens) {
		return d.whole(), true
	}
	if m := nthItem.Match(tokens); m != nil {
		if n, counted := itemIndex[strings.ToLower(m.Text("word"))]; counted {
			list, ok := d.jsonList(m["word1"], m["any"])
			return list.item(strconv.Itoa(n)), ok
		}
	}
	noun := tokens.Without(sentence.Articles).Without(madeWords).Without(words.NewSet("that this"))
	if len(noun) == 1 && noun[0].Kind == sentence.Word && !d.usesBrowser() {
		whole := d.whole()
		if found := whole.find(func(key string, at locus) bool { return at.is("object") && words.Same(key, noun[0].Text) }); len(found) == 1 {
			return found[0], true
		}
		if noun[0].In(itemWords) || d.answersWith(noun[0], whole.schema != nil || tokens.Has(madeWords)) {
			return whole, true
		}
	}
	return d.jsonField(tokens)
}

// answersWith reports whether the last request's path is about records of a kind.
// Unless loosely, it must end in their collection or in one of them.
func (d *draft) answersWith(noun sentence.Token, loosely bool) bool {
	segments := strings.Split(strings.Trim(d.request.plainPath(), "/"), "/")
	for i, segment := range slices.Backward(segments) {
		if covers(words.Stems(segment), []string{noun.Stem}) && !strings.Contains(segment, "{") {
			return loosely || i >= len(segments)-2
		}
	}
	return false
}

// jsonList finds the list of the things that a noun names, in the given field or else in the whole answer.
func (d *draft) jsonList(noun, in sentence.Tokens) (locus, bool) {
	if d.usesBrowser() && !slices.ContainsFunc(in, sentence.Token.IsValue) && !d.is.Tokens.Has(httpWords) {
		return locus{}, false
	}
	generic := len(noun) == 0 || noun[0].In(itemWords)
	if in = in.Without(sentence.Articles); !isWhole(in.Without(listWords)) {
		list, ok := d.jsonField(in)
		if ok && (generic || words.Covers(words.Stems(list.path), []string{noun[0].Stem}) || d.answersWith(noun[0], true)) {
			return list, list.schema == nil || list.is("array") || list.is("")
		}
		if ok || len(in.Without(listWords)) != 1 || !d.answersWith(in.Without(listWords)[0], false) {
			return locus{}, false
		}
	}
	return d.listIn(d.whole(), noun, generic || d.answersWith(noun[0], false))
}

// listIn finds the array that is named like the noun, or, if any will do, the only one.
func (d *draft) listIn(whole locus, noun sentence.Tokens, anyWillDo bool) (locus, bool) {
	if whole.is("array") && anyWillDo {
		return whole, true
	}
	found := whole.find(func(key string, at locus) bool { return (at.is("array") || at.is("")) && words.Same(key, noun.Text()) })
	if len(found) == 0 && anyWillDo {
		found = whole.find(func(_ string, at locus) bool { return at.is("array") })
	}
	if len(found) != 1 {
		return locus{}, len(noun) > 0 && d.miss("it is not clear which list of the answer is meant; name its field")
	}
	return found[0], true
}
